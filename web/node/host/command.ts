#!/usr/bin/env node
// The command `quarry`.
import { homedir } from 'node:os';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Streams } from '../system/file_calls.js';
import { QuarryError } from '../types.js';
import { childService } from './child.js';
import { diskFiles } from './disk_files.js';
import { gpuService } from './gpu.js';
import { httpService } from './http.js';
import { serverService } from './server.js';
import { runOnThreads, type Service } from './threads.js';
import { windowService } from './window.js';

const SERVICES = [childService, gpuService, httpService, serverService, windowService];
const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

const streamOf = (number: number) => (number === 1 ? process.stdout : process.stderr);

const streams: Streams = {
  isTerminal: (number) => streamOf(number).isTTY,
  write: (number, bytes) =>
    new Promise((resolve, reject) => {
      streamOf(number).write(bytes, (error) => (error ? reject(error) : resolve()));
    }),
};

/** The first signal cancels the job. A second ends the process, but not while files change names. */
function signalService(interrupt: () => void): Service {
  let [heard, isHeld] = [0, false];
  let last: NodeJS.Signals = 'SIGINT';
  const endIfAskedTwice = () => {
    if (heard > 1 && !isHeld) {
      process.removeAllListeners(last).kill(process.pid, last);
    }
  };
  const hear = (signal: NodeJS.Signals) => {
    [heard, last] = [heard + 1, signal];
    interrupt();
    endIfAskedTwice();
  };
  return {
    calls: {
      catch_interrupts: () => SIGNALS.forEach((signal) => process.on(signal, hear)),
      hold_interrupts(hold) {
        isHeld = hold !== 0;
        endIfAskedTwice();
      },
      is_windows: () => Number(process.platform === 'win32'),
    },
  };
}

// The program hears of a failed write from the write itself.
process.stdout.on('error', () => {});
process.stderr.on('error', () => {});

const args = process.argv.slice(2);
const status = await runOnThreads({
  args,
  env: {
    ...(process.platform === 'win32' && { HOME: homedir() }),
    ...process.env,
    QUARRY_PACKAGE: fileURLToPath(new URL('.', import.meta.url)).replaceAll(sep, '/'),
  },
  files: diskFiles(args),
  streams,
  services: (heap, interrupt) => [
    signalService(interrupt),
    ...SERVICES.map((service) => service(heap)),
  ],
}).catch((error: unknown) => {
  console.error(error instanceof QuarryError ? `quarry: ${error.message}` : error);
  return 1;
});
process.exit(status);
