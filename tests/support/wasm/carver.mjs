// The carving worker's WebAssembly, started in Node.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** `command` is the built quarry, beside which the web runtime was built. */
export async function startCarver(command) {
  const bytes = readFileSync(join(dirname(command), 'web/sites/meadow/quarry-worker.wasm'));
  const env = { emscripten_notify_memory_growth: () => undefined };
  const { exports } = (await WebAssembly.instantiate(bytes, { env })).instance;
  const { memory } = exports;
  exports._initialize();

  /** Returns the bytes of each array, which last until the next call. `preset` is its number. */
  function sculpt({ seed, preset, level }) {
    exports.carve_define(seed, preset, NaN, -1, 1, NaN, NaN);
    const address = exports.carve_bare(level);
    const [, vertices, triangles, ...arrays] = new Uint32Array(memory.buffer, address, 7);
    return {
      positions: Buffer.from(memory.buffer, arrays[0], 12 * vertices),
      normals: Buffer.from(memory.buffer, arrays[1], 12 * vertices),
      cavity: Buffer.from(memory.buffer, arrays[2], 4 * vertices),
      indices: Buffer.from(memory.buffer, arrays[3], 12 * triangles),
    };
  }
  return { sculpt };
}
