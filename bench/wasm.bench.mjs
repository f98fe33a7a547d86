// The npm package's command beside the native one, on the same two threads.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { shell } from './shell.mjs';
import { FIGURE, medianMs, quarry, row, run, scratch } from './support.mjs';

const MOST_SLOWDOWN = 2.5;
const RUNS = 5;
const makers = join(dirname(quarry), 'web/makers');
const command = join(makers, 'quarry.js');

const jobs = {
  "`statue` on the demo's man": ['statue', FIGURE],
  '`clean` on a leaky shell': ['clean', shell(400), '--up', 'z'],
  '`rock`': ['rock', '--seed', '7'],
};
for (const [job, words] of Object.entries(jobs)) {
  const args = [...words, '--threads', '2', '--quiet', '-o', scratch('wasm.glb')];
  const [native, wasm] = [quarry, command].map((one) => medianMs(() => run(one, args), RUNS));
  row({
    what: `${job}, in WebAssembly`,
    quarry: wasm / native,
    unit: 'times native',
    limit: MOST_SLOWDOWN,
    note: `${Math.round(wasm)} ms, and natively ${Math.round(native)} ms`,
  });
}

const startMs = medianMs(() => run(command, ['--version']));
row({ what: '`--version` in WebAssembly', quarry: startMs, unit: 'ms', limit: 300 });
const gzipped = gzipSync(readFileSync(join(makers, 'makers.wasm')), { level: 9 });
row({ what: "the makers' WebAssembly, gzipped", quarry: gzipped.length / 1e6, unit: 'MB', limit: 1.5 });
