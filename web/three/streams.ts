// The paths that smoke and shards take from the statue's wounds, as in particle.glsl.
import { MathUtils, type Vector3 } from 'three';
import type { StatueExtras } from './extras.js';
import type { Rig } from './rig.js';

export const TURN = 2 * Math.PI;
const EMITTERS_A_STREAM = 16;

/** From 0 to 1, and always the same for the same two numbers. */
export function random(first: number, second: number): number {
  const wave = 43758.5453 * Math.sin(12.9898 * first + 78.233 * second + 1);
  return wave - Math.floor(wave);
}

export function streamCount({ emitters }: StatueExtras): number {
  return Math.floor(emitters.length / EMITTERS_A_STREAM);
}

/** Sets `place` to where what left one of a stream's emitters is at `age`, from 0 to 1. */
export function alongStream(
  place: Vector3,
  { extras, rig }: Source,
  stream: number,
  emitter: number,
  age: number,
): Vector3 {
  const first = (stream % streamCount(extras)) * EMITTERS_A_STREAM;
  const [x, y, z, head] = extras.emitters[first + (emitter % EMITTERS_A_STREAM)] ?? [0, 0, 0, 0];
  const [neckX, , neckZ] = extras.landmarks.neck_pivot;
  const [windX, windY] = extras.particles.wind;
  // With no wind each side blows outward. From the windward side it passes behind the head.
  const across = windX || 0.6 * Math.sign(x - neckX);
  const windward = windX ? MathUtils.smoothstep((neckX - x) * Math.sign(windX), -0.05, 0.1) : 0;
  const risen = 0.46 * age;
  rig.carry(place.set(x, y, z), head);
  place.x += across * MathUtils.lerp(0.9, 0.3, windward) * risen * (0.6 + 0.4 * age);
  place.y += (windX ? 0.3 + 0.7 * windY : 1) * risen;
  place.z += 0.05 * (1 - Math.exp(-7 * age)) * Math.sign(z - neckZ) - 0.9 * windward * risen * age;
  return place;
}

export interface Source {
  extras: StatueExtras;
  rig: Rig;
}
