// Runs the command under test, in folders that vanish with the test process.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const QUARRY = resolve(process.env.QUARRY ?? join(ROOT, 'build/quarry'));
/** Whether the command is the npm package's, which lies in the build's web/makers. */
export const IS_WASM = QUARRY.endsWith('.js');
export const BUILD = resolve(QUARRY, IS_WASM ? '../../..' : '..');

const scratch = mkdtempSync(join(tmpdir(), 'quarry-test-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A new, empty folder. */
export function temporaryFolder() {
  return mkdtempSync(join(scratch, 'case-'));
}

function withEnvironment(options) {
  return { ...options, env: { ...process.env, ...options.env } };
}

/** Returns {status, stdout, stderr}. `options` are spawnSync's; its `env` adds to ours. */
export function run(args, options = {}) {
  const result = spawnSync(QUARRY, args, { encoding: 'utf8', ...withEnvironment(options) });
  assert.ifError(result.error);
  return result;
}

/** The command must succeed. */
export function quarry(args, options) {
  const result = run(args, options);
  assert.equal(result.status, 0, `quarry ${args.join(' ')}\n${result.stderr}`);
  return result;
}

/** The command must succeed. Returns what it prints under --json. */
export function quarryJson(args, options) {
  return JSON.parse(quarry([...args, '--json'], options).stdout);
}

/** The command must exit with `status`, and with a message that matches `pattern`. */
export function quarryFails(args, status, pattern, options) {
  const result = run(args, options);
  assert.equal(result.status, status, `quarry ${args.join(' ')}\n${result.stderr}`);
  assert.match(result.stderr, pattern);
  return result;
}

/** Starts the command without waiting. `ended` resolves to {status, signal, stdout, stderr}. */
export function start(args, options = {}) {
  const child = spawn(QUARRY, args, withEnvironment(options));
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
  }
  const ended = new Promise((done) => {
    child.on('close', (status, signal) => done({ status, signal, ...output }));
  });
  return { child, ended };
}

/** Resolves to the match of the first line of `stream` that has one. */
export function lineMatching(stream, pattern) {
  return new Promise((found, failed) => {
    const lines = createInterface({ input: stream });
    lines.on('line', (line) => pattern.test(line) && found(line.match(pattern)));
    lines.on('close', () => failed(new Error(`no line matched ${pattern}`)));
  });
}

/** The names in a folder, sorted, without hidden ones such as Quarry's record of its files. */
export function visibleFiles(folder) {
  return readdirSync(folder)
    .filter((name) => !name.startsWith('.'))
    .sort();
}
