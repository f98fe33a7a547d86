// glTF in, glTF out: `convert` and `clean` keep the document.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { quarry, quarryJson, ROOT, temporaryFolder } from '../support/command.mjs';
import { assertValidGlb, floatRows, imageBytes, readGlb } from '../support/gltf.mjs';
import { ellipsoid, GltfMaker, joinShapes } from '../support/gltf_maker.mjs';
import { noisePng } from '../support/png.mjs';
import { countOpenEdges, farthestFrom, posedTriangles } from '../support/posing.mjs';

const HOLE = { skip: (ring, segment) => ring === 8 && segment === 2 };
const SHADED = { NORMAL: (vertex) => vertex.normal, TEXCOORD_0: (vertex) => vertex.uv };
const STILL = [0, 0, 0, 1];
const QUARTER_TURN = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
const TIMES = [0, 0.4, 0.95];

/** Saves the document, runs the command on it, and checks that the result is valid. */
async function runOn(maker, command, ...flags) {
  const folder = temporaryFolder();
  const [input, output] = [maker.save(join(folder, 'in.glb')), join(folder, 'out.glb')];
  const { stdout, stderr } = quarry([command, input, '-o', output, '--json', ...flags]);
  await assertValidGlb(output);
  return { input, output, stderr, report: JSON.parse(stdout), ...readGlb(output) };
}

/** A holed ball whose document uses much of what glTF has besides triangles. */
function richDocument() {
  const maker = new GltfMaker();
  const sampler = maker.add('samplers', { magFilter: 9728, wrapS: 33071, wrapT: 33648 });
  const index = maker.texture(noisePng(8, 1), 'image/png', { sampler });
  const moved = { KHR_texture_transform: { offset: [0.25, 0], scale: [2, 4], rotation: 0.5 } };
  const material = maker.add('materials', {
    name: 'lacquer',
    pbrMetallicRoughness: { baseColorTexture: { index, extensions: moved } },
    normalTexture: { index, scale: 0.3, extensions: moved },
    occlusionTexture: { index, strength: 0.6, texCoord: 1 },
    extensions: { KHR_materials_clearcoat: { clearcoatFactor: 0.8, clearcoatTexture: { index } } },
  });
  const attributes = {
    ...SHADED,
    TANGENT: ({ uv }) => [Math.cos(2 * Math.PI * uv[0]), 0, -Math.sin(2 * Math.PI * uv[0]), 1],
    TEXCOORD_1: ({ uv }) => [uv[0] / 2, 1 - uv[1]],
  };
  const mesh = maker.mesh(ellipsoid([1, 1, 1], HOLE), { attributes, material });
  const unlit = maker.add('materials', { extensions: { KHR_materials_unlit: {} } });
  const spare = maker.add('nodes', {
    name: 'Spare',
    mesh: maker.mesh(ellipsoid([0.5, 0.5, 0.5]), { material: unlit }),
    extensions: { KHR_node_visibility: { visible: false } },
  });
  const extras = { owner: 7 };
  maker.addRoot({ name: 'Ball', mesh, children: [spare], scale: [-2, 1, 0.1234567890123], extras });
  maker.json.asset.copyright = '© A. Sculptor';
  maker.json.extensionsUsed = [
    'KHR_materials_clearcoat',
    'KHR_materials_unlit',
    'KHR_node_visibility',
    'KHR_texture_transform',
  ];
  return maker;
}

for (const command of ['convert', 'clean']) {
  test(`${command} keeps nodes, samplers, materials, extensions and the copyright`, async () => {
    const maker = richDocument();
    const result = await runOn(maker, command);
    for (const list of ['nodes', 'scenes', 'samplers', 'textures', 'materials']) {
      assert.deepEqual(result.json[list].slice(0, maker.json[list].length), maker.json[list]);
    }
    assert.deepEqual(result.json.extensionsUsed.sort(), maker.json.extensionsUsed);
    assert.equal(result.json.asset.copyright, '© A. Sculptor');
    assert.deepEqual(imageBytes(result, 0), noisePng(8, 1));
    assert.equal(quarryJson(['info', result.output]).closed, command === 'clean');
    assert.ok(quarryJson(['info', result.output]).volume > 0);

    // Both sets of UVs are still the file's own, with no transform baked in.
    const { attributes } = result.json.meshes[0].primitives[0];
    const [first, second] = [0, 1].map((set) => floatRows(result, attributes[`TEXCOORD_${set}`]));
    const isOld = ([u, v], i) => Math.hypot(u / 2 - second[i][0], 1 - v - second[i][1]) < 1e-5;
    assert.ok(first.filter(isOld).length >= 280);
  });
}

test('a format that holds less says so, also under -q', () => {
  const cwd = temporaryFolder();
  richDocument().save(join(cwd, 'rich.glb'));
  limb().save(join(cwd, 'limb.glb'));
  const said = (...words) => quarry([...words, '-q'], { cwd }).stderr;
  const obj = said('convert', 'rich.glb', '-o', 'a.obj');
  for (const lost of ['samplers', 'unlit', 'visibility', 'second set of UVs']) {
    assert.ok(obj.includes(lost), lost);
  }
  assert.match(readFileSync(join(cwd, 'a.mtl'), 'utf8'), /^Pc 0.8$/m);
  assert.doesNotMatch(readFileSync(join(cwd, 'a.mtl'), 'utf8').split('newmtl')[2], /Pm 1/);
  assert.match(said('convert', 'rich.glb', '-o', 'a.ply'), /PLY holds only a material's colour map/);
  assert.match(said('clean', 'limb.glb', '-o', 'a.stl'), /skin.*animations|animations.*skin/);
  assert.match(said('shatter', 'rich.glb', '--pieces', '2', '-o', 'p.glb'), /visibility/);
  assert.equal(said('convert', 'rich.glb', '-o', 'a.glb'), '');
});

const translation = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1];

/** Two joints, of which the upper one turns. At rest it is bent already. */
function addSkeleton(maker) {
  const rest = [0, 0, Math.sin(0.1), Math.cos(0.1)];
  const elbow = maker.add('nodes', { name: 'Elbow', translation: [0, 1, 0], rotation: rest });
  const root = maker.addRoot({ name: 'Root', translation: [0, -1, 0], children: [elbow] });
  const inverseBindMatrices = maker.accessor([translation(1), translation(0)]);
  maker.animate(elbow, 'rotation', [rest, QUARTER_TURN]);
  return maker.add('skins', { joints: [root, elbow], inverseBindMatrices });
}

/** `bendAt` gives a vertex's share of the upper joint. */
function skinning(bendAt) {
  return {
    JOINTS_0: (vertex) => (bendAt(vertex) === 1 ? [1, 0, 0, 0] : [0, +(bendAt(vertex) > 0), 0, 0]),
    WEIGHTS_0: (vertex) =>
      bendAt(vertex) === 1 ? [1, 0, 0, 0] : [1 - bendAt(vertex), bendAt(vertex), 0, 0],
  };
}

const smoothBend = ({ position }) => Math.min(Math.max(0.5 + position[1], 0), 1);

/** A skinned, morphing, textured limb with a hole and an inner wall. */
function limb() {
  const maker = new GltfMaker();
  const skin = addSkeleton(maker);
  const baseColorTexture = { index: maker.texture(noisePng(8, 1), 'image/png') };
  const material = maker.add('materials', {
    pbrMetallicRoughness: { baseColorTexture },
    extensions: { KHR_materials_unlit: {} },
  });
  maker.json.extensionsUsed = ['KHR_materials_unlit'];
  const shape = joinShapes(ellipsoid([0.4, 1, 0.4], HOLE), ellipsoid([0.39, 0.99, 0.39]));
  const mesh = maker.mesh(shape, {
    attributes: { ...SHADED, ...skinning(smoothBend) },
    targets: [{ POSITION: ({ position: [x, y] }) => [0.5 * x, 0, 0.3 * y] }],
    material,
  });
  maker.json.meshes[mesh].weights = [0.25];
  maker.animate(maker.addRoot({ name: 'Limb', mesh, skin }), 'weights', [[0.25], [1]]);
  return maker;
}

async function assertPosesAlike({ input, output }, slack) {
  for (const seconds of TIMES) {
    const before = await posedTriangles(input, seconds);
    const after = await posedTriangles(output, seconds);
    const distance = farthestFrom(before, after);
    assert.ok(distance <= slack, `${distance} off at ${seconds} s`);
    assert.equal(countOpenEdges(after), 0);
  }
}

test('convert leaves a rig posing exactly as it did', async () => {
  const { input, output } = await runOn(limb(), 'convert');
  for (const seconds of TIMES) {
    assert.deepEqual(await posedTriangles(output, seconds), await posedTriangles(input, seconds));
  }
  assert.ok(farthestFrom(await posedTriangles(input, 0), await posedTriangles(input, 0.95)) > 0.5);
});

test("in every pose a cleaned rig is closed, and lies on the original's surface", async () => {
  const patched = await runOn(limb(), 'clean');
  assert.ok(patched.report.inner_triangles > 400);
  await assertPosesAlike(patched, 0.02);
  await assertPosesAlike(await runOn(limb(), 'clean', '--triangles', '300'), 0.06);

  const rebuilt = await runOn(limb(), 'clean', '--remesh', '--depth', '5');
  await assertPosesAlike(rebuilt, 0.06);
  assert.equal(rebuilt.json.materials.length, 1);
  assert.ok(rebuilt.json.materials[0].extensions.KHR_materials_unlit);
});

test('a part that hides in another is kept if it animates apart, and removed if not', async () => {
  const outer = ellipsoid([1, 1, 1], { tag: 0 });
  const inner = ellipsoid([0.3, 0.3, 0.3], { centre: [0, 0.4, 0], tag: 1 });
  const asNodes = (moves) => {
    const maker = new GltfMaker();
    maker.addRoot({ name: 'Case', mesh: maker.mesh(outer) });
    const node = maker.addRoot({ name: 'Cuckoo', mesh: maker.mesh(inner) });
    if (moves) maker.animate(node, 'rotation', [STILL, QUARTER_TURN]);
    return maker;
  };
  const asOneSkin = (bendAt) => {
    const maker = new GltfMaker();
    const mesh = maker.mesh(joinShapes(outer, inner), { attributes: skinning(bendAt) });
    maker.addRoot({ mesh, skin: addSkeleton(maker) });
    return maker;
  };
  const count = outer.triangles.length;
  for (const maker of [asNodes(true), asOneSkin((vertex) => vertex.tag)]) {
    const result = await runOn(maker, 'clean');
    assert.equal(result.report.triangles_after, 2 * count);
    await assertPosesAlike(result, 1e-6);
  }
  assert.equal((await runOn(asOneSkin(() => 1), 'clean')).report.triangles_after, count);
  const still = await runOn(asNodes(false), 'clean');
  assert.equal(still.report.triangles_after, count);
  assert.deepEqual(still.json.nodes, [{ name: 'Case', mesh: 0 }, { name: 'Cuckoo' }]);
});

test('named nodes that make one solid stay named, and their seam stays shut', async () => {
  const maker = new GltfMaker();
  const half = (skip) => ellipsoid([1, 1, 1], { skip });
  const top = half((ring) => ring < 8);
  top.vertices.forEach((vertex) => (vertex.position[1] -= 0.5));
  const lid = maker.add('nodes', { name: 'Lid', mesh: maker.mesh(top), translation: [0, 0.5, 0] });
  maker.addRoot({ name: 'Group', children: [lid], translation: [0, 0.001, 0] });
  maker.addRoot({ name: 'Bowl', mesh: maker.mesh(half((ring) => ring >= 8)) });
  const bolt = maker.mesh(ellipsoid([0.5, 0.5, 0.5]));
  [3, 5].forEach((x) => maker.addRoot({ name: 'Bolt', mesh: bolt, translation: [x, 0, 0] }));

  const { json, output } = await runOn(maker, 'clean');
  const shown = json.nodes.filter((node) => 'mesh' in node);
  assert.deepEqual(shown.map((node) => node.name).sort(), ['Bolt', 'Bolt', 'Bowl', 'Lid']);
  assert.equal(json.meshes.length, 3);
  assert.equal(countOpenEdges(await posedTriangles(output)), 0);
  assert.equal(quarryJson(['info', output]).bounds[1][1].toFixed(3), '1.001');
});

test('compression is undone, and the rest stays', async () => {
  const cwd = temporaryFolder();
  for (const name of ['draco.gltf', 'meshopt.glb']) {
    const input = join(ROOT, 'fuzz/corpus/gltf', name);
    quarry(['convert', input, '-o', 'plain.glb'], { cwd });
    await assertValidGlb(join(cwd, 'plain.glb'));
    assert.equal(readGlb(join(cwd, 'plain.glb')).json.extensionsRequired, undefined);
    const [before, after] = [input, 'plain.glb'].map((path) => quarryJson(['info', path], { cwd }));
    for (const key of ['triangles', 'area', 'bounds', 'normals', 'material_names']) {
      assert.deepEqual(after[key], before[key]);
    }
  }
});

test('a folder run notices a change in a texture that only an extension uses', () => {
  const cwd = temporaryFolder();
  const maker = new GltfMaker();
  const index = maker.add('textures', { source: maker.add('images', { uri: 'coat.png' }) });
  const extensions = { KHR_materials_clearcoat: { clearcoatTexture: { index } } };
  const material = maker.add('materials', { extensions });
  maker.addRoot({ mesh: maker.mesh(ellipsoid([1, 1, 1]), { attributes: SHADED, material }) });
  mkdirSync(join(cwd, 'in'));
  maker.save(join(cwd, 'in/ball.glb'));
  const outcomes = [1, 1, 2].map((seed) => {
    writeFileSync(join(cwd, 'in/coat.png'), noisePng(4, seed));
    return quarryJson(['clean', 'in', '-o', 'out/'], { cwd }).files[0].outcome;
  });
  assert.deepEqual(outcomes, ['cleaned', 'skipped', 'cleaned']);
});
