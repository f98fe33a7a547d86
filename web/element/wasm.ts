// Fetches and starts WebAssembly, in a page or in a worker.
import { fetchOk } from './download';
import type { Glue } from './types';

export interface Program<Module> {
  module: Module;
  memory: WebAssembly.Memory;
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

type InlineWasm = () => Promise<{ default: string }>;

/** From bytes, because hosts often send the wrong type. */
async function compileFile(url: string): Promise<WebAssembly.Module> {
  const response = await fetchOk(url);
  try {
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`${url} did not load as WebAssembly`, { cause });
  }
}

async function compileInline(inline: InlineWasm): Promise<WebAssembly.Module> {
  const bytes = Uint8Array.from(atob((await inline()).default), (letter) => letter.charCodeAt(0));
  return WebAssembly.compile(bytes);
}

/** Compiles each address once. `inline` stands in for a file that is not there. */
export function compileWasm(url: string | URL, inline?: InlineWasm): Promise<WebAssembly.Module> {
  const key = String(url);
  let code = compiled.get(key);
  if (!code) {
    code = compileFile(key).catch(inline && (() => compileInline(inline)));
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
