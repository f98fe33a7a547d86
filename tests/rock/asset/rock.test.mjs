import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { quarry, quarryFails, quarryJson, start, temporaryFolder, visibleFiles } from '../../support/command.mjs';
import { assertValidGlb, readGlb } from '../../support/gltf.mjs';

const SMALL = ['--triangles', '200', '--texture', '64', '--detail', '2'];

function makeRock(name, ...flags) {
  const folder = temporaryFolder();
  const path = join(folder, name);
  return { folder, path, report: quarryJson(['rock', ...SMALL, '-o', path, ...flags]) };
}

async function validFile(path) {
  await assertValidGlb(path);
  const { json } = readGlb(path);
  assert.equal(json.extensionsRequired, undefined);
  for (const image of json.images ?? []) assert.match(image.mimeType, /^image\/(png|jpeg)$/);
  return json;
}

const namesOf = (nodes) => nodes.map((node) => node.name);

test('gltf: the scene is one rock on its base, and the LODs hang on it', async () => {
  const { path, report } = makeRock('rock.glb', '--seed', '7', '--size', '3');
  const { nodes, scenes, meshes } = await validFile(path);
  assert.deepEqual(scenes, [{ nodes: [0] }]);
  assert.deepEqual(nodes[0].extensions.MSFT_lod.ids, [1, 2, 3]);
  assert.deepEqual(
    report.lods.map((lod) => lod.triangles),
    [200, 100, 50, 24],
  );
  assert.equal(meshes[nodes[0].extras.quarry.collider_mesh].name, 'boulder_7_collider');
  const coverages = nodes[0].extras.MSFT_screencoverage;
  for (const level of [1, 2, 3]) {
    assert.ok(nodes[level].extras.quarry.error >= nodes[level - 1].extras.quarry.error);
    assert.ok(coverages[level] < coverages[level - 1]);
  }

  const {
    triangles,
    bounds: [low, high],
  } = quarryJson(['info', path]);
  assert.equal(triangles, 200);
  assert.ok(Math.abs(Math.max(...high.map((value, axis) => value - low[axis])) - 3) < 0.2);
  assert.ok(Math.abs(low[1]) < 0.06 && Math.hypot(low[0] + high[0], low[2] + high[2]) < 0.3);
});

test("godot: one LOD and a hull, whatever suffix the file's name has", async () => {
  const { nodes } = await validFile(makeRock('big_col.glb', '--engine', 'godot').path);
  assert.deepEqual(namesOf(nodes), ['boulder_1', 'boulder_1_collider-convcolonly']);
});

test('unity: numbered LODs and the collider under one parent', async () => {
  const { nodes, scenes } = await validFile(makeRock('rock.glb', '--engine', 'unity').path);
  const children = nodes[scenes[0].nodes[0]].children.map((index) => nodes[index]);
  const endings = ['LOD0', 'LOD1', 'LOD2', 'LOD3', 'collider'];
  assert.deepEqual(
    namesOf(children),
    endings.map((ending) => `boulder_1_${ending}`),
  );
});

test('unreal: a hull named after its mesh, and a file for each LOD', async () => {
  const { folder, path, report } = makeRock('rock.glb', '--engine', 'unreal', '--lods', '3');
  assert.deepEqual(visibleFiles(folder), ['rock.glb', 'rock_LOD1.glb', 'rock_LOD2.glb']);
  assert.deepEqual(report.files, visibleFiles(folder));
  const main = await validFile(path);
  assert.deepEqual(namesOf(main.nodes), ['boulder_1', 'UCX_boulder_1_00']);
  const lod = await validFile(join(folder, 'rock_LOD2.glb'));
  assert.deepEqual(namesOf(lod.nodes), ['boulder_1_LOD2']);
  assert.equal(lod.materials[0].name, main.materials[0].name);
});

test('an OBJ has its maps beside it, and an STL of any side is closed and centred', () => {
  const { folder } = makeRock('rock.obj');
  const maps = readFileSync(join(folder, 'rock.mtl'), 'utf8').match(/\S+\.(png|jpg)$/gm);
  assert.ok(maps.length >= 2 && maps.every((name) => existsSync(join(folder, name))));

  const info = quarryJson(['info', makeRock('rock.stl', '--any-side').path]);
  assert.deepEqual([info.triangles, info.open_edges], [200, 0]);
  assert.ok(Math.abs(info.bounds[0][2] + info.bounds[1][2]) < 0.2);
});

test('an STL stands on z = 0', () => {
  const [low, high] = quarryJson(['info', makeRock('rock.stl', '--extent', '3,1,2').path]).bounds;
  const sides = high.map((value, axis) => Math.round(value - low[axis]));
  assert.deepEqual(sides, [3, 2, 1]);
  assert.ok(Math.abs(low[2]) < 0.06);
});

test('a favourite from a pack is the same file on its own, on any number of threads', () => {
  const kinds = ['--preset', 'slab,crag', '--size', '0.5,3'];
  const { path, report } = makeRock(
    'pack/',
    '--seed',
    '4',
    '--count',
    '3',
    '--threads',
    '3',
    ...kinds,
  );
  const { rocks } = JSON.parse(readFileSync(join(path, 'manifest.json'), 'utf8'));
  const names = ['slab_4.glb', 'crag_5.glb', 'slab_6.glb'];
  assert.deepEqual(
    rocks.flatMap((rock) => rock.files),
    names,
  );
  assert.deepEqual(visibleFiles(path), [...names, 'contact-sheet.png', 'manifest.json'].sort());
  assert.equal(new Set(rocks.map((rock) => rock.size)).size, 3);
  assert.ok(rocks.every((rock) => rock.size >= 0.5 && rock.size <= 3));
  assert.equal(report.rocks.length, 3);

  const original = readFileSync(join(path, 'crag_5.glb'));
  const favourites = makeRock('favourites/', '--seeds', '5,5', '--threads', '1', ...kinds);
  assert.ok(readFileSync(join(favourites.path, 'crag_5.glb')).equals(original));
  const typed = ['--seed', '5', '--preset', 'crag', '--size', String(rocks[1].size)];
  assert.ok(readFileSync(makeRock('alone.glb', ...typed, '--threads', '3').path).equals(original));
});

test('a pack of over a hundred has a second contact sheet', () => {
  const flags = ['--bare', '--count', '101', '--format', 'stl'];
  assert.deepEqual(makeRock('pack/', ...flags).report.sheets, [
    'contact-sheet.png',
    'contact-sheet-2.png',
  ]);
});

test('an interrupted pack leaves whole rocks and no manifest', async () => {
  const folder = temporaryFolder();
  const { child, ended } = start(['rock', ...SMALL, '--count', '9000', '-o', folder]);
  while (!existsSync(join(folder, 'boulder_1.glb')) && child.exitCode === null) await pause(5);
  child.kill('SIGINT');
  assert.notEqual((await ended).status, 0);
  for (const name of visibleFiles(folder)) {
    assert.match(name, /^boulder_\d+\.glb$/);
    await assertValidGlb(join(folder, name));
  }
});

test('what is out of range or cannot be written is refused before any work', () => {
  const folder = temporaryFolder();
  const refusals = [
    [['--size', '0'], /--size/],
    [['--size', '3,1'], /smaller end/],
    [['--count', '10001'], /--count/],
    [['--count', '2'], /need a folder/],
    [['--seeds', '3,x'], /--seeds/],
    [['--triangles', '99'], /--triangles/],
    [['--triangles', '100', '--lods', '5'], /192 or more/],
    [['--texture', '8192'], /--texture/],
    [['--bare', '--engine', 'godot'], /--bare/],
  ];
  for (const [flags, pattern] of refusals) {
    quarryFails(['rock', '-o', join(folder, 'rock.glb'), ...flags], 2, pattern);
  }
  writeFileSync(join(folder, 'file'), '');
  const { stderr } = quarryFails(
    ['rock', '--count', '9', '-o', join(folder, 'file/pack/')],
    1,
    /file/,
  );
  assert.doesNotMatch(stderr, /making/);
  assert.deepEqual(readdirSync(folder), ['file']);
});

test('a recipe from a manifest makes the same pack', () => {
  const { folder, path, report } = makeRock('pack/', '--seeds', '9', '--format', 'ply');
  writeFileSync(join(folder, 'recipe.json'), JSON.stringify(report.recipe));
  quarry(['rock', '--recipe', join(folder, 'recipe.json'), '-o', join(folder, 'again/')]);
  assert.deepEqual(
    readFileSync(join(folder, 'again/boulder_9.ply')),
    readFileSync(join(path, 'boulder_9.ply')),
  );
});
