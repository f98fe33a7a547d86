import type { Outcome, Task } from '../api.js';
import { fileCalls } from '../system/file_calls.js';
import { Heap } from '../system/heap.js';
import { MemoryFiles } from '../system/memory_files.js';
import { crashSentence, createMemory, directCaller } from '../system/program.js';
import { instantiate, runMain } from '../system/program.js';
import { recordStreams } from '../system/records.js';

function runAlone(module: WebAssembly.Module, task: Task): Outcome {
  const heap = new Heap(createMemory(false, task.memoryLimit));
  const files = new MemoryFiles(task.files);
  const call = directCaller({
    ...fileCalls(heap, files, recordStreams(postMessage)).calls,
    cores: () => 1,
    is_interrupted: () => 0,
    is_windows: () => 0,
    process_id: () => 1,
  });
  const status = runMain(instantiate(module, heap.memory, call), heap, task);
  return { status, files: files.written() };
}

onmessage = ({ data }: MessageEvent<{ module: WebAssembly.Module; task: Task }>) => {
  try {
    const outcome = runAlone(data.module, data.task);
    postMessage(outcome, { transfer: Object.values(outcome.files).map(({ buffer }) => buffer) });
  } catch (error) {
    postMessage({ label: 'quarry', text: crashSentence(error) });
    postMessage({ status: 1, files: {} });
  }
};
