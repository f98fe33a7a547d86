// The calls of src/system/wasm/child.c.
import type { ChildProcessByStdio } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Heap } from '../system/heap.js';
import type { Service } from './threads.js';

const POINTER_BYTES = 4;

export function childService(heap: Heap): Service {
  let child: ChildProcessByStdio<Writable, null, Readable> | undefined;
  let ending: Promise<[string, unknown[]]> | undefined;
  const close = () => void child?.kill('SIGKILL');
  return {
    close,
    calls: {
      async child_start(list) {
        const words: string[] = [];
        for (let at = list; heap.word(at) !== 0; at += POINTER_BYTES) {
          words.push(heap.text(heap.word(at)));
        }
        const { spawn } = await import('node:child_process');
        child = spawn(words[0] as string, words.slice(1), {
          stdio: ['pipe', 'ignore', 'pipe'],
          windowsHide: true,
        });
        // The program hears of a failed write from the write itself.
        child.stdin.on('error', () => {});
        await once(child, 'spawn');
        ending = Promise.all([text(child.stderr), once(child, 'close')]);
      },
      child_write: (address, size) =>
        new Promise<void>((resolve, reject) => {
          const bytes = heap.bytes(address, size).slice();
          child?.stdin.write(bytes, (error) => (error ? reject(error) : resolve()));
        }),
      async child_finish(address, size) {
        child?.stdin.end();
        const [complaint, [status]] = (await ending) ?? ['', []];
        heap.putText(address, size, complaint);
        return Number(status === 0);
      },
      async child_stop() {
        close();
        await ending;
      },
    },
  };
}
