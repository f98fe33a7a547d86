// Turns drags, pinches, the wheel and keys into the orbit's input.
import type { View } from '../types';

/** In canvas heights, as a drag in the arrow's direction. */
const KEY_DRAG = 0.08;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-KEY_DRAG, 0],
  ArrowRight: [KEY_DRAG, 0],
  ArrowUp: [0, KEY_DRAG],
  ArrowDown: [0, -KEY_DRAG],
};
/** In doublings. */
const ZOOM_KEYS: Record<string, number> = { '+': 0.2, '=': 0.2, '-': -0.2 };
const ZOOM_PER_PIXEL = 0.0015;
/** A trackpad's pinch comes as a wheel with Ctrl held, in much smaller steps. */
const PINCH_GAIN = 8;
const PIXELS_PER_LINE = 33;

interface Point {
  x: number;
  y: number;
}

function followPointers(view: View): void {
  const { element, signal } = view;
  const held = new Map<number, Point>();
  const onDown = (event: PointerEvent) => {
    if (event.button === 0) {
      held.set(event.pointerId, { x: event.clientX, y: event.clientY });
      element.setPointerCapture(event.pointerId);
    }
  };
  const onMove = ({ pointerId, clientX: x, clientY: y }: PointerEvent) => {
    const before = held.get(pointerId);
    if (!before) {
      return;
    }
    const other = [...held.values()].find((point) => point !== before);
    held.set(pointerId, { x, y });
    if (other) {
      const gap = (point: Point) => Math.hypot(point.x - other.x, point.y - other.y) + 1;
      view.zoom(Math.log2(gap({ x, y }) / gap(before)));
    } else {
      view.drag((x - before.x) / element.clientHeight, (before.y - y) / element.clientHeight);
    }
  };
  element.addEventListener('pointerdown', onDown, { signal });
  element.addEventListener('pointermove', onMove, { signal });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    element.addEventListener(type, (event) => held.delete(event.pointerId), { signal });
  }
}

function followKeys(view: View, target: HTMLElement): void {
  const onKey = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    const zoom = ZOOM_KEYS[event.key];
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    if ((arrow || zoom) && !isShortcut && !(event.target instanceof HTMLSelectElement)) {
      event.preventDefault();
      view.drag(...(arrow ?? [0, 0]));
      view.zoom(zoom ?? 0);
    }
  };
  target.addEventListener('keydown', onKey, { signal: view.signal });
}

/**
 * A meadow that `fillsPage` takes every gesture. One within a page leaves it the wheel and upright
 * swipes to scroll by, and takes keys only when it has the focus.
 */
export function followGestures(view: View, fillsPage: boolean): void {
  const { element, canvas, signal } = view;
  canvas.style.touchAction = fillsPage ? 'none' : 'pan-y';
  canvas.style.cursor = 'grab';
  if (!element.hasAttribute('tabindex')) {
    element.tabIndex = 0;
  }
  followPointers(view);
  followKeys(view, fillsPage ? document.documentElement : element);
  const onWheel = (event: WheelEvent) => {
    if (fillsPage || event.ctrlKey) {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? PIXELS_PER_LINE : 1);
      view.zoom(-pixels * ZOOM_PER_PIXEL * (event.ctrlKey ? PINCH_GAIN : 1));
    }
  };
  element.addEventListener('wheel', onWheel, { signal, passive: false });
}
