// Files of each version, which every later release must open. Never make them again.
import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { quarry, quarryJson, ROOT, temporaryFolder } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';
import { assertValidGlb } from '../support/gltf.mjs';

const FIXTURES = join(ROOT, 'tests/fixtures/version-1');
/** A blank picture of this size packs into a few hundred bytes. */
const PICTURE = { size: '64x64', fewestBytes: 2000 };

for (const kind of ['statue', 'meadow']) {
  test(`a ${kind} of version 1 opens and draws`, async () => {
    const scene = join(FIXTURES, `${kind}.glb`);
    await assertValidGlb(scene);
    const facts = quarryJson(['info', scene]);
    assert.deepEqual([facts.kind, facts.recipe.seed], [kind, 7]);
    const picture = join(temporaryFolder(), 'shot.png');
    quarry(['render', scene, '-o', picture, '--size', PICTURE.size]);
    assert.ok(statSync(picture).size > PICTURE.fewestBytes);
  });
}

test('the statue keeps its shape and its landmarks', () => {
  const { triangles, bounds, landmarks } = quarryJson(['info', join(FIXTURES, 'statue.glb')]);
  assert.equal(triangles, 2000);
  assert.deepEqual([bounds[0][1].toFixed(3), bounds[1][1].toFixed(3)], ['0.000', '1.000']);
  assert.equal(landmarks.chin[1].toFixed(3), '0.600');
});

test('a recipe of version 1 still makes a statue', () => {
  const folder = temporaryFolder();
  const [bust, scene] = [writeFigure(join(folder, 'bust.ply'), 'bust'), join(folder, 'bust.glb')];
  quarry(['statue', bust, '-o', scene, '--recipe', join(FIXTURES, 'recipe.json')]);
  const { recipe } = quarryJson(['info', scene]);
  assert.deepEqual([recipe.particles, recipe['stone-color']], ['drift,shards', '#e8dcc8']);
});

test('a statue of version 2 opens whole, and falls apart', async () => {
  const scene = join(FIXTURES, '../version-2/statue.glb');
  await assertValidGlb(scene);
  const { triangles, recipe } = quarryJson(['info', scene]);
  assert.deepEqual([triangles, recipe.inlay, recipe.light], [40434, 'gold', 'stage']);
  const [whole, fallen] = ['0', '1'].map((damage) => {
    const picture = join(temporaryFolder(), 'shot.png');
    quarry(['render', scene, '-o', picture, '--size', PICTURE.size, '--damage', damage]);
    return PNG.sync.read(readFileSync(picture)).data.filter((_, at) => at % 4 === 3);
  });
  assert.ok(whole.filter((alpha) => alpha === 255).length > 0.15 * whole.length);
  const uncovered = whole.filter((alpha, at) => alpha === 255 && fallen[at] < 128);
  assert.ok(uncovered.length > 0.03 * whole.length);
});
