// Fetches and starts WebAssembly, in a page or in a worker.
import { fetchOk } from './download';
import type { Glue } from './types';

export interface Program<Module> {
  module: Module;
  memory: WebAssembly.Memory;
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** Compiles each address once. It does so from bytes, because hosts often send the wrong type. */
export function compileWasm(url: string | URL): Promise<WebAssembly.Module> {
  const key = String(url);
  let code = compiled.get(key);
  if (!code) {
    code = fetchOk(key)
      .then((response) => response.arrayBuffer())
      .then((bytes) => WebAssembly.compile(bytes));
    compiled.set(key, code);
    code.catch(() => compiled.delete(key));
  }
  return code;
}

/** Each program has a memory of its own, which goes when the program is dropped. */
export async function startWasm<Module>(
  glue: Glue<unknown>,
  code: WebAssembly.Module,
): Promise<Program<Module>> {
  let exports: WebAssembly.Exports = {};
  const module = await new Promise((started, failed) => {
    glue({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(code, imports)
          .then((instance) => {
            exports = instance.exports;
            done(instance);
          })
          .catch(failed);
        return {};
      },
    }).then(started, failed);
  });
  const memory = Object.values(exports).find((value) => value instanceof WebAssembly.Memory);
  return { module: module as Module, memory: memory as WebAssembly.Memory };
}
