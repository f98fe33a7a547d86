import type { RefObject, TargetedPointerEvent } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';

/** A slider that is still moving starts no work. */
const SETTLE_MS = 120;
/** A press that moves less than this is a click. */
const CLICK_PIXELS = 4;

/** Calls `act` once `key` has settled on a new value. */
export function useSettled(key: string, act: () => void): void {
  useEffect(() => {
    const timer = setTimeout(act, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [key]);
}

export function useObjectUrl(blob: Blob | undefined): string | undefined {
  const url = useMemo(() => blob && URL.createObjectURL(blob), [blob]);
  useEffect(() => () => url && URL.revokeObjectURL(url), [url]);
  return url;
}

export interface Size {
  width: number;
  height: number;
}

export function useSize<Type extends HTMLElement>(): [RefObject<Type | null>, Size] {
  const ref = useRef<Type>(null);
  const [size, setSize] = useState({ width: 1, height: 1 });
  useLayoutEffect(() => {
    const element = ref.current as Type;
    const observer = new ResizeObserver(() => {
      setSize({ width: element.clientWidth || 1, height: element.clientHeight || 1 });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}

export type Pixel = [x: number, y: number];

export interface Drag {
  /** Both are in pixels from the top left of the frame. */
  move?(at: Pixel, from: Pixel): void;
  end?(): void;
  click?(at: Pixel): void;
}

/** Follows a press until it is let go, wherever the pointer goes. */
export function follow(press: TargetedPointerEvent<Element>, frame: Element | null, drag: Drag) {
  if (press.button !== 0 || !frame) {
    return;
  }
  press.stopPropagation();
  const { left, top } = frame.getBoundingClientRect();
  const place = (event: PointerEvent): Pixel => [event.clientX - left, event.clientY - top];
  const from = place(press);
  const stop = new AbortController();
  let hasMoved = false;
  const hear = (event: PointerEvent) => {
    if (event.pointerId !== press.pointerId) {
      return;
    }
    const at = place(event);
    hasMoved ||= Math.hypot(at[0] - from[0], at[1] - from[1]) > CLICK_PIXELS;
    if (event.type === 'pointermove') {
      return hasMoved && drag.move?.(at, from);
    }
    stop.abort();
    return hasMoved ? drag.end?.() : event.type === 'pointerup' && drag.click?.(at);
  };
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
    addEventListener(type, hear, { signal: stop.signal });
  }
}

/** An arrow key as a step on the screen, or undefined for another key. */
export function arrowStep(event: KeyboardEvent): Pixel | undefined {
  const steps: Record<string, Pixel> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };
  const found = steps[event.key];
  if (found) {
    event.preventDefault();
  }
  return found;
}
