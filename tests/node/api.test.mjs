// The JavaScript API under Node, beside the native command.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { quarry, quarryJson, ROOT, temporaryFolder } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';
import { importApi, MAKERS } from '../support/wasm/makers.mjs';

const MOST_GZIPPED_BYTES = 1.5e6;
/** As a share of each measure. */
const ROUNDING = 1e-5;

const { clean, exportStatue, info, rock, shatter, statue } = await importApi();
const home = temporaryFolder();
const output = join(home, 'native.glb');
const bustPath = writeFigure(join(home, 'bust.ply'), 'bust');
const bust = readFileSync(bustPath);

function assertAlike(ours, native, keys) {
  for (const key of keys) {
    const error = Math.abs(ours[key] / native[key] - 1);
    assert.ok(error < ROUNDING, `${key} is ${ours[key]}, and natively ${native[key]}`);
  }
}

test('a rock has the same bytes as the native one, on any number of threads', async () => {
  quarry(['rock', '--preset', 'crag', '--seed', '7', '--texture', '128', '-o', output]);
  for (const threads of [1, 3]) {
    const { bytes } = await rock({ preset: 'crag', seed: 7, texture: 128, threads });
    assert.ok(readFileSync(output).equals(bytes), `on ${threads}`);
  }
});

test('a cleaned mesh is the native one, within rounding', async () => {
  quarry(['clean', bustPath, '--triangles', '3000', '-o', output]);
  const solid = await info((await clean(bust, { triangles: 3000 })).bytes);
  assert.equal(solid.closed, true);
  assertAlike(solid, quarryJson(['info', output]), ['triangles', 'area', 'volume']);
});

test('so is a statue, which reports its progress', async () => {
  quarry(['statue', bustPath, '--triangles', '4000', '--pieces', '20', '-o', output]);
  const stages = new Set();
  const onProgress = (stage, done) => {
    assert.ok(done >= 0 && done <= 1);
    stages.add(stage);
  };
  const { bytes } = await statue(bust, { triangles: 4000, pieces: 20 }, { onProgress });
  assert.ok(stages.size > 3);
  assertAlike(await info(bytes), quarryJson(['info', output]), ['triangles', 'vertices', 'area']);
});

test('so is an exported statue', async () => {
  const scene = join(ROOT, 'tests/fixtures/version-1/statue.glb');
  const native = quarryJson(['export', scene, '--texture', '256', '--compress', '-o', output]);
  const made = await exportStatue(readFileSync(scene), { texture: 256, compress: true });
  assertAlike(made.report, native, ['triangles', 'joints']);
  assertAlike(await info(made.bytes), quarryJson(['info', output]), ['area']);
  assert.ok(Math.abs(made.bytes.length / native.bytes - 1) < 0.05);
});

test('the files that a model names come from `files`', async () => {
  const text = (...lines) => new TextEncoder().encode(lines.join('\n'));
  const corners = ['v 0 0 0', 'v 1 0 0', 'v 0 1 0', 'v 0 0 1'];
  const faces = ['f 1 3 2', 'f 1 2 4', 'f 1 4 3', 'f 2 3 4'];
  const files = {
    'mon modèle/a.obj': text('mtllib a.mtl', 'usemtl granite', ...corners, ...faces),
    'mon modèle/a.mtl': text('newmtl granite', 'Kd 1 0 0'),
  };
  const made = await shatter('mon modèle/a.obj', { pieces: 4 }, { files, output: 'out/b.glb' });
  assert.deepEqual(Object.keys(made.files), ['out/b.glb']);
  assert.ok((await info(made.bytes)).material_names.includes('granite'));
});

test("a bad input or option is refused with the command's sentence", async () => {
  await assert.rejects(clean(bust.subarray(0, 999)), { status: 1, message: /^input: \w/ });
  await assert.rejects(rock({ sed: 3 }), { status: 2, message: /did you mean --seed/ });
});

test('a signal ends a run that is under way', async () => {
  const stop = new AbortController();
  const reason = new Error('enough');
  const settings = { signal: stop.signal, onProgress: () => stop.abort(reason) };
  await assert.rejects(statue(bust, {}, settings), reason);
});

test('work too large for the memory names the native build', async () => {
  const message = /too large for WebAssembly.*native build/;
  await assert.rejects(rock({ texture: 4096 }, { memoryLimit: 40e6 }), { status: 1, message });
});

test("the makers' WebAssembly is small", () => {
  const size = gzipSync(readFileSync(join(MAKERS, 'makers.wasm'))).length;
  assert.ok(size <= MOST_GZIPPED_BYTES, `it has ${size} bytes gzipped`);
});
