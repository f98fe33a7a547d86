// Matrices, unknown extensions and rarer material values reach the outputs that can hold them.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { quarry, temporaryFolder } from '../support/command.mjs';
import { assertValidGlb, floatRows, imageBytes, readGlb } from '../support/gltf.mjs';
import { ellipsoid, GltfMaker } from '../support/gltf_maker.mjs';
import { decodePicture, encodePng } from '../support/png.mjs';

const cwd = temporaryFolder();
const path = (name) => join(cwd, name);
const said = (words) => quarry([...words.split(' '), '-q'], { cwd }).stderr;
const run = (words) => assert.equal(said(words), '', words);
const ball = (options) => ellipsoid([1, 1, 1], options);
const HOLE = { skip: (ring, segment) => ring === 8 && segment === 2 };
const TYPES = { 5121: Uint8Array, 5123: Uint16Array, 5126: Float32Array };

/** Where each number of a matrix lies, in numbers: columns begin at multiples of four bytes. */
function layoutOf({ type, componentType }) {
  const [side, size] = [Number(type[3]), TYPES[componentType].BYTES_PER_ELEMENT];
  const column = (4 * Math.ceil((side * size) / 4)) / size;
  const placeOf = (_, i) => Math.floor(i / side) * column + (i % side);
  return { places: Array.from({ length: side * side }, placeOf), stride: side * column };
}

function numbersOf({ json, binary }, view, Type) {
  const { byteOffset, byteLength } = json.bufferViews[view];
  return new Type(new Uint8Array(binary.subarray(byteOffset, byteOffset + byteLength)).buffer);
}

test('matrices of every size and padding pass through convert, clean and shatter', async () => {
  const kinds = ['MAT2', 'MAT3'].flatMap((type) =>
    Object.keys(TYPES).map((code) => ({ type, componentType: Number(code) })),
  );
  const nameOf = ({ type, componentType }) => `_${type}_${componentType}`;
  const maker = new GltfMaker();
  const shape = ball(HOLE);
  maker.addRoot({ mesh: maker.mesh(shape) });
  for (const kind of kinds) {
    const { places, stride } = layoutOf(kind);
    const values = new TYPES[kind.componentType](shape.vertices.length * stride);
    shape.vertices.forEach(({ position }, vertex) =>
      places.forEach(
        (place, i) => (values[vertex * stride + place] = i + (position[1] > 0 ? 100 : 1)),
      ),
    );
    const bufferView = maker.view(Buffer.from(values.buffer));
    maker.json.bufferViews[bufferView].byteStride = stride * values.BYTES_PER_ELEMENT;
    const accessor = maker.add('accessors', { ...kind, bufferView, count: shape.vertices.length });
    maker.json.meshes[0].primitives[0].attributes[nameOf(kind)] = accessor;
  }
  await assertValidGlb(maker.save(path('a.glb')));

  for (const command of ['convert', 'clean', 'shatter --pieces 2']) {
    run(`${command} a.glb -o b.glb`);
    await assertValidGlb(path('b.glb'));
    const glb = readGlb(path('b.glb'));
    const [{ mesh, translation = [0, 0, 0] }] = glb.json.nodes;
    const [{ attributes }] = glb.json.meshes[mesh].primitives;
    const heights = floatRows(glb, attributes.POSITION).map(([, y]) => y + translation[1]);
    assert.ok(heights.some((y) => Math.abs(y) > 0.5));
    for (const kind of kinds) {
      const accessor = glb.json.accessors[attributes[nameOf(kind)]];
      assert.equal(accessor.type, kind.type);
      const { places, stride } = layoutOf(accessor);
      const values = numbersOf(glb, accessor.bufferView, TYPES[accessor.componentType]);
      heights.forEach((y, vertex) => {
        const errors = places.map(
          (place, i) => values[vertex * stride + place] - i - (y > 0 ? 100 : 1),
        );
        assert.ok(
          Math.abs(y) < 0.5 || errors.every((error) => Math.abs(error) < 1e-3),
          `${command}: ${errors}`,
        );
      });
    }
  }
});

test("an unchanged mesh's unknown extensions still name their data", async () => {
  const maker = new GltfMaker();
  maker.addRoot({ mesh: maker.mesh(ball()) });
  const [mesh] = maker.json.meshes;
  maker.accessor([[0]]);
  mesh.extensions = { ACME_merges: { lists: [maker.accessor([[1.5], [2.5]])] } };
  const outline = {
    indices: maker.accessor([[20], [21]], Uint16Array),
    bufferView: maker.view(Buffer.from('note')),
  };
  mesh.primitives[0].extensions = { ACME_outline: outline };
  maker.json.extensionsUsed = ['ACME_merges', 'ACME_outline'];
  maker.save(path('a.glb'));
  for (const command of ['convert', 'clean']) {
    run(`${command} a.glb -o b.glb`);
    await assertValidGlb(path('b.glb'));
    const glb = readGlb(path('b.glb'));
    const [{ extensions, primitives }] = glb.json.meshes;
    const { indices, bufferView } = primitives[0].extensions.ACME_outline;
    assert.deepEqual(floatRows(glb, extensions.ACME_merges.lists[0]), [[1.5], [2.5]]);
    assert.deepEqual(
      [...numbersOf(glb, glb.json.accessors[indices].bufferView, Uint16Array)],
      [20, 21],
    );
    assert.equal(String.fromCharCode(...numbersOf(glb, bufferView, Uint8Array)), 'note');
  }
  assert.match(
    said('clean a.glb --triangles 100 -o b.glb'),
    /changed mesh goes without its ACME_outline/,
  );
});

function saveBall(materialOf) {
  const maker = new GltfMaker();
  const index = maker.texture(
    encodePng(2, 2, () => [55, 55, 55, 255]),
    'image/png',
  );
  const material = maker.add('materials', materialOf(index));
  maker.addRoot({
    mesh: maker.mesh(ball(), { material, attributes: { TEXCOORD_0: ({ uv }) => uv } }),
  });
  maker.save(path('a.glb'));
}

test("pieces keep a material's unknown extension, unless it may name something by number", () => {
  const extensionsOf = (index) => ({
    ACME_wet: { depth: 0.5, dropTexture: { index } },
    ACME_lod: { ids: [3] },
  });
  saveBall((index) => ({ extensions: extensionsOf(index) }));
  assert.match(said('shatter a.glb --pieces 2 -o b.glb'), /^[^\n]*ACME_lod[^\n]*\n$/);
  const { materials, textures } = readGlb(path('b.glb')).json;
  assert.deepEqual(
    [materials[0].extensions, textures.length],
    [{ ACME_wet: extensionsOf(0).ACME_wet }, 1],
  );
});

test('glow, sheen, transmission, anisotropy and the strength of occlusion reach an MTL', () => {
  saveBall((index) => ({
    emissiveFactor: [1, 0.5, 0],
    occlusionTexture: { index, strength: 0.25 },
    extensions: {
      KHR_materials_emissive_strength: { emissiveStrength: 4 },
      KHR_materials_sheen: { sheenColorFactor: [0.5, 0.5, 0.5] },
      KHR_materials_transmission: { transmissionFactor: 0.75 },
      KHR_materials_anisotropy: { anisotropyStrength: 0.5, anisotropyRotation: Math.PI / 2 },
    },
  }));
  run('convert a.glb -o b.obj');
  const lines = readFileSync(path('b.mtl'), 'utf8').split('\n');
  for (const line of [
    'Ke 4 2 0',
    'Ps 0.5 0.5 0.5',
    'Tf 0.75 0.75 0.75',
    'aniso 0.5',
    'anisor 0.25',
  ])
    assert.ok(lines.includes(line), line);
  assert.equal(decodePicture(readFileSync(path('b_occlusion.png')))[0], 255 - 0.25 * 200);
});

test("an MTL's sheen, and its glow above 1, reach a GLB", async () => {
  writeFileSync(path('c.obj'), 'mtllib c.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl lamp\nf 1 2 3\n');
  writeFileSync(path('c.mtl'), 'newmtl lamp\nKe 4 2 0\nPs 0.5\nTf 1 1 1\n');
  run('convert c.obj -o c.glb');
  await assertValidGlb(path('c.glb'));
  const [{ emissiveFactor, extensions }] = readGlb(path('c.glb')).json.materials;
  assert.deepEqual(emissiveFactor, [1, 0.5, 0]);
  assert.deepEqual(extensions, {
    KHR_materials_emissive_strength: { emissiveStrength: 4 },
    KHR_materials_sheen: { sheenColorFactor: [0.5, 0.5, 0.5] },
  });
});

test("an MTL's glass and anisotropy reach a GLB, and its other numbers come back from it", async () => {
  const shape = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 0 1\nvt 1 0\nvn 0 0 1\n';
  const faces = ['glass', 'maya'].map((name) => `usemtl ${name}\nf 1/1/1 2/2/1 3/3/1\n`);
  writeFileSync(path('d.obj'), `mtllib d.mtl\n${shape}${faces.join('')}`);
  const maya = 'illum 4\nTf 1 1 1\nanisor 0.25\naniso 0.5';
  writeFileSync(path('d.mtl'), `newmtl glass\nTf 0.25 0.75 0.5\nillum 7\nnewmtl maya\n${maya}\n`);
  run('convert d.obj -o d.glb');
  await assertValidGlb(path('d.glb'));
  const glb = readGlb(path('d.glb'));
  const [glass, opaque] = glb.json.materials;
  assert.deepEqual(glass.extensions, { KHR_materials_transmission: { transmissionFactor: 0.75 } });
  assert.deepEqual(Object.keys(opaque.extensions), ['KHR_materials_anisotropy']);
  const { anisotropyStrength, anisotropyRotation } = opaque.extensions.KHR_materials_anisotropy;
  assert.ok(anisotropyStrength === 0.5 && Math.abs(anisotropyRotation - Math.PI / 2) < 1e-6);
  const [tangent] = floatRows(glb, glb.json.meshes[0].primitives[0].attributes.TANGENT);
  assert.equal(tangent[1], 1);

  run('convert d.glb -o e.obj');
  const lines = readFileSync(path('e.mtl'), 'utf8').split('\n');
  for (const line of ['Tf 0.25 0.75 0.5', ...maya.split('\n')])
    assert.ok(lines.includes(line), line);
});

test('the maps of a coat, a sheen and glass reach an MTL, and come back', () => {
  const picture = encodePng(1, 1, () => [200, 100, 40, 255]);
  const maker = new GltfMaker();
  const map = { index: maker.texture(picture, 'image/png') };
  const extensions = {
    KHR_materials_clearcoat: {
      clearcoatFactor: 0.5,
      clearcoatTexture: map,
      clearcoatRoughnessFactor: 0.25,
      clearcoatRoughnessTexture: map,
    },
    KHR_materials_sheen: { sheenColorFactor: [0.5, 0.5, 0.5], sheenColorTexture: map },
    KHR_materials_transmission: { transmissionFactor: 1, transmissionTexture: map },
  };
  const material = maker.add('materials', { extensions });
  maker.addRoot({
    mesh: maker.mesh(ball(), { material, attributes: { TEXCOORD_0: ({ uv }) => uv } }),
  });
  maker.save(path('a.glb'));
  run('convert a.glb -o f.obj');
  run('convert f.obj -o f.glb');
  const glb = readGlb(path('f.glb'));
  const found = Object.assign({}, ...Object.values(glb.json.materials[0].extensions));
  const valueOf = (name, channel) =>
    [found[`${name}Factor`]].flat()[0] *
    decodePicture(imageBytes(glb, glb.json.textures[found[`${name}Texture`].index].source))[
      channel
    ];
  assert.deepEqual(
    [
      valueOf('clearcoat', 0),
      valueOf('clearcoatRoughness', 1),
      valueOf('sheenColor', 2),
      valueOf('transmission', 0),
    ],
    [100, 25, 20, 200],
  );
});

test('pieces keep the cameras and lights of their scene, where they stood', async () => {
  const maker = new GltfMaker();
  const cameras = [{ type: 'perspective', perspective: { yfov: 0.5, znear: 0.25 } }];
  const lights = [{ type: 'point' }, { type: 'directional', intensity: 3 }];
  Object.assign(maker.json, { cameras, extensions: { KHR_lights_punctual: { lights } } });
  const children = [
    maker.add('nodes', {
      name: 'rig',
      camera: 0,
      translation: [1, 0, 0],
      extensions: { KHR_lights_punctual: { light: 1 } },
    }),
  ];
  maker.addRoot({ children, rotation: [0, 1, 0, 0], scale: [2, 2, 2], translation: [0, 5, 0] });
  maker.addRoot({ mesh: maker.mesh(ball()) });
  maker.save(path('a.glb'));
  run('shatter a.glb --pieces 2 -o b.glb');
  await assertValidGlb(path('b.glb'));
  const { json } = readGlb(path('b.glb'));
  const rig = json.nodes[json.scenes[0].nodes.at(-1)];
  assert.deepEqual(
    rig.matrix.map((value) => value + 0),
    [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, -2, 5, 0, 1],
  );
  assert.deepEqual([rig.name, json.cameras[rig.camera]], ['rig', cameras[0]]);
  assert.deepEqual(
    json.extensions.KHR_lights_punctual.lights[rig.extensions.KHR_lights_punctual.light],
    lights[1],
  );
  assert.match(said('clean a.glb --print 50 -o b.glb'), /without the input's cameras, lights/);
});

test('labels in a texture stay on a simplified surface, and are not blended on a new one', () => {
  const maker = new GltfMaker();
  const index = maker.texture(
    encodePng(2, 1, (x) => [x ? 9 : 3, 0, 0, 255]),
    'image/png',
  );
  const texture = { index, channels: [0] };
  maker.json.extensions = {
    EXT_structural_metadata: {
      propertyTextures: [{ class: 'side', properties: { name: texture } }],
    },
  };
  const extensions = {
    EXT_mesh_features: { featureIds: [{ featureCount: 2, texture }] },
    EXT_structural_metadata: { propertyTextures: [0] },
    ACME_mood: { name: 'calm' },
  };
  const attributes = { TEXCOORD_0: ({ position }) => [0.5 + 0.4 * position[0], 0.5] };
  maker.addRoot({ mesh: maker.mesh(ball(), { attributes, extensions }) });
  maker.save(path('a.glb'));
  for (const options of ['--triangles 200', '--remesh --depth 4']) {
    run(`clean a.glb ${options} -o b.glb`);
    const glb = readGlb(path('b.glb'));
    const [primitive] = glb.json.meshes[0].primitives;
    const {
      EXT_mesh_features: features,
      EXT_structural_metadata: metadata,
      ACME_mood: mood,
    } = primitive.extensions;
    assert.deepEqual(mood, { name: 'calm' });
    const positions = floatRows(glb, primitive.attributes.POSITION);
    const { properties } =
      glb.json.extensions.EXT_structural_metadata.propertyTextures[metadata.propertyTextures[0]];
    for (const map of [features.featureIds[0].texture, properties.name]) {
      const png = imageBytes(glb, glb.json.textures[map.index].source);
      const [width, height, pixels] = [
        png.readUInt32BE(16),
        png.readUInt32BE(20),
        decodePicture(png),
      ];
      floatRows(glb, primitive.attributes.TEXCOORD_0).forEach(([u, v], vertex) => {
        const label = pixels[4 * (Math.floor(v * height) * width + Math.floor(u * width))];
        const [x] = positions[vertex];
        assert.ok(Math.abs(x) < 0.1 ? [3, 9].includes(label) : label === (x > 0 ? 9 : 3), options);
      });
    }
  }
});

test("a camera's and a light's extensions reach the pieces, unless they hold numbers", async () => {
  const maker = new GltfMaker();
  const lens = { extensions: { EXT_lens: { aperture: 2.8 } } };
  const cameras = [{ type: 'perspective', perspective: { yfov: 0.5, znear: 0.25 }, ...lens }];
  const kept = { EXT_shadow: { kind: 'soft' } };
  const numbered = { EXT_cookie: { cookieTexture: { index: 0 } }, EXT_target: { node: 1 } };
  const lights = [{ type: 'point', extensions: { ...kept, ...numbered } }];
  Object.assign(maker.json, { cameras, extensions: { KHR_lights_punctual: { lights } } });
  maker.addRoot({ camera: 0, extensions: { KHR_lights_punctual: { light: 0 } } });
  maker.addRoot({ mesh: maker.mesh(ball()) });
  maker.save(path('a.glb'));
  assert.match(said('shatter a.glb --pieces 2 -o b.glb'), /EXT_cookie.*\n.*EXT_target/);
  await assertValidGlb(path('b.glb'));
  const { json } = readGlb(path('b.glb'));
  assert.deepEqual(json.cameras, cameras);
  assert.deepEqual(json.extensions.KHR_lights_punctual.lights[0].extensions, kept);
});

test('the extras of nodes and meshes stand beside the pieces, under their names', async () => {
  const maker = new GltfMaker();
  const mesh = maker.mesh(ball());
  Object.assign(maker.json.meshes[mesh], { name: 'clay', extras: { density: 1.5 } });
  maker.addRoot({ name: 'vase', mesh, extras: { health: 3, source: '/home/ada/vase.blend' } });
  maker.addRoot({ name: 'spawn', extras: [1, 2], translation: [0, 4, 0], scale: [-2, 3, 1] });
  maker.addRoot({ name: 'empty' });
  maker.save(path('a.glb'));
  run('shatter a.glb --pieces 2 -o b.glb');
  said('shatter b.glb --pieces 3 -o c.glb');
  for (const name of ['b.glb', 'c.glb']) {
    await assertValidGlb(path(name));
    const { json } = readGlb(path(name));
    const empties = json.scenes[0].nodes.map((i) => json.nodes[i]).filter((n) => !('mesh' in n));
    assert.deepEqual(
      empties.map((node) => [node.name, node.extras]),
      Object.entries({ vase: { health: 3 }, clay: { density: 1.5 }, spawn: [1, 2] }),
    );
    assert.deepEqual(
      empties[2].matrix.map((value) => value + 0),
      [-2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0, 0, 4, 0, 1],
    );
  }
  assert.match(said('convert a.glb -o b.obj'), /extras of nodes and meshes/);
});

test('pieces keep the extras of the asset, the scene and the file', () => {
  const maker = new GltfMaker();
  maker.addRoot({ mesh: maker.mesh(ball()) });
  const extrasOf = (json) => [json.asset.extras, json.scenes[0].extras, json.extras];
  maker.json.asset.extras = { author: 'Ada', units: 'mm' };
  maker.json.scenes[0].extras = { level: 3 };
  maker.json.extras = 'a note';
  maker.save(path('a.glb'));
  run('shatter a.glb --pieces 2 -o b.glb');
  assert.deepEqual(extrasOf(readGlb(path('b.glb')).json), extrasOf(maker.json));
  assert.match(said('convert a.glb -o b.obj'), /without the extras of the input's asset and scene/);
});

test('an MTL keeps any number of further maps, also under one key', () => {
  const picture = encodePng(1, 1, () => [200, 100, 40, 255]);
  writeFileSync(path('m.png'), picture);
  const keys = Array.from({ length: 20 }, (_, i) => `map_layer${i}`);
  keys.push('refl -type cube_top', 'refl -type cube_left');
  writeFileSync(path('m.mtl'), `newmtl m\n${keys.map((key) => `${key} m.png\n`).join('')}`);
  const shape = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n';
  writeFileSync(path('m.obj'), `mtllib m.mtl\n${shape}usemtl m\nf 1/1 2/1 3/1\n`);
  run('convert m.obj -o n.obj');
  assert.deepEqual(readFileSync(path('n.mtl'), 'utf8').match(/^.*(?= \S+\.png$)/gm), keys);
});
