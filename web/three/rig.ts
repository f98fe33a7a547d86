// Poses the exported joints as Quarry's shaders pose their vertices.
import { Euler, MathUtils, Quaternion, Vector3 } from 'three';
import type { AnimationClip, Bone, Skeleton, Vector2 } from 'three';
import type { StatueExtras } from './extras.js';

// Radians at a full gaze.
const TORSO_YAW = 0.22 * 0.4;
const TORSO_PITCH = 0.1 * 0.16;
const ROLL_SHARE = -0.12;

/** A piece this far from its place is wholly loose, and drifts by the most. */
const LOOSE_DISTANCE = 0.06;
const DRIFT = 0.007;
const CYCLE_SECONDS = 1320;

const UP = new Vector3(0, 1, 0);
const angles = new Euler(0, 0, 0, 'YXZ');
const turn = new Quaternion();
const current = new Vector3();

export interface Piece {
  joint: Bone;
  /** Where it lies in the whole statue. */
  home: Vector3;
  /** Where it is, before the head and the torso turn. */
  place: Vector3;
  /** From 0, at home, to 1. */
  loose: number;
  /** The share of the head's turn that it takes once it is loose. */
  head: number;
  radius: number;
}

type Pose = { position: Vector3; quaternion?: Quaternion };

function turnAbout({ position, quaternion }: Pose, centre: Vector3, by: Quaternion): void {
  position.sub(centre).applyQuaternion(by).add(centre);
  quaternion?.premultiply(by);
}

/** Returns a function that sets the joints as the clip has them at a time. */
function sampler(clip: AnimationClip | undefined, joints: Map<string, Bone>) {
  const tracks = (clip?.tracks ?? []).map((track) => {
    const [name, property] = track.name.split('.') as [string, 'position'];
    return { value: joints.get(name)?.[property], curve: track.InterpolantFactoryMethodLinear() };
  });
  return (time: number) => {
    tracks.forEach(({ value, curve }) => value?.fromArray(curve.evaluate(time)));
  };
}

export class Rig {
  readonly root: Bone;
  readonly pieces: Piece[];
  readonly #chest: Bone;
  readonly #head: Bone;
  readonly #base: Vector3;
  readonly #neck: Vector3;
  readonly #extras: StatueExtras;
  readonly #breathe: (seconds: number) => void;
  readonly #break: (damage: number) => void;
  readonly #breathSeconds: number;
  readonly #carved: Quaternion;
  /** Yaw, pitch and roll. */
  readonly #headTurn = new Vector3();
  readonly #torsoTurn = new Vector3();

  constructor(skeleton: Skeleton, clips: AnimationClip[], extras: StatueExtras) {
    const all = skeleton.bones.map((joint, i): Piece => {
      const home = new Vector3().fromArray(skeleton.boneInverses[i]?.elements ?? [], 12).negate();
      const { head = 0, radius = 0 } = joint.userData;
      return { joint, home, place: home.clone(), loose: 0, head, radius };
    });
    const [root, chest, head, ...pieces] = all as [Piece, Piece, Piece, ...Piece[]];
    this.root = root.joint;
    this.#chest = chest.joint;
    this.#base = chest.home;
    this.#head = head.joint;
    this.#neck = head.home;
    this.pieces = pieces;
    this.#extras = extras;
    this.#carved = new Quaternion().setFromAxisAngle(UP, -extras.gaze.face_angle);

    const joints = new Map(skeleton.bones.map((joint) => [joint.name, joint]));
    const [breathe, fall] = ['breathe', 'break'].map((name) => clips.find((c) => c.name === name));
    this.#breathe = sampler(breathe, joints);
    this.#breathSeconds = breathe?.duration ?? 1;
    this.#break = sampler(fall, joints);
  }

  get #isRigid(): boolean {
    return this.#extras.landmarks.neck_radius <= 0;
  }

  /** Sets `gaze` to the one that faces `way`, a direction in the root's frame. */
  gazeAlong(gaze: Vector2, way: Vector3): void {
    const { yaw, pitch } = this.#extras.gaze;
    way.applyQuaternion(this.#carved);
    const aside = Math.atan2(way.x, way.z) - yaw[1];
    const reach = Math.abs(yaw[aside < 0 ? 0 : 2] - yaw[1]);
    const up = Math.atan2(way.y, Math.hypot(way.x, way.z));
    gaze.set(aside / (reach + TORSO_YAW), up / (pitch + TORSO_PITCH));
  }

  pose(gaze: Vector2, torso: Vector2, seconds: number, damage: number): void {
    const { yaw, pitch } = this.#extras.gaze;
    const aside = (yaw[gaze.x < 0 ? 0 : 2] - yaw[1]) * Math.abs(gaze.x);
    this.#headTurn.set(yaw[1] + aside, pitch * gaze.y, ROLL_SHARE * aside);
    this.#torsoTurn.set(TORSO_YAW * torso.x, TORSO_PITCH * torso.y, 0);
    if (this.#isRigid) {
      this.#headTurn.set(0, 0, 0);
      this.#torsoTurn.set(2 * TORSO_YAW * torso.x, 0, 0);
    }
    this.#chest.quaternion.copy(this.#shareOf(this.#torsoTurn, 1));
    this.#head.quaternion.copy(this.#shareOf(this.#headTurn, 1));
    this.#breathe(seconds % this.#breathSeconds);
    this.#break(damage);
    this.pieces.forEach((piece) => this.#loosen(piece, seconds));
  }

  /** Moves a point of the figure at rest, which takes the share `head` of the head's turn. */
  carry(position: Vector3, head: number): Vector3 {
    this.#turn({ position }, head, this.#torsoShare(position, head));
    return position;
  }

  #torsoShare({ y }: Vector3, head: number): number {
    const chest = Math.max(this.#extras.landmarks.chest[1], 0.05);
    return this.#isRigid ? 1 : Math.max(MathUtils.smoothstep(y, 0, chest), head);
  }

  /** The nod and the tilt are about the face's own axes. */
  #shareOf({ x, y, z }: Vector3, share: number): Quaternion {
    angles.set(-y * share, x * share + this.#extras.gaze.face_angle, z * share);
    return turn.setFromEuler(angles).multiply(this.#carved);
  }

  #turn(pose: Pose, head: number, torso: number): void {
    turnAbout(pose, this.#neck, this.#shareOf(this.#headTurn, head));
    turnAbout(pose, this.#base, this.#shareOf(this.#torsoTurn, torso));
  }

  /** A loose piece drifts, and follows the head as one, whichever bones its joints hang on. */
  #loosen(piece: Piece, seconds: number): void {
    const { joint, home } = piece;
    const { position, parent } = joint;
    const onHead = Number(parent === this.#head);
    const onTorso = Number(parent !== this.root);
    const origin = onHead ? this.#neck : this.#base;
    piece.place.copy(position).addScaledVector(origin, onTorso);
    // A piece that has shrunk is as loose as one that has moved by as much.
    const gap = piece.place.distanceTo(home) + (1 - joint.scale.x) * piece.radius;
    const loose = MathUtils.smoothstep(gap, 1e-5, LOOSE_DISTANCE);
    piece.loose = loose;
    if (loose === 0) {
      return;
    }
    const head = MathUtils.lerp(onHead, piece.head, loose);
    // The clip holds the piece's share of the head's resting turn.
    const resting = this.#isRigid ? 0 : this.#extras.gaze.yaw[1];
    position.copy(piece.place);
    turnAbout(joint, this.#neck, turn.setFromAxisAngle(UP, resting * (onHead - head)));

    const { x, y, z } = position;
    const phase = (2 * Math.PI * seconds) / CYCLE_SECONDS;
    current.x = Math.sin(71 * phase - 7 * y + 3 * z);
    current.y = Math.sin(97 * phase + 8 * x + 4 * z);
    current.z = 0.6 * Math.sin(53 * phase + 6 * (x + y));
    piece.place.copy(position.addScaledVector(current, DRIFT * loose));

    // The torso's twist goes by height, so each joint's share moves as the piece's middle does.
    const from = MathUtils.clamp(this.#torsoShare(home, 0), 0.01, 0.99);
    const to = MathUtils.clamp(this.#torsoShare(position, 0), 0.01, 0.99);
    const torso = to < from ? (onTorso * to) / from : 1 - ((1 - onTorso) * (1 - to)) / (1 - from);
    this.#turn(joint, head, Math.max(torso, head));
    turnAbout(joint, this.#base, this.#shareOf(this.#torsoTurn, onTorso).invert());
    turnAbout(joint, this.#neck, this.#shareOf(this.#headTurn, onHead).invert());
    position.addScaledVector(origin, -onTorso);
  }
}
