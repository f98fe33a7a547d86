// The API for Node.
import { createApi, type Launcher } from '../api.js';
import { MemoryFiles } from '../system/memory_files.js';
import { recordStreams } from '../system/records.js';
import { gpuService } from './gpu.js';
import { httpService } from './http.js';
import { compile, runOnThreads } from './threads.js';

export * from '../common.js';

/** Compiles the makers now, rather than at the first call. */
export async function preload(): Promise<void> {
  await compile();
}

const launch: Launcher = async (task, hear, signal) => {
  const files = new MemoryFiles(task.files);
  const status = await runOnThreads({
    ...task,
    files,
    streams: recordStreams(hear),
    services: (heap) => [gpuService(heap), httpService(heap)],
    signal,
  });
  return { status, files: files.written() };
};

export const { run, make, statue, exportStatue, clean, shatter, rock, info } = createApi(launch);
export { exportStatue as export };
