// Points and lines keep their attributes and materials in the outputs that can hold them.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { quarry, temporaryFolder } from '../support/command.mjs';
import { assertValidGlb, floatRows, imageBytes, readGlb } from '../support/gltf.mjs';
import { ellipsoid, GltfMaker } from '../support/gltf_maker.mjs';
import { readPly } from '../support/ply.mjs';
import { decodePicture, encodePng } from '../support/png.mjs';

const cwd = temporaryFolder();
const path = (name) => join(cwd, name);
const said = (words) => quarry([...words.split(' '), '-q'], { cwd }).stderr;
const run = (words) => assert.equal(said(words), '', words);
const PICTURE = encodePng(2, 1, (x) => [200 * x, 100, 40, 255]);
const ENDS = [
  [2, 0, 0],
  [3, 0, 0],
];
const UVS = [
  [0.25, 0.5],
  [0.75, 0.5],
];

async function readLines(name) {
  await assertValidGlb(path(name));
  const glb = readGlb(path(name));
  const { mesh } = glb.json.nodes.find((node) => node.name === 'lines');
  const [{ attributes, material, mode }] = glb.json.meshes[mesh].primitives;
  const rows = (key) => floatRows(glb, attributes[key]).map((row) => row.map((x) => x + 0));
  return { glb, attributes, rows, mode, material: glb.json.materials?.[material] };
}

function assertWire({ glb, attributes, rows, material }) {
  assert.deepEqual([rows('POSITION'), rows('TEXCOORD_0')], [ENDS, UVS]);
  assert.deepEqual([material.name, material.emissiveFactor], ['wire', [0, 0.5, 0]]);
  assert.equal(attributes.COLOR_0, undefined);
  const { source } = glb.json.textures[material.pbrMetallicRoughness.baseColorTexture.index];
  assert.deepEqual(decodePicture(imageBytes(glb, source)), decodePicture(PICTURE));
}

test("a glTF's lines keep their normals, UVs, custom attributes and material", async () => {
  const maker = new GltfMaker();
  const surface = { attributes: { TEXCOORD_0: ({ uv }) => uv } };
  maker.addRoot({ mesh: maker.mesh(ellipsoid([1, 1, 1]), surface) });
  const attributes = {
    POSITION: maker.accessor(ENDS.map(([x]) => [-x, 0, 0])),
    NORMAL: maker.accessor(ENDS.map(() => [0, 0, 1])),
    TEXCOORD_0: maker.accessor(UVS),
    _WIDTHS: maker.accessor(UVS),
  };
  const material = maker.add('materials', {
    name: 'wire',
    emissiveFactor: [0, 0.5, 0],
    pbrMetallicRoughness: { baseColorTexture: { index: maker.texture(PICTURE, 'image/png') } },
  });
  const mesh = maker.add('meshes', { primitives: [{ attributes, material, mode: 1 }] });
  maker.addRoot({ mesh, rotation: [0, 1, 0, 0] });
  maker.save(path('a.glb'));

  run('shatter a.glb --pieces 2 -o b.glb');
  const lines = await readLines('b.glb');
  assertWire(lines);
  assert.deepEqual([lines.rows('NORMAL')[0], lines.rows('_WIDTHS')], [[0, 0, -1], UVS]);
  assert.equal(lines.glb.json.meshes[0].primitives[0].attributes._WIDTHS, undefined);

  said('convert a.glb -o b.ply');
  const { vertex, edge } = readPly(path('b.ply'));
  const { x, nz, s, _WIDTHS_0: width } = vertex[edge[0].vertex2];
  assert.deepEqual([x, nz, s, width], [3, -1, 0.75, 0.75]);

  assert.match(said('convert a.glb -o b.obj'), /without the normals of the input's points/);
  for (const command of ['convert', 'clean --remesh --depth 4']) {
    said(`${command} b.obj -o c.glb`);
    assertWire(await readLines('c.glb'));
  }
});

test("an OBJ's lines take their own object's material", async () => {
  writeFileSync(path('d.mtl'), 'newmtl red\nKd 0.5 0 0\n');
  const start = 'mtllib d.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n';
  writeFileSync(path('d.obj'), `${start}usemtl red\nf 1 2 3\nl 1 2\no wire\nl 2 3\n`);
  run('convert d.obj -o e.obj');
  assert.match(readFileSync(path('e.obj'), 'utf8'), /\nl 5 6\nusemtl red\nl 4 5\n$/);
  run('convert e.obj -o e.glb');
  const { json } = (await readLines('e.glb')).glb;
  const names = json.meshes.at(-1).primitives.map(({ material }) => json.materials[material]?.name);
  assert.deepEqual(names, [undefined, 'red']);
});

test('points that are compressed with Draco are unpacked', async () => {
  const version = [2, 3];
  const sequentialCloud = [0, 0, 0, 0];
  const count = [2, 0, 0, 0];
  const rawPositions = [1, 1, 0, 9, 3, 0, 0, 0];
  const stream = Buffer.concat([
    Buffer.from('DRACO'),
    Buffer.from([...version, ...sequentialCloud, ...count, ...rawPositions]),
    Buffer.from(new Float32Array(ENDS.flat()).buffer),
  ]);
  const maker = new GltfMaker();
  maker.addRoot({ mesh: maker.mesh(ellipsoid([1, 1, 1])) });
  const draco = { bufferView: maker.view(stream), attributes: { POSITION: 0 } };
  const POSITION = maker.add('accessors', { type: 'VEC3', componentType: 5126, count: 2 });
  const extensions = { KHR_draco_mesh_compression: draco };
  const primitives = [{ attributes: { POSITION }, mode: 0, extensions }];
  maker.addRoot({ name: 'lines', mesh: maker.add('meshes', { primitives }) });
  maker.save(path('f.glb'));
  run('convert f.glb -o g.obj');
  for (const input of ['f.glb', 'g.obj']) {
    run(`convert ${input} -o g.glb`);
    const { rows, mode } = await readLines('g.glb');
    assert.deepEqual([rows('POSITION'), mode], [ENDS, 0]);
  }
});

test('lines keep their tangents, cavities and maps beside faces that have none', async () => {
  const maker = new GltfMaker();
  maker.addRoot({ mesh: maker.mesh(ellipsoid([1, 1, 1])) });
  const plain = {
    POSITION: maker.accessor(ENDS.map(([x]) => [-x, 0, 0])),
    NORMAL: maker.accessor(ENDS.map(() => [0, 0, 1])),
    TEXCOORD_0: maker.accessor(UVS),
  };
  const TANGENT = maker.accessor(ENDS.map(() => [1, 0, 0, 1]));
  const attributes = { ...plain, TANGENT, _CAVITY: maker.accessor([[0.25], [0.5]]) };
  const material = maker.add('materials', {
    name: 'wire',
    emissiveFactor: [0, 0.5, 0],
    pbrMetallicRoughness: { baseColorTexture: { index: maker.texture(PICTURE, 'image/png') } },
  });
  const primitives = [{ attributes, material, mode: 1 }];
  maker.addRoot({ mesh: maker.add('meshes', { primitives }), scale: [-1, 1, 1] });
  maker.save(path('h.glb'));
  run('shatter h.glb --pieces 2 -o i.glb');
  const lines = await readLines('i.glb');
  assertWire(lines);
  assert.deepEqual(lines.rows('TANGENT')[0], [-1, 0, 0, -1]);
  assert.deepEqual(lines.rows('_CAVITY'), [[0.25], [0.5]]);
  said('convert h.glb -o i.obj');
  for (const command of ['convert', 'clean', 'clean --remesh --depth 4']) {
    said(`${command} i.obj -o j.glb`);
    assertWire(await readLines('j.glb'));
  }

  primitives.push({ attributes: plain, material, mode: 1 });
  maker.save(path('h.glb'));
  run('shatter h.glb --pieces 2 -o i.glb');
  const { json } = (await readLines('i.glb')).glb;
  const found = json.meshes.at(-1).primitives.map((each) => 'TANGENT' in each.attributes);
  assert.deepEqual(found, [false, true]);
});

test("each end of an OBJ's lines keeps its own UV, also at a vertex of a face", async () => {
  const uvs = [1, 2, 3, 4].map((u) => `vt ${u / 8} 0.5\n`).join('');
  const text = `v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1/1 2/2\nl 2/3 3/4\n${uvs}f 1/1 2/2 3/3\n`;
  writeFileSync(path('k.obj'), text);
  const expected = [1, 2, 3, 4].map((u) => u / 8);
  run('convert k.obj -o k.glb');
  const { rows } = await readLines('k.glb');
  assert.deepEqual(
    rows('TEXCOORD_0').map(([u]) => u),
    expected,
  );
  run('convert k.obj -o k.ply');
  const { vertex, edge } = readPly(path('k.ply'));
  const ends = edge.flatMap(({ vertex1, vertex2 }) => [vertex1, vertex2]);
  assert.deepEqual([ends, ends.map((end) => vertex[end].s)], [[0, 1, 3, 4], expected]);
});
