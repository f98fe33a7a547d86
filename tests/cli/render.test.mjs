import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { IS_WASM, quarry, quarryFails, temporaryFolder, visibleFiles } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';

const home = temporaryFolder();
const scene = join(home, 'scene.glb');
quarry(['statue', writeFigure(join(home, 'bust.ply'), 'bust'), '--triangles', '4000', '-o', scene]);

test('a sequence is numbered, and each frame is the picture of its time', () => {
  const cwd = temporaryFolder();
  const common = ['render', scene, '--size', '64x48', '--pointer', '-1,0.5'];
  quarry([...common, '--time', '1', '--frames', '3', '--fps', '2', '-o', 'film/f.png'], { cwd });
  assert.deepEqual(visibleFiles(join(cwd, 'film')), ['f-0001.png', 'f-0002.png', 'f-0003.png']);

  quarry([...common, '--time', '2', '-o', 'one.png'], { cwd });
  const one = readFileSync(join(cwd, 'one.png'));
  assert.deepEqual([one.readUInt32BE(16), one.readUInt32BE(20)], [64, 48]);
  assert.deepEqual(readFileSync(join(cwd, 'film/f-0003.png')), one);
  assert.notDeepEqual(readFileSync(join(cwd, 'film/f-0001.png')), one);
});

test('a missing, empty or cut-off scene is named, and nothing is written', () => {
  const cwd = temporaryFolder();
  writeFileSync(join(home, 'empty.glb'), '');
  writeFileSync(join(home, 'cut.glb'), readFileSync(scene).subarray(0, 9000));
  for (const name of ['missing.glb', 'empty.glb', 'cut.glb']) {
    quarryFails(['render', join(home, name), '-o', 'a.png'], 1, new RegExp(`${name}: \\w`), { cwd });
  }
  assert.deepEqual(readdirSync(cwd), []);
});

test('with no usable GL it says so, and nothing is written', () => {
  const cwd = temporaryFolder();
  const driver = join(home, 'no-driver.json');
  const env = { __EGL_VENDOR_LIBRARY_FILENAMES: driver, VK_ICD_FILENAMES: driver };
  const lack = IS_WASM ? /needs WebGPU, but .*no GPU adapter/ : /no usable OpenGL ES 3/;
  quarryFails(['render', scene, '-o', 'a.png'], 1, lack, { cwd, env });
  assert.deepEqual(readdirSync(cwd), []);
});
