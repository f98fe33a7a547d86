// What a level asks of `quarry rock`: blockouts, paint, the flat style and atlases.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { quarry, quarryFails, quarryJson, temporaryFolder, visibleFiles } from '../../support/command.mjs';
import { assertValidGlb, readGlb } from '../../support/gltf.mjs';
import { encodePng } from '../../support/png.mjs';

const SMALL = ['--triangles', '200', '--detail', '1'];
const BOX_FACES = ['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'];

/** Each box is its lowest corner and then its highest. */
function objOf(boxes) {
  const lines = boxes.flatMap((box, index) => [
    ...[0, 1, 2, 3, 4, 5, 6, 7].map((i) => `v ${[0, 1, 2].map((axis) => box[axis + 3 * ((i >> axis) & 1)]).join(' ')}`),
    ...BOX_FACES.map((face) => `f ${face.replace(/\d/g, (corner) => Number(corner) + 8 * index)}`),
  ]);
  return lines.join('\n');
}

function makeRock(name, ...flags) {
  const folder = temporaryFolder();
  const path = join(folder, name);
  return { folder, path, report: quarryJson(['rock', ...SMALL, '-o', path, ...flags]) };
}

function numbersOf(path, attribute, Kind) {
  const { json, binary } = readGlb(path);
  const accessor = json.accessors[json.meshes[0].primitives[0].attributes[attribute]];
  const { byteOffset = 0, byteLength } = json.bufferViews[accessor.bufferView];
  return new Kind(new Uint8Array(binary.subarray(byteOffset, byteOffset + byteLength)).buffer);
}

/** The mean red, green and blue of a rock in the flat style, as shares of their sum. */
function hueOf(...flags) {
  const { path } = makeRock('rock.ply', '--style', 'flat', '--moss', '0', '--dust', '0', '--lichen', '0', ...flags);
  const bytes = readFileSync(path);
  const start = bytes.indexOf('end_header\n') + 'end_header\n'.length;
  const header = bytes.toString('latin1', 0, start);
  const floats = 4 * header.match(/property float/g).length;
  const stride = floats + header.match(/property uchar/g).length;
  const sums = [0, 0, 0];
  for (let i = 0; i < Number(header.match(/element vertex (\d+)/)[1]); i++) {
    sums.forEach((_, channel) => (sums[channel] += bytes[start + i * stride + floats + channel]));
  }
  return sums.map((sum) => sum / (sums[0] + sums[1] + sums[2]));
}

// Both are multiples of the grid from which far blockouts are measured.
const FAR = [440 * 1024, 0, -5285 * 1024];
const moved = (box) => box.map((value, i) => value + FAR[i % 3]);
const BLOCK = [300.25, 1, 20.5, 302.375, 2.5, 21.75];

/** `info` prints nine digits, which here is centimetres. */
function assertBounds(path, expected) {
  const bounds = quarryJson(['info', path]).bounds.flat();
  assert.ok(bounds.every((value, i) => Math.abs(value - expected[i]) < 6e-3), `${path}: ${bounds}, not ${expected}`);
}

test('a blockout in map coordinates gives the rock that it gives near the origin, in every format', () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'near.obj'), objOf([BLOCK]));
  writeFileSync(join(cwd, 'far.obj'), objOf([moved(BLOCK)]));
  const make = (shape, name, ...flags) => {
    assert.equal(quarry(['rock', '--shape', shape, '--bare', '--detail', '1', '-q', '-o', name, ...flags], { cwd }).stderr, '');
    return quarryJson(['info', name], { cwd });
  };
  const near = make('near.obj', 'near.ply');
  const [x0, y0, z0, x1, y1, z1] = moved(near.bounds.flat());
  for (const name of ['a.glb', 'a.obj', 'a.ply', 'a.stl']) {
    const far = make('far.obj', name);
    assert.deepEqual([far.closed, far.triangles], [true, near.triangles]);
    assert.ok(Math.abs(far.area / near.area - 1) < 1e-5);
    assertBounds(join(cwd, name), name === 'a.stl' ? [x0, -z1, y0, x1, -z0, y1] : [x0, y0, z0, x1, y1, z1]);
  }
  const rounded = ({ bounds }) => bounds.flat().map(Math.round);
  const doubled = moved(BLOCK).map((value) => 2 * value);
  const scaled = make('far.obj', 'b.ply', '--size', '4.25', '--roughness', '0').bounds.flat();
  assert.ok(scaled.every((value, i) => Math.abs(value - doubled[i]) < 0.1), `${scaled}`);
  assert.deepEqual(rounded(make('a.stl', 'c.ply')), rounded(quarryJson(['info', 'a.ply'], { cwd })));
});

test("a far blockout's LODs, colliders and pieces all stand in its place", async () => {
  const blockout = join(temporaryFolder(), 'far.obj');
  writeFileSync(blockout, objOf([moved(BLOCK)]));
  for (const engine of ['gltf', 'unity', 'unreal']) {
    const flags = ['--engine', engine, '--style', 'flat', '--lods', '2', '--pieces', '2'];
    const { folder, report } = makeRock('rock.glb', '--shape', blockout, ...flags);
    for (const name of report.files) {
      await assertValidGlb(join(folder, name));
      const { nodes } = readGlb(join(folder, name)).json;
      const children = nodes.flatMap((node) => node.children ?? []);
      nodes.forEach((node, i) => children.includes(i) || assert.deepEqual(node.translation, FAR, node.name));
    }
  }
  const { path } = makeRock('kit.glb', '--shape', blockout, '--seeds', '1,2', '--atlas', '--style', 'flat', '--lods', '2');
  const [first, itsLod, second, lod] = readGlb(path).json.nodes.map((node) => node.translation);
  assert.deepEqual([first, itsLod, lod], [FAR, FAR, second]);
  assert.ok(Math.abs(second[0] - FAR[0] - 2.5) < 0.2);
});

test('a blockout keeps its place and gives its name, and each collider has a node', async () => {
  const blockout = join(temporaryFolder(), 'my gate-col.obj');
  writeFileSync(blockout, objOf([[10, 1, 0, 11, 4, 1], [13, 1, 0, 14, 4, 1], [10, 3, 0, 14, 4, 1]]));
  const { path, report } = makeRock('rock.glb', '--shape', blockout, '--engine', 'godot', '--texture', '128');
  await assertValidGlb(path);
  const [rock, ...colliders] = readGlb(path).json.nodes.map((node) => node.name);
  assert.equal(rock, 'mygatecol_1');
  assert.ok(report.colliders >= 3);
  assert.deepEqual(colliders, Array.from({ length: report.colliders }, (_, i) => `${rock}_collider${i}-convcolonly`));
  const bounds = quarryJson(['info', path]).bounds.flat();
  assert.deepEqual(bounds.map((value) => Math.abs(Math.round(value))), [10, 1, 0, 14, 4, 1]);
});

test('a blockout with no volume is refused by name', () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'sheet.obj'), 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n');
  quarryFails(['rock', '--shape', join(folder, 'sheet.obj'), '-o', join(folder, 'rock.glb')], 1, /sheet\.obj.*no volume.*closed solids/s);
  assert.deepEqual(visibleFiles(folder), ['sheet.obj']);
});

test('a volume has its extent, and the same bytes on any number of threads', () => {
  const flags = ['--preset', 'limestone', '--extent', '6,2,3', '--texture', '128'];
  const [one, three] = ['1', '3'].map((threads) => makeRock('rock.glb', ...flags, '--threads', threads).path);
  assert.ok(readFileSync(one).equals(readFileSync(three)));
  const [low, high] = quarryJson(['info', one]).bounds;
  assert.deepEqual(high.map((value, axis) => Math.round(value - low[axis])), [6, 2, 3]);
});

test('the flat style has one normal to a facet, vertex colours and no textures', async () => {
  const { path } = makeRock('rock.glb', '--style', 'flat');
  await assertValidGlb(path);
  const { json } = readGlb(path);
  assert.equal(json.images, undefined);
  assert.deepEqual(Object.keys(json.meshes[0].primitives[0].attributes).sort(), ['COLOR_0', 'NORMAL', 'POSITION']);
  const normals = numbersOf(path, 'NORMAL', Float32Array);
  assert.equal(normals.length, 200 * 9);
  assert.ok(normals.every((value, i) => value === normals[i - (i % 9) + (i % 3)]));
});

test('the stone takes its colour from --colors or from a texture set', () => {
  assert.ok(hueOf('--colors', '#c03020')[0] > 0.5);
  const set = join(temporaryFolder(), 'stone');
  mkdirSync(set);
  writeFileSync(join(set, 'stone_color.png'), encodePng(64, 64, () => [30, 40, 200, 255]));
  assert.ok(hueOf('--texture-set', set)[2] > 0.5);
});

test('--mask-maps writes a map beside the rock', () => {
  const { folder, report } = makeRock('rock.glb', '--mask-maps', '--texture', '64');
  assert.deepEqual(report.files, ['rock.glb', 'rock_masks.png']);
  assert.equal(readFileSync(join(folder, 'rock_masks.png')).readUInt32BE(16), 64);
});

test('the rocks of an atlas name the same maps, and each has a part of them to itself', () => {
  const { path, report } = makeRock('pack/', '--atlas', '--count', '3', '--size', '1,3', '--texture', '256');
  const maps = report.rocks[0].atlas;
  assert.deepEqual(visibleFiles(path).filter((name) => name.endsWith('.jpg')), maps);
  const tiles = report.rocks.map(({ files: [name] }) => {
    assert.deepEqual(readGlb(join(path, name)).json.images.map((image) => image.uri), maps);
    const uvs = numbersOf(join(path, name), 'TEXCOORD_0', Float32Array);
    return [0, 1].map((axis) => uvs.filter((_, i) => i % 2 === axis).sort());
  });
  const areApart = (a, b) => [0, 1].some((axis) => a[axis].at(-1) < b[axis][0] || b[axis].at(-1) < a[axis][0]);
  assert.ok(tiles.every((tile, i) => areApart(tile, tiles[(i + 1) % 3])));
  quarry(['convert', join(path, 'boulder_1.glb'), '-o', join(path, 'opened.obj')]);
});

test('an atlas in one GLB has one material', async () => {
  const { path } = makeRock('kit.glb', '--atlas', '--count', '3', '--texture', '256');
  await assertValidGlb(path);
  const { materials, images, scenes } = readGlb(path).json;
  assert.deepEqual([materials.length, images.length, scenes[0].nodes.length], [1, 3, 3]);
});

test('an atlas too small for its pack is refused with a size that would do', () => {
  const folder = temporaryFolder();
  quarryFails(['rock', '--atlas', '--count', '40', '--texture', '128', '-o', `${folder}/`], 2, /--texture 512 or more/);
  assert.deepEqual(visibleFiles(folder), []);
});

test('UnityGLTF gets screen coverage as a height, where plain glTF has an area', () => {
  const [areas, heights] = ['gltf', 'unitygltf'].map(
    (engine) => readGlb(makeRock('rock.glb', '--engine', engine, '--texture', '64').path).json.nodes[0].extras.MSFT_screencoverage,
  );
  assert.ok(heights[0] > 0 && heights.every((height, i) => Math.abs(height ** 2 - areas[i]) < 1e-5));
});
