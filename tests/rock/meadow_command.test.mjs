import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { quarry, quarryFails, temporaryFolder } from '../support/command.mjs';
import { assertValidGlb, readGlb } from '../support/gltf.mjs';

test('a meadow is a valid, coloured model whose recipe makes it again on one thread', async () => {
  const folder = temporaryFolder();
  const [first, second] = [join(folder, 'first.glb'), join(folder, 'second.glb')];
  quarry(['meadow', '--seed', '7', '--preset', 'slab', '--moss', '0.9', '-o', first]);
  await assertValidGlb(first);
  const { json } = readGlb(first);
  assert.equal(json.meshes.length, 16);
  assert.ok('COLOR_0' in json.meshes[0].primitives[0].attributes);

  const recipe = join(folder, 'recipe.json');
  writeFileSync(recipe, JSON.stringify(json.extras.quarry.recipe));
  quarry(['meadow', '--recipe', recipe, '--threads', '1', '-o', second]);
  assert.ok(readFileSync(first).equals(readFileSync(second)));
});

test('a bad value is refused with the option and its range, and nothing is written', () => {
  const path = join(temporaryFolder(), 'out.glb');
  const refusals = [
    [['meadow', '--seed', '-1'], /--seed.*0 to 4294967295/],
    [['meadow', '--preset', 'potato'], /--preset.*boulder.*sandstone/],
    [['rock', '--preset', 'none'], /--preset takes any of boulder/],
    [['meadow', '--size', '0'], /--size.*0\.01 to 100/],
    [['rock', '--bare', '--detail', '64'], /--detail.*1 to 9.*5,242,880/],
  ];
  for (const [args, message] of refusals) {
    quarryFails([...args, '-o', path], 2, message);
  }
  assert.ok(!existsSync(path));
});
