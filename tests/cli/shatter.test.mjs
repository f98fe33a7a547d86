import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { quarry, quarryFails, quarryJson, temporaryFolder, visibleFiles } from '../support/command.mjs';
import { assertValidGlb, readGlb } from '../support/gltf.mjs';

const folder = temporaryFolder();
const path = (name) => join(folder, name);
const FACES = ['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'];

/** Writes cubes of side 2, each with its lowest corner at one of the places. */
function cubes(name, places, faces = FACES) {
  const lines = places.flatMap((place) => [
    ...Array.from({ length: 8 }, (_, i) => `v ${place.map((low, axis) => low + 2 * ((i >> axis) & 1)).join(' ')}`),
    ...faces.map((face) => `f ${face.split(' ').map((corner) => corner - 9).join(' ')}`),
  ]);
  writeFileSync(path(name), `${lines.join('\n')}\n`);
  return path(name);
}

const cube = cubes('cube.obj', [[0, 0, 0]]);
const near = (value, expected, slack) => assert.ok(Math.abs(value - expected) <= slack, `${value} is not ${expected}`);

function piecesOf(input, ...flags) {
  quarry(['shatter', input, ...flags, '-o', path('pieces.glb')]);
  const { json } = readGlb(path('pieces.glb'));
  return { json, pieces: json.nodes.filter((node) => /^piece_\d+$/.test(node.name)) };
}

test('each piece is a node at its centre of mass, with a collider and its neighbours', async () => {
  const { json, pieces } = piecesOf(cube, '--pieces', '12');
  await assertValidGlb(path('pieces.glb'));
  assert.deepEqual(pieces.map((node) => node.name), Array.from({ length: 12 }, (_, i) => `piece_${i}`));
  const total = (of) => pieces.reduce((sum, node) => sum + node.extras.quarry.volume * of(node), 0);
  near(total(() => 1), 8, 1e-4);
  for (const axis of [0, 1, 2]) near(total((node) => node.translation[axis]) / 8, 1, 1e-4);
  pieces.forEach(({ mesh, extras: { quarry: facts } }, number) => {
    assert.equal(json.materials[json.meshes[mesh].primitives.at(-1).material].name, 'inner');
    assert.ok(json.accessors[json.meshes[facts.collider_mesh].primitives[0].attributes.POSITION].count <= 32);
    assert.ok(facts.neighbours.length > 0);
    for (const other of facts.neighbours) assert.ok(pieces[other].extras.quarry.neighbours.includes(number));
  });
});

test('info finds the pieces watertight together, and a cube without a face not', () => {
  piecesOf(cube, '--pieces', '5');
  const { watertight, volume } = quarryJson(['info', path('pieces.glb')]);
  assert.ok(watertight);
  near(volume, 8, 1e-3);
  assert.doesNotMatch(quarry(['info', path('pieces.glb')]).stdout, /a guess/);
  assert.match(quarry(['info', cubes('open.obj', [[0, 0, 0]], FACES.slice(1))]).stdout, /a guess/);
});

test('colliders are named as each engine expects', async () => {
  const names = { godot: 'piece_1_collider-convcolonly', unity: 'piece_1_collider', unreal: 'UCX_piece_1_00' };
  for (const [engine, name] of Object.entries(names)) {
    const { json } = piecesOf(cube, '--pieces', '3', '--engine', engine);
    await assertValidGlb(path('pieces.glb'));
    assert.ok(json.nodes.some((node) => node.name === name));
  }
});

test('the seed alone decides the bytes', () => {
  const bytes = (...flags) => piecesOf(cube, ...flags) && readFileSync(path('pieces.glb'));
  assert.ok(bytes('--threads', '1').equals(bytes('--threads', '3')));
  assert.ok(!bytes().equals(bytes('--seed', '2')));
});

test('pieces are smallest at the impact, also far from the origin', () => {
  for (const x of [0, 4000000]) {
    const { pieces } = piecesOf(cubes('far.obj', [[x, 0, 0]]), '--pieces', '40', '--impact', `${x},0,0`);
    const away = ({ translation }) => Math.hypot(translation[0] - x, translation[1], translation[2]);
    const volumes = pieces.sort((a, b) => away(a) - away(b)).map((node) => node.extras.quarry.volume);
    assert.ok(10 * Math.max(...volumes.slice(0, 5)) < Math.max(...volumes.slice(-5)));
  }
});

test('a folder gets closed STL files, and loses those of a run with more', () => {
  quarry(['shatter', cube, '--pieces', '5', '-o', path('stl/')]);
  quarry(['shatter', cube, '--pieces', '3', '--roughness', '0', '-o', path('stl/')]);
  assert.deepEqual(visibleFiles(path('stl')), ['piece_0.stl', 'piece_1.stl', 'piece_2.stl']);
  const infos = visibleFiles(path('stl')).map((name) => quarryJson(['info', path(`stl/${name}`)]));
  assert.deepEqual(infos.map((info) => info.open_edges), [0, 0, 0]);
  near(infos.reduce((sum, info) => sum + info.volume, 0), 8, 1e-3);
});

test('STL pieces of a far model keep their place and their volume', () => {
  quarry(['shatter', cubes('far.obj', [[4000000.1, 0, 0]]), '--pieces', '3', '--roughness', '0', '-o', path('far/')]);
  const infos = visibleFiles(path('far')).map((name) => quarryJson(['info', path(`far/${name}`)]));
  near(Math.min(...infos.map(({ bounds }) => bounds[0][0])) - 4000000, 0.1, 1e-3);
  near(infos.reduce((sum, info) => sum + info.volume, 0), 8, 1e-3);
});

test('a mesh that is no solid is cleaned first', () => {
  const turned = FACES.map((face) => face.split(' ').reverse().join(' '));
  const report = quarryJson(['shatter', cubes('turned.obj', [[0, 0, 0]], turned), '-o', path('pieces.glb')]);
  assert.ok(report.cleaned);
  near(report.volume, 8, 1e-3);
  assert.ok(!quarryJson(['shatter', cube, '-o', path('pieces.glb')]).cleaned);
});

test('what cannot be broken or written is refused', () => {
  const output = ['-o', path('refused.glb')];
  quarryFails(['shatter', cubes('flat.obj', [[0, 0, 0]], FACES.slice(0, 1)), ...output], 1, /flat\.obj: .*no volume/);
  quarryFails(['shatter', cube, '--pieces', '1000000', ...output], 2, /--pieces/);
  quarryFails(['shatter', cube, '-o', path('refused.obj')], 2, /\.glb, or as STL files/);
  quarryFails(['shatter', cube, '--engine', 'godot', '-o', path('refused/')], 2, /--engine/);
  assert.deepEqual(visibleFiles(folder).filter((name) => name.startsWith('refused')), []);
});

test('a rock gets pieces beside it, which fill it and have maps of their own inside', async () => {
  const rock = ['rock', '--seed', '7', '--triangles', '300', '--lods', '1', '--texture', '64', '--detail', '4'];
  for (const engine of ['gltf', 'godot']) {
    quarry([...rock, '--pieces', '6', '--engine', engine, '-o', path('rock.glb')]);
    await assertValidGlb(path('rock.glb'));
    const { json } = readGlb(path('rock.glb'));
    const pieces = json.nodes.find((node) => node.name === 'boulder_7_pieces').children.map((i) => json.nodes[i]);
    assert.equal(pieces.length, 6);
    const [outer, inner] = json.meshes[pieces[0].mesh].primitives.map(({ material }) => json.materials[material]);
    assert.deepEqual([outer.name, inner.name], ['boulder_7_stone', 'boulder_7_inner']);
    assert.notEqual(inner.normalTexture.index, outer.normalTexture.index);
    if (engine !== 'gltf') continue;
    // The default scene is still the whole rock alone.
    const { volume } = quarryJson(['info', path('rock.glb')]);
    near(pieces.reduce((sum, node) => sum + node.extras.quarry.volume, 0) / volume, 1, 1e-3);
  }
  quarryFails([...rock, '--pieces', '6', '-o', path('refused.stl')], 2, /--pieces .* another format/);
});
