// Fetches and starts WebAssembly, in a page or in a worker.
import { fetchOk } from './download';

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

/**
 * Each program has a memory of its own, which goes when the program is dropped. Its functions are
 * named as Emscripten names them, with an underscore in front.
 */
export async function startWasm<Module>(
  code: WebAssembly.Module,
  imports: WebAssembly.Imports = {},
): Promise<Program<Module>> {
  const env = { ...imports.env, emscripten_notify_memory_growth: () => undefined };
  const { exports } = await WebAssembly.instantiate(code, { ...imports, env });
  (exports._initialize as () => void)();
  const named = Object.entries(exports).map(([name, value]) => [`_${name}`, value]);
  const module = Object.fromEntries(named) as Module;
  return { module, memory: exports.memory as WebAssembly.Memory };
}
