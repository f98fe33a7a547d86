// Follows the pointer or a finger over the whole page, without ever taking an event from it.
import type { Renderer } from './renderer';

/** The gaze is at its fullest when the pointer is this share of the window away from the head. */
const REACH = 0.5;

export function clampUnit(value: number): number {
  return Math.min(Math.max(value, -1), 1);
}

export class Pointer {
  #latest: { clientX: number; clientY: number } | undefined;

  constructor(onMove: () => void, signal: AbortSignal) {
    const follow = (event: PointerEvent | TouchEvent) => {
      this.#latest = 'touches' in event ? event.touches[0] : event;
      onMove();
    };
    // Pointer events end once a finger starts to scroll; touch events go on.
    for (const type of ['pointerdown', 'pointermove', 'touchmove'] as const) {
      addEventListener(type, follow, { passive: true, capture: true, signal });
    }
  }

  /** Tells the renderer of the pointer, if it has moved since the last call. */
  report(renderer: Renderer, canvas: HTMLCanvasElement): void {
    if (!this.#latest) {
      return;
    }
    const { clientX, clientY } = this.#latest;
    this.#latest = undefined;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    if (!width || !height) {
      return;
    }
    const x = (2 * (clientX - left)) / width - 1;
    const y = 1 - (2 * (clientY - top)) / height;
    const [headX, headY] = renderer.focus(width / height);
    const gazeX = ((x - headX) * width) / 2 / (REACH * innerWidth);
    const gazeY = ((y - headY) * height) / 2 / (REACH * innerHeight);
    renderer.c._web_point(x, y, clampUnit(gazeX), clampUnit(gazeY));
  }
}
