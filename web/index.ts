// The npm package's main module. Importing it defines <quarry-scene>; on a server it does nothing.
import { defineElement } from './element/define.js';
import type { QuarrySceneElement as Untyped, QuarrySceneEvents } from './element/element.js';

export type { QuarrySceneEvents };

/** The element, with its events typed. */
export type QuarrySceneElement = {
  addEventListener<Type extends keyof QuarrySceneEvents>(
    type: Type,
    listener: (event: QuarrySceneEvents[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
} & Untyped;

declare global {
  interface HTMLElementTagNameMap {
    'quarry-scene': QuarrySceneElement;
  }
}

defineElement({
  statue: async () => (await import('./element/statue/kind.js')).kind,
  meadow: async () => (await import('./element/meadow/kind.js')).kind,
});
