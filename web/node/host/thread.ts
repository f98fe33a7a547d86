// One of the program's threads. It hands its calls to Node's main thread, and waits for the answer.
import { once } from 'node:events';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { Heap } from '../system/heap.js';
import { type Caller, crashSentence, instantiate, runMain } from '../system/program.js';
import type { ThreadData, ThreadMessage } from './threads.js';

const port = parentPort as MessagePort;
const [data] = await once(port, 'message');
const { module, memory, mailbox, interrupted, cores, work } = data as ThreadData;
const tell = (message: ThreadMessage) => port.postMessage(message);

const call: Caller = (name, args) => {
  // These two are asked too often for a round trip.
  if (name === 'is_interrupted') {
    return Atomics.load(interrupted, 0);
  }
  if (name === 'cores') {
    return cores;
  }
  Atomics.store(mailbox, 0, 0);
  tell({ name, args, memorySize: memory.buffer.byteLength });
  while (Atomics.load(mailbox, 0) === 0) {
    Atomics.wait(mailbox, 0, 0);
  }
  return Atomics.load(mailbox, 1);
};

try {
  const exports = instantiate(module, memory, call);
  if ('args' in work) {
    tell({ status: runMain(exports, new Heap(memory), work) });
  } else {
    exports.__stack_pointer.value = work.stackTop;
    exports.__wasm_init_tls(work.storage);
    exports.makers_help(work.id);
  }
} catch (error) {
  tell({ crash: crashSentence(error) });
}
