// What the benchmarks share. Each bench/NAME.bench.mjs prints its rows with row().
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const build = process.env.QUARRY_BUILD ?? fileURLToPath(new URL('../build', import.meta.url));
const scratchFolder = process.env.QUARRY_BENCH_DIR ?? join(build, 'bench-inputs');
const MOST_OUTPUT_BYTES = 64 << 20;

export const quarry = process.env.QUARRY ?? join(build, 'quarry');
/** The demo's figure, which `./run` fetches. */
export const FIGURE = join(build, 'demo/man.off');
export const python = process.env.QUARRY_PYTHON ?? 'python3';

/** The program built from bench/NAME.c. */
export function benchProgram(name) {
  return join(build, 'bench', name);
}

/** A script in bench/peers. */
export function peer(file) {
  return fileURLToPath(new URL(`peers/${file}`, import.meta.url));
}

/** A path in a folder that is kept between runs. */
export function scratch(name) {
  mkdirSync(scratchFolder, { recursive: true });
  return join(scratchFolder, name);
}

/** Runs a program and returns its standard output. Throws if it fails. */
export function run(program, args = []) {
  const result = spawnSync(program, args, { encoding: 'utf8', maxBuffer: MOST_OUTPUT_BYTES });
  if (result.status !== 0) {
    throw new Error(`${program} ${args.join(' ')} failed: ${result.error ?? result.stderr}`);
  }
  return result.stdout;
}

/** Runs a program once, for its wall time, its time in user code and its peak resident memory. */
export function measure(program, args = []) {
  const report = scratch('peak-memory.txt');
  const start = performance.now();
  const stdout = run('time', ['--format=%M %U', `--output=${report}`, program, ...args]);
  const ms = performance.now() - start;
  const [kilobytes, seconds] = readFileSync(report, 'utf8').split(' ').map(Number);
  return { ms, cpuMs: 1000 * seconds, peakBytes: kilobytes * 1024, stdout };
}

export function median(values) {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** The median wall time of a synchronous function. */
export function medianMs(work, runs = 5) {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return median(times);
}

/**
 * Reports one row of the table: `what`, and either `skipped` (a reason) or `quarry` and `unit`.
 * Optional: `peer` with `peer_value` and `target` (times better), `limit` (at most), `note`.
 */
export function row(fields) {
  console.log(JSON.stringify(fields));
}
