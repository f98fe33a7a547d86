// A PLY's comments, fine colours and numbers of vertices stay right in every output.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { quarry, temporaryFolder } from '../support/command.mjs';
import { assertValidGlb, floatRows, readGlb } from '../support/gltf.mjs';
import { GltfMaker } from '../support/gltf_maker.mjs';
import { readPly, writePly } from '../support/ply.mjs';

const cwd = temporaryFolder();
const path = (name) => join(cwd, name);
const said = (words) => quarry([...words.split(' '), '-q'], { cwd }).stderr;
const run = (words) => assert.equal(said(words), '', words);
const linesOf = (name) => readFileSync(path(name), 'utf8').split('\n');
const linear = (value) => (value > 0.04045 ? ((value + 0.055) / 1.055) ** 2.4 : value / 12.92);
const XYZ = ['float x', 'float y', 'float z'];
const CORNERS = ['list uchar int vertex_indices'];
const POINTS = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const TRIANGLES = [
  [0, 2, 1],
  [0, 1, 3],
  [1, 2, 3],
  [0, 3, 2],
];
const faces = (first = 0) => TRIANGLES.map((corners) => [3, ...corners.map((i) => first + i)]);
const rgb = (type) => ['red', 'green', 'blue'].map((name) => `${type} ${name}`);
const positionOf = ({ x, y, z }) => [x, y, z];

function assertNear(found, expected, slack) {
  const isNear = expected.every((value, i) => Math.abs(found[i] - value) < slack);
  assert.ok(isNear, `${found} is not ${expected}`);
}

function lineColors(name) {
  const glb = readGlb(path(name));
  const { mesh } = glb.json.nodes.find((node) => node.name === 'lines');
  const { attributes } = glb.json.meshes[mesh].primitives[0];
  return floatRows(glb, attributes.COLOR_0);
}

test('numbers of vertices and faces name the same ones after convert and clean', () => {
  const points = [[9, 9, 9], [7, 7, 7], ...POINTS];
  writePly(path('a.ply'), [
    ['vertex', [...XYZ, 'float quality'], points.map((point, i) => [...point, i])],
    ['face', CORNERS, [[2, 2, 3], ...faces(2)]],
    ['range_grid', ['list uchar uchar vertex_indices'], [[1, 5], [0], [1, 1]]],
    [
      'mark',
      ['int vertex_id', 'int face_index', 'int vertex_flags'],
      [
        [3, 3, 3],
        [-1, -1, 4],
      ],
    ],
    ['edge', ['int vertex1', 'int vertex2', 'float crease'], [[2, 3, 0.5]]],
    ['edge', ['int vertex1', 'int vertex2', 'uchar seam'], [[4, 5, 8]]],
  ]);
  for (const command of ['convert', 'clean']) {
    run(`${command} a.ply -o b.ply`);
    const { vertex, face, range_grid: grid, mark, edge } = readPly(path('b.ply'));
    const named = (i) => [...positionOf(vertex[i]), vertex[i].quality];
    const old = (i) => [...points[i], i];
    assert.equal(vertex.length, 5);
    assert.deepEqual(
      grid.map((cell) => cell.vertex_indices.map(named)),
      [[old(5)], [], [old(1)]],
    );
    assert.deepEqual([named(mark[0].vertex_id), mark[0].vertex_flags], [old(3), 3]);
    assert.deepEqual(
      face[mark[0].face_index].vertex_indices.map((i) => vertex[i].quality).sort(),
      [3, 4, 5],
    );
    assert.deepEqual(mark[1], { vertex_id: -1, face_index: -1, vertex_flags: 4 });
    assert.deepEqual(
      edge.map((one) => [named(one.vertex1), named(one.vertex2), one.crease ?? one.seam]),
      [
        [old(2), old(3), 0.5],
        [old(4), old(5), 8],
      ],
    );
  }
  assert.match(said('convert a.ply -o b.glb'), /without some of the input's data/);
});

test('the number of a face that is divided becomes -1, with a warning', () => {
  writePly(path('a.ply'), [
    [
      'vertex',
      XYZ,
      [
        [0, 0, 0],
        [1, 0, 0],
        [1, 1, 0],
        [0, 1, 0],
        [0, 0, 1],
      ],
    ],
    [
      'face',
      CORNERS,
      [
        [4, 0, 1, 2, 3],
        [3, 0, 4, 1],
      ],
    ],
    ['patch', ['list uchar int faces'], [[2, 0, 1]]],
  ]);
  assert.match(said('convert a.ply -o b.ply'), /1 numbers .* become -1/);
  assert.deepEqual(readPly(path('b.ply')).patch, [{ faces: [-1, 2] }]);
});

test('comments reach a PLY, an OBJ and a GLB, and are missed in an STL', () => {
  const comments = ['comment units: mm', 'obj_info num_cols 2'];
  writePly(
    path('a.ply'),
    [
      ['vertex', XYZ, POINTS],
      ['face', CORNERS, faces()],
    ],
    [...comments, 'comment source: /home/ada/scan.obj', 'obj_info scan D:/ada/1.e57'],
  );
  run('clean a.ply -o b.ply');
  run('convert b.ply -o c.ply');
  assert.deepEqual(readPly(path('c.ply')).header.slice(2, 6), [
    'comment Written by Quarry',
    ...comments,
    'element vertex 4',
  ]);
  run('convert a.ply -o b.obj');
  assert.ok(linesOf('b.obj').includes('# units: mm'));
  run('convert a.ply -o b.glb');
  assert.deepEqual(readGlb(path('b.glb')).json.asset.extras.comments, ['units: mm', comments[1]]);
  assert.match(said('convert a.ply -o b.stl'), /without the input's comments/);
});

test('colours of 16 bits keep them in every format', async () => {
  const colorAt = ([x, y, z]) => [1000 + x, 30000 + 7 * y, 65000 + 90 * z];
  const unitColorAt = (point) => colorAt(point).map((value) => value / 65535);
  writePly(path('a.ply'), [
    ['vertex', [...XYZ, ...rgb('ushort')], POINTS.map((point) => [...point, ...colorAt(point)])],
    ['face', CORNERS, faces()],
  ]);
  run('clean a.ply -o b.ply');
  for (const one of readPly(path('b.ply')).vertex) {
    assert.deepEqual([one.red, one.green, one.blue], colorAt(positionOf(one)));
  }
  run('convert a.ply -o b.glb');
  await assertValidGlb(path('b.glb'));
  const glb = readGlb(path('b.glb'));
  floatRows(glb, glb.json.meshes[0].primitives[0].attributes.COLOR_0).forEach((color, i) =>
    assertNear(color, unitColorAt(POINTS[i]).map(linear), 1e-6),
  );

  run('convert b.glb -o c.ply');
  assert.equal(readPly(path('c.ply')).vertex[0].green, 117, 'other readers get bytes');
  run('convert c.ply -o c.obj');
  const rows = linesOf('c.obj').filter((line) => line.startsWith('v '));
  rows.forEach((row, i) => assertNear(row.split(' ').slice(4), unitColorAt(POINTS[i]), 1e-6));
  assert.equal(rows.length, 4);
});

test("the colours of a glTF's lines reach an OBJ, a PLY and pieces", async () => {
  const maker = new GltfMaker();
  const shape = { vertices: POINTS.map((position) => ({ position })), triangles: TRIANGLES };
  maker.addRoot({ mesh: maker.mesh(shape) });
  const attributes = {
    POSITION: maker.accessor([
      [2, 0, 0],
      [3, 0, 0],
    ]),
    COLOR_0: maker.accessor([
      [1, 1, 0],
      [0, 1, 1],
    ]),
  };
  const material = maker.add('materials', {
    pbrMetallicRoughness: { baseColorFactor: [1, 0, 1, 1] },
  });
  maker.addRoot({ mesh: maker.add('meshes', { primitives: [{ attributes, material, mode: 1 }] }) });
  maker.save(path('a.glb'));
  run('convert a.glb -o b.obj');
  assert.ok(['v 2 0 0 1 0 0', 'v 3 0 0 0 0 1'].every((line) => linesOf('b.obj').includes(line)));
  run('convert a.glb -o b.ply');
  for (const words of ['convert b.obj', 'convert b.ply', 'shatter a.glb --pieces 2']) {
    run(`${words} -o c.glb`);
    await assertValidGlb(path('c.glb'));
    assertNear(lineColors('c.glb').flat(), [1, 0, 0, 1, 0, 0, 1, 1], 1e-6);
  }
});

test("an OBJ's opening comments stay, but none that tells of the user or counts vertices", () => {
  const kept = ['# Units are cm, speeds m/s', '# offset 1200 3400', '# See https://example.org/a'];
  const dropped = [
    'made from /home/ada/scan.e57',
    'project "C:\\Users\\Ada\\scan.psx"',
    'input=~/scans/a.ply',
    'User: ada',
    'GPS 51.5 -0.1',
    '3 vertices, 1 faces',
    '####',
  ].map((text) => `# ${text}`);
  const shape = ['v 0 0 0', 'v 1 0 0', 'v 0 1 0', '# the faces', 'f 1 2 3', ''];
  writeFileSync(path('d.obj'), [...dropped, ...kept, ...shape].join('\n'));
  run('convert d.obj -o d.ply');
  run('convert d.ply -o d.glb');
  run('convert d.glb -o e.obj');
  const comments = linesOf('e.obj').filter((line) => line.startsWith('#'));
  assert.deepEqual(comments, ['# Written by Quarry', ...kept]);
});

test('numbers that may name vertices cost a warning once those are renumbered', () => {
  const save = (first) =>
    writePly(path('a.ply'), [
      ['vertex', XYZ, [...POINTS.slice(0, first), ...POINTS]],
      ['face', CORNERS, faces(first)],
      ['seam', ['list uchar int along', 'int year'], [[2, 1, 3, 1999]]],
    ]);
  save(0);
  run('clean a.ply -o b.ply');
  save(1);
  assert.match(said('convert a.ply -o b.ply'), /have new numbers.*: along\n/);
  assert.deepEqual(readPly(path('b.ply')).seam, [{ along: [1, 3], year: 1999 }]);
});
