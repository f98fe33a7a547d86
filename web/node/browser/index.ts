// The API for a page or a worker. Each run has a worker to itself, with one thread, so that the
// page needs no special headers and an abort can simply end the worker.
import { createApi, type Launcher, type Outcome } from '../api.js';
import { compileUnshared } from '../system/program.js';
import type { Message } from '../system/records.js';
import { QuarryError } from '../types.js';

export * from '../common.js';

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const url = new URL('./makers.wasm', import.meta.url);
  const response = await fetch(url);
  if (!response.ok) {
    throw new QuarryError(`${url}: can't be fetched (HTTP ${response.status})`, 1);
  }
  return compileUnshared(new Uint8Array(await response.arrayBuffer()));
}

/** Fetches and compiles the makers now, rather than at the first call. */
export async function preload(): Promise<void> {
  await (compiled ??= compile()).catch((error: unknown) => {
    compiled = undefined;
    throw error;
  });
}

const launch: Launcher = async (task, hear, signal) => {
  // Ending the worker also gives its memory back at once.
  const worker = new Worker(new URL('./makers-worker.js', import.meta.url), { type: 'module' });
  return new Promise<Outcome>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = ({ message }) => {
      reject(new QuarryError(`Quarry's worker failed: ${message ?? "it can't be loaded"}`, 1));
    };
    worker.onmessage = ({ data }: MessageEvent<Message | Outcome>) => {
      return 'label' in data ? hear(data) : resolve(data);
    };
    preload()
      .then(async () => worker.postMessage({ module: await compiled, task }))
      .catch(reject);
  }).finally(() => worker.terminate());
};

export const { run, make, statue, exportStatue, clean, shatter, rock, info } = createApi(launch);
export { exportStatue as export };
