// Keeps one scene moving on its canvas: the clock, the canvas's size and the GPU's life.
import { askedDamage } from './damage';
import type { Overrides } from './look';
import { Pointer } from './pointer';
import type { Renderer } from './renderer';
import { Resolution } from './resolution';
import type { Scene, View } from './types';

const MOST_PIXEL_RATIO = 1.75;
const LONGEST_SIDE = 4096;
/** A longer wait between frames was an interruption, which the scene does not make up for. */
const LONGEST_FRAME_MS = 500;
/** One frame may fall between two steps of the motion, so stillness takes a while to be sure of. */
const STILL_FRAMES = 10;

/** All that the element decides. */
export interface Conditions {
  width: number;
  height: number;
  onScreen: boolean;
  paused: boolean;
  lightTheme: boolean;
  reducedMotion: boolean;
  gaze: readonly [number, number] | undefined;
  overrides: Overrides;
}

export interface PlayerHost {
  element: HTMLElement;
  signal: AbortSignal;
  conditions: Conditions;
  /** Whether the canvas holds a picture. */
  onLive(live: boolean): void;
  onFailure(error: unknown): void;
}

export class Player implements View {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly signal: AbortSignal;
  scene: View['scene'] = { numbers: new Map(), recipe: undefined, images: new Map() };

  readonly #host: PlayerHost;
  readonly #renderer: Renderer;
  readonly #pointer: Pointer;
  readonly #resolution = new Resolution();
  readonly #longestSide: number;
  #conditions: Conditions;
  /** The overrides that the renderer has, as text. */
  readonly #applied = new Map<string, string | undefined>();
  #uploads = 0;
  #ready = false;
  #needsDrawing = false;
  #request = 0;
  #lastFrameMs: number | undefined;
  #stillFrames = 0;
  #lateMeshes: Promise<void> | undefined;
  #isStepped = false;

  constructor(renderer: Renderer, host: PlayerHost) {
    const { element, signal, conditions } = host;
    this.element = element;
    this.canvas = renderer.backend.canvas;
    this.signal = signal;
    this.#host = host;
    this.#renderer = renderer;
    this.#longestSide = Math.min(LONGEST_SIDE, renderer.backend.largestTexture);
    this.#conditions = conditions;
    this.#pointer = new Pointer(this.#wake, signal);

    renderer.events = {
      onLost: this.#onLost,
      onRestored: () => void this.#upload().catch(host.onFailure),
      onFailure: host.onFailure,
    };
    document.addEventListener('visibilitychange', this.#wake, { signal });
    addEventListener('resize', this.#wake, { signal });
    addEventListener('scroll', this.#wake, { signal, passive: true, capture: true });
    signal.addEventListener('abort', () => this.#sleep());
  }

  async setScene(scene: Scene): Promise<void> {
    await this.#renderer.fit(scene);
    const images = new Map([...scene.images].filter(([name]) => name.startsWith('scan-')));
    this.scene = { numbers: scene.numbers, recipe: scene.recipe, images };
    this.#renderer.fill(scene);
    this.#applied.clear();
    this.update(this.#conditions);
    await this.#upload();
    this.#lateMeshes = this.#addLateMeshes(scene).catch(this.#host.onFailure);
  }

  async #addLateMeshes({ readLate, numbers }: Scene): Promise<void> {
    const meshes = await readLate?.();
    if (meshes?.length && numbers === this.scene.numbers && !this.signal.aborted) {
      this.#renderer.addMeshes(meshes);
      this.#needsDrawing ||= askedDamage(this.element) !== undefined;
      this.#wake();
    }
  }

  /** Draws a frame as well, even if the scene is paused or off screen. */
  async #upload(): Promise<void> {
    const turn = ++this.#uploads;
    const { backend } = this.#renderer;
    const isStale = () => turn !== this.#uploads || this.signal.aborted || backend.isLost;
    this.#ready = false;
    this.#sleep();
    try {
      await this.#renderer.upload(isStale);
      if (!isStale()) {
        this.#needsDrawing = true;
        this.#frame(0);
        await backend.confirm?.();
      }
    } catch (error) {
      // A GPU can be lost during any call. The upload starts over when it is restored.
      if (!isStale()) {
        throw error;
      }
    }
    if (!isStale()) {
      this.#ready = true;
      this.#host.onLive(true);
      this.#wake();
    }
  }

  update(conditions: Conditions): void {
    this.#conditions = conditions;
    for (const [name, override] of conditions.overrides) {
      if (this.#applied.get(name) !== override?.join()) {
        this.#renderer.setNumbers(name, override ?? this.scene.numbers.get(name) ?? []);
        this.#renderer.c._web_configure();
        this.#needsDrawing = true;
        this.#applied.set(name, override?.join());
      }
    }
    this.#wake();
  }

  /** Takes the clock from the display for good. The scene then moves whatever holds it still. */
  async step(seconds: number): Promise<void> {
    this.#isStepped = true;
    this.#sleep();
    await this.#lateMeshes;
    this.#needsDrawing = true;
    this.#draw(seconds, { ...this.#conditions, paused: false, reducedMotion: false });
  }

  drag(x: number, y: number): void {
    this.#renderer.c._web_drag(x, y, 0);
    this.#wake();
  }

  zoom(doublings: number): void {
    this.#renderer.c._web_drag(0, 0, doublings);
    this.#wake();
  }

  readonly #onLost = (): void => {
    this.#uploads++;
    this.#ready = false;
    this.#sleep();
    this.#host.onLive(false);
  };

  readonly #wake = (): void => {
    this.#stillFrames = 0;
    const isSeen = this.#conditions.onScreen && !document.hidden;
    if (!this.#ready || !isSeen || this.#isStepped || this.signal.aborted) {
      this.#sleep();
    } else if (!this.#request) {
      this.#request = requestAnimationFrame(this.#tick);
    }
  };

  #sleep(): void {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#lastFrameMs = undefined;
  }

  readonly #tick = (nowMs: number): void => {
    const frameMs = nowMs - (this.#lastFrameMs ?? nowMs);
    this.#lastFrameMs = nowMs;
    if (this.#frame(Math.min(frameMs, LONGEST_FRAME_MS) / 1000)) {
      this.#resolution.record(frameMs);
      this.#stillFrames = 0;
    }
    if (++this.#stillFrames > STILL_FRAMES) {
      this.#sleep();
    } else {
      this.#request = requestAnimationFrame(this.#tick);
    }
  };

  #frame(seconds: number): boolean {
    this.#pointer.report(this.#renderer, this.canvas);
    return this.#draw(seconds, this.#conditions);
  }

  /** Returns whether anything was drawn. */
  #draw(seconds: number, { gaze, lightTheme, reducedMotion, paused }: Conditions): boolean {
    const { c } = this.#renderer;
    if (gaze) {
      c._web_point(gaze[0], gaze[1], gaze[0], gaze[1]);
    }
    c._web_damage(askedDamage(this.element) ?? NaN);
    const moved = c._web_advance(seconds, lightTheme, reducedMotion, paused);
    const resized = this.#fitCanvas();
    if (!moved && !resized && !this.#needsDrawing) {
      return false;
    }
    c._web_draw(this.canvas.width, this.canvas.height);
    this.#needsDrawing = false;
    return true;
  }

  /** Returns whether the size changed. A picture that stands still is always drawn sharp. */
  #fitCanvas(): boolean {
    const { width, height, paused, reducedMotion } = this.#conditions;
    const full = Math.min(
      devicePixelRatio,
      MOST_PIXEL_RATIO,
      this.#longestSide / Math.max(width, height),
    );
    const ratio = paused || reducedMotion ? full : full * this.#resolution.scale;
    const columns = Math.round(width * ratio) || 1;
    const rows = Math.round(height * ratio) || 1;
    if (columns === this.canvas.width && rows === this.canvas.height) {
      return false;
    }
    this.canvas.width = columns;
    this.canvas.height = rows;
    return true;
  }
}
