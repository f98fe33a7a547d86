import glue from 'glue:statue';
import type { Kind } from '../types';

export const kind: Kind = { glue, wasm: new URL('./quarry.wasm', import.meta.url) };
