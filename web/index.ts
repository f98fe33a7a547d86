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

// Vite's dev server moves scripts away from their files, so each program is also inline in a script
// that is fetched only then. Bundlers follow an address only where it is written out whole.
defineElement({
  statue: async () => ({
    ...(await import('./element/statue/kind.js')).kind,
    inlineWasm: {
      webgl: () => import('./element/statue/quarry.wasm.js'),
      webgpu: () => import('./element/statue/quarry-webgpu.wasm.js'),
    },
  }),
  meadow: async () => ({
    ...(await import('./element/meadow/kind.js')).kind,
    inlineWasm: {
      webgl: () => import('./element/meadow/quarry.wasm.js'),
      webgpu: () => import('./element/meadow/quarry-webgpu.wasm.js'),
    },
  }),
});
