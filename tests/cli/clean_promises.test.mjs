// What `quarry clean` makes of glass, of axes, and of a mesh that no method can mend.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { quarry, quarryFails, quarryJson, temporaryFolder } from '../support/command.mjs';
import { ellipsoid, GltfMaker, joinShapes } from '../support/gltf_maker.mjs';
import { encodePng } from '../support/png.mjs';

const WITH_UVS = { TEXCOORD_0: (vertex) => vertex.uv };

function plainPng(color) {
  return encodePng(4, 4, () => color);
}

function save(maker) {
  return maker.save(join(temporaryFolder(), 'in.glb'));
}

const COVERS = {
  'an opaque cover hides it': () => ({}),
  'blended glass shows it': () => ({
    alphaMode: 'BLEND',
    pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 0.2] },
  }),
  'smoked glass shows it': () => ({
    alphaMode: 'BLEND',
    pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 0.9] },
  }),
  'glass whose alpha is in a texture shows it': (maker) => ({
    alphaMode: 'BLEND',
    pbrMetallicRoughness: {
      baseColorTexture: { index: maker.texture(plainPng([255, 255, 255, 50]), 'image/png') },
    },
  }),
  'transmissive glass shows it': (maker) => {
    maker.json.extensionsUsed = ['KHR_materials_transmission'];
    return { extensions: { KHR_materials_transmission: { transmissionFactor: 1 } } };
  },
};

for (const [name, cover] of Object.entries(COVERS)) {
  test(`a ball inside another stays if it shows: ${name}`, () => {
    const maker = new GltfMaker();
    const material = maker.add('materials', cover(maker));
    maker.addRoot({ mesh: maker.mesh(ellipsoid([1, 1, 1]), { attributes: WITH_UVS, material }) });
    const inner = { material: maker.add('materials', {}) };
    maker.addRoot({ mesh: maker.mesh(ellipsoid([0.4, 0.4, 0.4]), inner) });
    const input = save(maker);
    const report = quarryJson(['clean', input, '-o', input.replace('in.glb', 'out.glb')]);
    assert.equal(report.parts, name.endsWith('shows it') ? 2 : 1);
  });
}

/** Returns the first report and the result, which a second cleaning must find nothing to do with. */
function cleanTwice(maker, ...flags) {
  const input = save(maker);
  const [once, twice] = ['once.glb', 'twice.glb'].map((name) => input.replace('in.glb', name));
  const report = quarryJson(['clean', input, '-o', once, ...flags]);
  const again = quarryJson(['clean', once, '-o', twice]);
  assert.ok(quarryJson(['info', once]).closed);
  assert.deepEqual([report.crossings, again.crossings, again.united_crossings], [0, 0, 0]);
  assert.equal(again.triangles_after, report.triangles_after);
  return report;
}

function inGlobe(...shapes) {
  const maker = new GltfMaker();
  const material = maker.add('materials', COVERS['blended glass shows it']());
  maker.addRoot({ mesh: maker.mesh(ellipsoid([1, 1, 1]), { material }) });
  const opaque = { material: maker.add('materials', {}) };
  for (const shape of shapes) maker.addRoot({ mesh: maker.mesh(shape, opaque) });
  return maker;
}

test('a flat label inside glass is thickened, and a speck outside it still goes', () => {
  const corner = (i) => ({ position: [(i % 2) - 0.5, (i >> 1) - 0.5, 0] });
  const label = { vertices: [0, 1, 2, 3].map(corner), triangles: [[0, 1, 3], [0, 3, 2]] };
  assert.equal(cleanTwice(inGlobe(label)).thickened_sheets, 1);
  const lump = (radius, centre) => ellipsoid([radius, radius, radius], { centre });
  const report = cleanTwice(inGlobe(lump(0.4), lump(0.01, [0, 0.7, 0]), lump(0.01, [1, 1, 1])));
  assert.deepEqual([report.parts, report.floaters], [3, 1]);
});

test('what reaches into glass stays whole and one with its holder, and the glass makes room', () => {
  const foot = ellipsoid([0.8, 0.4, 0.8], { centre: [0, -0.9, 0] });
  const figure = ellipsoid([0.2, 0.85, 0.2], { centre: [0.1, -0.5, 0] });
  const report = cleanTwice(inGlobe(foot, figure));
  assert.equal(report.parts, 2);
  assert.ok(report.lost_share < 0.001);
  assert.ok(cleanTwice(inGlobe(foot, figure), '--triangles', '900').triangles_after <= 900);
});

test('a union has no crossings once it is stored in a turned node, far from its origin', () => {
  // Nearly equal balls cross at small angles, which leaves the thinnest slivers.
  const ball = (_, i) => ellipsoid([1, 1 + 1e-6 * i, 1], { centre: [3e-6 * i, 300, 6e-7 * i * i] });
  const maker = new GltfMaker();
  const mesh = maker.mesh(joinShapes(...Array.from({ length: 5 }, ball)));
  const rotation = [0, Math.sin(0.4), 0, Math.cos(0.4)];
  maker.addRoot({ mesh, rotation, scale: [0.7, 0.7, 0.7], translation: [0, -210, 0] });
  assert.ok(cleanTwice(maker).united_crossings > 0);
});

test('a print stands on the axis that its format calls up, and a turn is told', () => {
  const maker = new GltfMaker();
  maker.addRoot({ mesh: maker.mesh(ellipsoid([1, 2, 4])) });
  const glb = save(maker);
  const [stl, print] = ['same.stl', 'print.stl'].map((name) => glb.replace('in.glb', name));
  quarry(['clean', glb, '-o', stl]);
  const width = () => Math.round(2 * quarryJson(['info', print]).bounds[1][0]);
  assert.doesNotMatch(quarry(['clean', stl, '-o', print, '--print', '40']).stderr, /turned/);
  assert.equal(width(), 10);
  assert.match(quarry(['clean', glb, '-o', print, '--print', '40']).stderr, /turned/);
  assert.equal(width(), 20);
});

test('if no method passes, the best is written and the place named, but nothing is printed', () => {
  // Fins that are too close for the grid, which fills the gaps between them.
  const fin = (_, i) => ellipsoid([1, 0.01, 1], { centre: [0, 0.17 * i, 0] });
  const maker = new GltfMaker();
  maker.addRoot({ mesh: maker.mesh(joinShapes(...Array.from({ length: 12 }, fin))) });
  const input = save(maker);
  const [best, print] = ['best.ply', 'print.stl'].map((name) => input.replace('in.glb', name));
  const coarse = ['--remesh', '--depth', '4'];
  quarryFails(['clean', input, '-o', best, ...coarse], 1, /no method passed.*as near \(.*best\.ply/s);
  assert.ok(quarryJson(['info', best]).closed);
  quarryFails(['clean', input, '-o', print, '--print', '50', ...coarse], 1, /fit to print/);
  assert.ok(!existsSync(print));
});

test('a statue is made of a heap that fails the check, with a warning that says what and where', () => {
  // Shards that cross too often to be united, and are too fine for the grid.
  const scatter = (seed) => 2 * ((Math.sin(seed) ** 2 * 43758.5453) % 1) - 1;
  const corner = (_, i) => ({
    position: [0.025, 1, 0.025].map(
      (reach, axis) =>
        reach * scatter(3 * Math.floor(i / 3) + axis) +
        (axis === 1 ? 0.09 : 0.035) * scatter(0.5 + 3 * i + axis),
    ),
  });
  const triangles = Array.from({ length: 1200 }, (_, i) => [3 * i, 3 * i + 1, 3 * i + 2]);
  const vertices = Array.from({ length: 3 * triangles.length }, corner);
  const maker = new GltfMaker();
  maker.addRoot({ mesh: maker.mesh({ vertices, triangles }) });
  const input = save(maker);
  const scene = input.replace('in.glb', 'scene.glb');
  const quick = ['--up', 'y', '--front', 'z', '--rigid', '--triangles', '6000', '--cracks', 'none'];
  const { stderr } = quarry(['statue', input, '-o', scene, ...quick]);
  assert.match(stderr, /warning: the mesh could not be cleaned fully: .+, as near \(/);
  assert.ok(quarryJson(['info', scene]).triangles > 0);
});
