// Trades pixels for frame rate on a slow GPU.

/** Above the 33 ms to which phones hold frames when they save power. */
const SLOW_FRAME_MS = 40;
const FAST_FRAME_MS = 18;
/** So many slow frames in a row are more than a hitch. */
const SLOW_FRAMES = 6;
const FAST_FRAMES = 240;
const STEP = 0.8;
const SMALLEST_SCALE = 0.4;

export class Resolution {
  /** The share of the full width and height to draw. */
  scale = 1;

  #slowFrames = 0;
  #fastFrames = 0;
  /** Doubles with each step up, so that a GPU on the edge soon stops trying. */
  #patience = FAST_FRAMES;

  /** Takes the time since the frame before. */
  record(frameMs: number): void {
    this.#slowFrames = frameMs > SLOW_FRAME_MS ? this.#slowFrames + 1 : 0;
    this.#fastFrames = frameMs < FAST_FRAME_MS ? this.#fastFrames + 1 : 0;
    if (this.#slowFrames >= SLOW_FRAMES) {
      this.scale = Math.max(this.scale * STEP, SMALLEST_SCALE);
      this.#slowFrames = 0;
    } else if (this.#fastFrames >= this.#patience && this.scale < 1) {
      this.scale = Math.min(this.scale / STEP, 1);
      this.#patience *= 2;
    }
  }
}
