// PrusaSlicer finds every result of `clean --print` manifold, with nothing to repair.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { quarry, temporaryFolder } from '../support/command.mjs';
import { ellipsoid, GltfMaker, joinShapes } from '../support/gltf_maker.mjs';

const REPAIRS = /open_edges|degenerate_facets|edges_fixed|facets_removed|facets_reversed|backwards_edges/;
const ball = (radius, options) => ellipsoid([radius, radius, radius], options);
const holes = { skip: (ring, segment) => ring % 5 === 3 && segment % 5 === 0 };

/** Parts every triangle from its neighbours, and makes it overlap them. */
function scraps({ vertices, triangles }) {
  const scrap = (corners, index) => {
    const points = corners.map((corner) => vertices[corner].position);
    const height = 1 + 0.01 * Math.sin(index * index);
    const middle = (axis) => (points[0][axis] + points[1][axis] + points[2][axis]) / 3;
    const grown = (point) => point.map((value, axis) => height * (1.3 * value - 0.3 * middle(axis)));
    return { vertices: points.map((p) => ({ position: grown(p) })), triangles: [[0, 1, 2]] };
  };
  return joinShapes(...triangles.map(scrap));
}

const SHAPES = {
  'leaky shell': joinShapes(ball(1, holes), ball(0.98)),
  'overlapping balls': joinShapes(...[0, 0.3, 1].map((x) => ball(1, { centre: [x, x * x, 0] }))),
  'balls that touch at a point': joinShapes(ball(1), ball(1, { centre: [0, 2, 0] })),
  'bowl of one wall': ball(1, { skip: (ring) => ring >= 8 }),
  scraps: scraps(ball(1)),
};

function check(input, ...flags) {
  const output = join(temporaryFolder(), 'print.stl');
  quarry(['clean', input, '-o', output, '--print', '80', ...flags]);
  const info = execFileSync('prusa-slicer', ['--info', output], { encoding: 'utf8' });
  assert.match(info, /manifold = yes/);
  assert.doesNotMatch(info, REPAIRS);
}

for (const [name, shape] of Object.entries(SHAPES)) {
  test(name, () => {
    const maker = new GltfMaker();
    maker.addRoot({ mesh: maker.mesh(shape) });
    const input = maker.save(join(temporaryFolder(), 'in.glb'));
    check(input);
    check(input, '--remesh', '--depth', '6');
    check(input, '--triangles', '400');
  });
}

const folder = process.env.QUARRY_MESHES;
for (const name of folder ? readdirSync(folder) : []) {
  if (/\.(glb|gltf|obj|off|ply|stl)$/i.test(name)) test(name, () => check(join(folder, name)));
}
