import type { Kind } from '../types';

export const kind: Kind = {
  wasm: {
    webgl: new URL('./quarry.wasm', import.meta.url),
    webgpu: new URL('./quarry-webgpu.wasm', import.meta.url),
  },
};
