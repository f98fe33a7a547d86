// Files of version 1, which every later release must open. Never make them again.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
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
