// Runs src/host/makers' program on the calling thread.
import { errorNumber, NO_SUCH_CALL } from './errors.js';
import { Heap, packTexts } from './heap.js';

const PAGE_BYTES = 1 << 16;
const FIRST_PAGES = 512;
export const MOST_BYTES = 2 ** 32;
/** In the binary format: two names, the kind "memory", and next its flags. */
const MEMORY_IMPORT = new TextEncoder().encode('\x03env\x06memory\x02');
const LIMITED_AND_UNSHARED = 1;

type Answer = number | undefined;

/** What a host offers. A call that returns nothing has succeeded, and one that fails throws. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type
export type Calls = Record<string, (...args: number[]) => Answer | void | Promise<Answer | void>>;

/** Makes one of the program's calls, and returns what the program is to see. */
export type Caller = (name: string, args: number[]) => number;

export interface Invocation {
  args: string[];
  env: Record<string, string | undefined>;
}

export interface Exports {
  __indirect_function_table: WebAssembly.Table;
  __stack_pointer: WebAssembly.Global;
  __wasm_call_ctors(): void;
  __wasm_init_tls(address: number): void;
  makers_alloc(size: number): number;
  makers_run(text: number, wordCount: number, variableCount: number): number;
  makers_help(id: number): void;
  makers_describe(): number;
  makers_main_storage(): number;
}

export function createMemory(shared: boolean, mostBytes = MOST_BYTES): WebAssembly.Memory {
  const maximum = Math.max(FIRST_PAGES, Math.floor(Math.min(mostBytes, MOST_BYTES) / PAGE_BYTES));
  return new WebAssembly.Memory({ initial: FIRST_PAGES, maximum, shared });
}

/**
 * Compiles the program for memory that is not shared, which a page can have with no special headers.
 * Only one bit of the memory's import differs, so one file serves both.
 */
export function compileUnshared(bytes: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
  const start = bytes.findIndex((_, at) => MEMORY_IMPORT.every((byte, i) => bytes[at + i] === byte));
  bytes[start + MEMORY_IMPORT.length] = LIMITED_AND_UNSHARED;
  return WebAssembly.compile(bytes);
}

/** WASI's calls return the error's number, and all others its negative. */
export function failureOf(name: string, error?: unknown): number {
  const number = error ? errorNumber(error) : NO_SUCH_CALL;
  return name.startsWith('fd_') ? number : -number;
}

/** A caller for calls that never wait. */
export function directCaller(calls: Calls): Caller {
  return (name, args) => {
    try {
      return calls[name] ? ((calls[name](...args) as Answer) ?? 0) : failureOf(name);
    } catch (error) {
      return failureOf(name, error);
    }
  };
}

/** Those that each thread answers for itself. */
function ownCalls(heap: Heap, exports: () => Exports): Calls {
  const crash = () => {
    throw new WebAssembly.RuntimeError('aborted');
  };
  return {
    apply(index, address, count) {
      const args = new Int32Array(heap.memory.buffer, address >>> 0, count);
      exports().__indirect_function_table.get(index)(...args);
    },
    seconds: (isMonotonic) => (isMonotonic ? performance.now() : Date.now()) / 1000,
    environ_sizes_get(count, size) {
      [count, size].forEach((address) => heap.putWord(address, 0));
    },
    environ_get: () => 0,
    abort: crash,
    _abort_js: crash,
    exit: crash,
    proc_exit: crash,
    __assert_fail: crash,
  };
}

export function instantiate(module: WebAssembly.Module, memory: WebAssembly.Memory, call: Caller) {
  const own = ownCalls(new Heap(memory), () => exports);
  const imports: Record<string, Record<string, WebAssembly.ImportValue>> = {};
  for (const { module: space, name, kind } of WebAssembly.Module.imports(module)) {
    const full = space === 'webgpu' ? `webgpu_${name}` : name;
    const forward = (...args: number[]) => call(full, args);
    (imports[space] ??= {})[name] = kind === 'memory' ? memory : (own[name] ?? forward);
  }
  const exports = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
  return exports;
}

/** Does what must be done once, on the main thread, before anything else. */
export function start(exports: Exports): void {
  exports.__wasm_init_tls(exports.makers_main_storage());
  exports.__wasm_call_ctors();
}

/** Returns the command's exit status. */
export function runMain(exports: Exports, heap: Heap, { args, env }: Invocation): number {
  start(exports);
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const bytes = new TextEncoder().encode(packTexts(['quarry', ...args, ...variables]));
  const address = exports.makers_alloc(bytes.length);
  heap.bytes(address, bytes.length).set(bytes);
  return exports.makers_run(address, 1 + args.length, variables.length);
}

/** What to say of a program that has trapped. The C++ libraries do so when memory runs out. */
export function crashSentence(error: unknown): string {
  return (
    `WebAssembly stopped (${error instanceof Error ? error.message : 'out of memory'}); if the ` +
    "model is large, it is too large for WebAssembly's memory: use Quarry's native build"
  );
}
