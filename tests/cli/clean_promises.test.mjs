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
