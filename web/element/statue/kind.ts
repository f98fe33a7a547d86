import glue from 'glue:statue';
import type { Kind } from '../types';

export const kind: Kind = {
  glue,
  wasm: {
    webgl: new URL('./quarry.wasm', import.meta.url),
    webgpu: new URL('./quarry-webgpu.wasm', import.meta.url),
  },
};
