// The spring and the idling of src/scene/statue/motion.c. Directions run from -1 to 1.
import { MathUtils, Vector2 } from 'three';

const STEP = 1 / 120;
const STIFFNESS = 7;
const DAMPING = 4.6;
const LESS_TOWARDS_WOUND = 0.8;
const LESS_AWAY_FROM_WOUND = 0.35;

// Seconds.
const ATTENTION_SPAN = 3.5;
const WANDER_ONSET = 2.5;
const TORSO_LAG = 0.9;

export class Gaze {
  readonly head = new Vector2();
  readonly torso = new Vector2();
  readonly target = new Vector2();
  seconds = 0;
  woundedSide = 0;
  #owed = 0;
  #attention = 0;
  #wandering = 0;
  readonly #speed = new Vector2();
  readonly #pull = new Vector2();

  /** `attends` says that the target has just moved, or is being held. */
  advance(seconds: number, attends: boolean): void {
    this.#attention = attends ? ATTENTION_SPAN : this.#attention;
    for (this.#owed += seconds; this.#owed > 0.5 * STEP; this.#owed -= STEP) {
      this.seconds += STEP;
      this.#attention -= attends ? 0 : STEP;
      this.#step();
    }
  }

  #wave(period: number): number {
    return Math.sin((2 * Math.PI * this.seconds) / period);
  }

  #step(): void {
    this.#wandering = this.#attention > 0 ? 0 : this.#wandering + STEP / WANDER_ONSET;
    const across = 0.66 * this.#wave(23.3) + 0.33 * this.#wave(-9.71) + 0.13 * this.#wave(5.87);
    const up = 0.4 * this.#wave(17.9) + 0.2 * this.#wave(-7.43);
    const less = across * this.woundedSide > 0 ? LESS_TOWARDS_WOUND : LESS_AWAY_FROM_WOUND;
    const reach = 1 - less * Math.abs(this.woundedSide);
    const attending = 1 - MathUtils.smoothstep(this.#wandering, 0, 1);
    const pull = this.#pull.set(across * reach, up).lerp(this.target, attending);
    pull.sub(this.head).multiplyScalar(STIFFNESS).addScaledVector(this.#speed, -DAMPING);
    this.#speed.addScaledVector(pull, STEP);
    this.head.addScaledVector(this.#speed, STEP);
    this.torso.lerp(this.head, STEP / TORSO_LAG);
  }
}
