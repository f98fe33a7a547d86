// What the shaders must not do, though the driver at hand may let them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/command.mjs';

const paths = execFileSync('find', [join(ROOT, 'src'), '-name', '*.glsl'], { encoding: 'utf8' });
const shaders = paths.trim().split('\n');

function findAll(pattern) {
  return shaders.flatMap((path) => [...readFileSync(path, 'utf8').matchAll(pattern)]);
}

test("no varying is flat, which is slow on Apple's GPUs", () => {
  assert.deepEqual(findAll(/\bflat (in|out) .*;/g).map(String), []);
});

test('the edges of smoothstep rise, since GLSL defines nothing else', () => {
  const calls = findAll(/smoothstep\((-?[\d.]+)f?, (-?[\d.]+)f?,/g);
  assert.ok(calls.length > 10);
  assert.deepEqual(calls.filter(([, from, to]) => Number(from) >= Number(to)).map(String), []);
});
