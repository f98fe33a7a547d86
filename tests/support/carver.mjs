// The carving worker's WebAssembly, started in Node.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** `command` is the built quarry, beside which the web runtime was built. */
export async function startCarver(command) {
  const program = join(dirname(command), 'web/wasm/programs/carve/quarry-worker');
  const source = readFileSync(`${program}.js`, 'utf8').replaceAll('import.meta.url', '"file:///"');
  const { default: glue } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  let memory;
  const module = await glue({
    instantiateWasm(imports, done) {
      WebAssembly.instantiate(readFileSync(`${program}.wasm`), imports).then(({ instance }) => {
        memory = Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory);
        done(instance);
      });
      return {};
    },
  });

  /** Returns the bytes of each array, which last until the next call. `preset` is its number. */
  function sculpt({ seed, preset, level }) {
    module._carve_define(seed, preset, NaN, -1, 1, NaN, NaN);
    const address = module._carve_bare(level);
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
