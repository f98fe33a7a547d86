// Runs the program on worker threads. Node's main thread plays the operating system: it stays free
// to hear signals, and its answers can wait for a server or a GPU.
import { randomFillSync } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { fileCalls, type Streams } from '../system/file_calls.js';
import type { FileSystem } from '../system/files.js';
import { Heap } from '../system/heap.js';
import { type Calls, createMemory, failureOf, type Invocation } from '../system/program.js';
import { QuarryError } from '../types.js';

export interface ThreadData {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** Whether the answer has come, and the answer. */
  mailbox: Int32Array;
  interrupted: Int32Array;
  cores: number;
  work: Invocation | { id: number; stackTop: number; storage: number };
}

export type ThreadMessage =
  | { name: string; args: number[]; memorySize: number }
  | { status: number }
  | { crash: string };

/** Calls, and what to do when the program has ended. */
export interface Service {
  calls: Calls;
  close?(): void;
}

export interface Run extends Invocation {
  files: FileSystem;
  streams: Streams;
  services(heap: Heap, interrupt: () => void): Service[];
  memoryLimit?: number;
  signal?: AbortSignal;
}

let compiled: Promise<WebAssembly.Module> | undefined;

export function compile(): Promise<WebAssembly.Module> {
  const url = new URL('./makers.wasm', import.meta.url);
  return (compiled ??= readFile(url).then((bytes) => WebAssembly.compile(bytes as BufferSource)));
}

function sharedWords(count: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(count * Int32Array.BYTES_PER_ELEMENT));
}

function processCalls(heap: Heap): Calls {
  return {
    is_windows: () => 0,
    process_id: () => process.pid,
    find_process: (id) => void process.kill(id, 0),
    random: (address, size) => void randomFillSync(heap.bytes(address, size)),
    sleep: (seconds) => sleep(1000 * seconds),
  };
}

async function answer(calls: Calls, name: string, args: number[]): Promise<number> {
  try {
    return calls[name] ? ((await calls[name](...args)) ?? 0) : failureOf(name);
  } catch (error) {
    return failureOf(name, error);
  }
}

/** Resolves to the command's exit status. */
export async function runOnThreads(run: Run): Promise<number> {
  run.signal?.throwIfAborted();
  const memory = createMemory(true, run.memoryLimit);
  const heap = new Heap(memory);
  const interrupted = sharedWords(1);
  const cores = os.availableParallelism?.() ?? Math.max(os.cpus().length, 1);
  const files = fileCalls(heap, run.files, run.streams);
  const services = run.services(heap, () => Atomics.store(interrupted, 0, 1));
  const calls = Object.assign(processCalls(heap), files.calls, ...services.map((s) => s.calls));
  const workers: Worker[] = [];

  return new Promise<number>((resolve, reject) => {
    function bootWorker(): Worker {
      const worker = new Worker(new URL('./thread.js', import.meta.url), { execArgv: [] });
      workers.push(worker.on('error', reject));
      return worker;
    }

    // Booting takes as long as compiling, so the first two workers do it meanwhile.
    const booted = Array.from({ length: Math.min(cores, 2) }, bootWorker);

    function startThread(module: WebAssembly.Module, work: ThreadData['work']) {
      const mailbox = sharedWords(2);
      const worker = booted.shift() ?? bootWorker();
      worker.postMessage({ module, memory, mailbox, interrupted, cores, work } satisfies ThreadData);
      worker.on('message', (message: ThreadMessage) => {
        if ('status' in message) {
          return resolve(message.status);
        }
        if ('crash' in message) {
          return reject(new QuarryError(message.crash, 1));
        }
        // This thread's view of the memory may be from before another made it grow.
        if (message.memorySize > memory.buffer.byteLength) {
          memory.grow(0);
        }
        answer(calls, message.name, message.args).then((result) => {
          Atomics.store(mailbox, 1, result);
          Atomics.store(mailbox, 0, 1);
          Atomics.notify(mailbox, 0);
        }, reject);
      });
    }

    run.signal?.addEventListener('abort', () => reject(run.signal?.reason));
    compile()
      .then((module) => {
        run.signal?.throwIfAborted();
        calls.start_thread = (id: number, stackTop: number, storage: number) => {
          startThread(module, { id, stackTop, storage });
        };
        startThread(module, { args: run.args, env: run.env });
      })
      .catch(reject);
  }).finally(() => {
    for (const worker of workers) {
      void worker.removeAllListeners('message').terminate();
    }
    files.closeAll();
    services.forEach((service) => service.close?.());
  });
}
