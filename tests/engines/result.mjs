import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';

/** Runs an engine's script, and returns the JSON that it prints after "RESULT". */
export function resultOf(program, args, env = {}) {
  const run = spawnSync(program, args, { encoding: 'utf8', env: { ...process.env, ...env } });
  const line = run.stdout?.match(/^RESULT (.*)/m);
  assert.ok(line, `${program} gave no result: ${run.error ?? run.stdout + run.stderr}`);
  return JSON.parse(line[1]);
}
