// Rocks in real importers. `./run test-engines` runs this; the quick tests do not.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { quarry, quarryJson, ROOT, temporaryFolder } from '../support/command.mjs';
import { assertValidGlb, readGlb } from '../support/gltf.mjs';
import { resultOf } from './result.mjs';

const ROCK = ['--seed', '7', '--size', '2'];
const PICTURES = join(ROOT, 'build/engines');
const GODOT_IMPORT_MS = 30_000;

/** An attribute of floats, of the named mesh, as an array for each vertex. */
function attributeOf(path, meshName, attribute) {
  const { json, binary } = readGlb(path);
  const mesh = json.meshes.find(({ name }) => name === meshName);
  const accessor = json.accessors[mesh.primitives[0].attributes[attribute]];
  const { byteOffset, byteStride } = json.bufferViews[accessor.bufferView];
  return Array.from({ length: accessor.count }, (_, vertex) =>
    Array.from({ length: byteStride / 4 }, (_, i) =>
      binary.readFloatLE(byteOffset + vertex * byteStride + 4 * i),
    ),
  );
}

const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const reach = (points, direction) => Math.max(...points.map((point) => dot(point, direction)));

test('full-sized rocks are valid in every profile', async () => {
  const folder = temporaryFolder();
  for (const engine of ['gltf', 'godot', 'unity', 'unitygltf', 'unreal']) {
    const { files } = quarryJson([
      'rock',
      ...ROCK,
      '--engine',
      engine,
      '-o',
      join(folder, 'a.glb'),
    ]);
    for (const name of files) await assertValidGlb(join(folder, name));
  }
});

test('Blender finds the same tangents, and lights the rock as it does the sculpt', (t) => {
  const folder = temporaryFolder();
  const [rock, sculpt, meadow] = ['rock', 'sculpt', 'meadow'].map((name) =>
    join(folder, `${name}.glb`),
  );
  quarry(['rock', ...ROCK, '-o', rock]);
  quarry(['rock', ...ROCK, '--bare', '--detail', '7', '-o', sculpt]);
  quarry(['meadow', ...ROCK, '-o', meadow]);
  quarry(['render', meadow, '-o', join(PICTURES, 'meadow.png')]);
  const script = ['--python', join(ROOT, 'tests/engines/blender.py')];
  const result = resultOf('blender', [
    '-b',
    ...script,
    '--',
    rock,
    sculpt,
    join(PICTURES, 'blender.png'),
  ]);

  assert.equal(result.objects[0], 'boulder_7');
  assert.ok(Math.abs(result.size - 2) < 0.04);
  const misses = attributeOf(rock, 'boulder_7', 'TANGENT').map((own, i) =>
    distance(own, result.tangents[i]),
  );
  const worst = Math.max(...misses);
  t.diagnostic(`objects: ${result.objects}; tangents differ by at most ${worst.toFixed(4)}`);
  t.diagnostic(
    `lighting differs by ${result.difference}, or ${result.flippedDifference} with green flipped`,
  );
  assert.ok(worst < 0.01);
  assert.ok(result.difference < 0.8 * result.flippedDifference);
});

test('Godot makes one mesh, and one convex shape that is the whole hull', (t) => {
  const project = temporaryFolder();
  const rock = join(project, 'rock.glb');
  const home = { HOME: temporaryFolder() };
  quarry(['rock', ...ROCK, '--engine', 'godot', '-o', rock]);
  writeFileSync(join(project, 'project.godot'), 'config_version=4\n');
  copyFileSync(join(ROOT, 'tests/engines/godot.gd'), join(project, 'survey.gd'));
  // Once it has imported textures, this version's editor never quits.
  const importing = { timeout: GODOT_IMPORT_MS, stdio: 'ignore', env: { ...process.env, ...home } };
  spawnSync('godot3-server', ['--path', project, '-e', '-q'], importing);
  const { meshes, shapes } = resultOf(
    'godot3-server',
    ['--path', project, '-s', 'survey.gd'],
    home,
  );

  t.diagnostic(`shapes of ${shapes.map((shape) => shape.points.length)} points`);
  assert.deepEqual(meshes, [{ name: 'boulder_7', hasNormalMap: true }]);
  assert.deepEqual(
    shapes.map(({ kind, body }) => [kind, body]),
    [['ConvexPolygonShape', 'StaticBody']],
  );

  // This version fits a hull of its own to the one that it is given.
  const corners = attributeOf(rock, 'boulder_7_collider-convcolonly', 'POSITION');
  const misses = attributeOf(rock, 'boulder_7', 'NORMAL').map((direction) =>
    Math.abs(reach(shapes[0].points, direction) - reach(corners, direction)),
  );
  t.diagnostic(`its shape is within ${Math.max(...misses).toFixed(3)} m of the hull`);
  assert.ok(Math.max(...misses) < 0.1);
});
