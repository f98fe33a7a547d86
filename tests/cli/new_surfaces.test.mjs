// A rebuilt or broken surface shows all that the old one did.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import test from 'node:test';
import { quarry, temporaryFolder } from '../support/command.mjs';
import { assertValidGlb, floatRows, imageBytes, readGlb } from '../support/gltf.mjs';
import { ellipsoid, GltfMaker } from '../support/gltf_maker.mjs';
import { decodePicture, encodePng } from '../support/png.mjs';

const VARIANTS = 'KHR_materials_variants';
const REBUILD = 'clean --remesh --depth 5';
const BALL = ellipsoid([1, 1, 1]);
const ATTRIBUTES = { NORMAL: ({ normal }) => normal, TEXCOORD_0: ({ uv }) => uv };

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));
const inFrame = (local, frame) =>
  [0, 1, 2].map((c) =>
    dot(
      local,
      frame.map((axis) => axis[c]),
    ),
  );
const flat = (maker, pixel) =>
  maker.texture(
    encodePng(2, 2, () => [...pixel, 255]),
    'image/png',
  );
/** Its green is the v at which it is read. */
const ramp = (maker) =>
  maker.texture(
    encodePng(4, 64, (x, y) => [0, 4 * y, 0, 255]),
    'image/png',
  );

/** The command must warn of nothing, and write a valid file. */
async function made(maker, words) {
  const cwd = temporaryFolder();
  maker.json.extensionsUsed = [...new Set(JSON.stringify(maker.json).match(/(KHR|EXT)_\w+/g))];
  maker.save(join(cwd, 'a.glb'));
  assert.equal(quarry([...words.split(' '), 'a.glb', '-o', 'b.glb', '-q'], { cwd }).stderr, '');
  await assertValidGlb(join(cwd, 'b.glb'), ['MESH_PRIMITIVE_GENERATED_TANGENT_SPACE']);
  return readGlb(join(cwd, 'b.glb'));
}

/** The primitives that nodes show, without the broken faces, and their vertices' attributes. */
function surfacesOf(glb) {
  const { nodes, meshes, materials, accessors } = glb.json;
  return nodes.flatMap(({ mesh, translation = [0, 0, 0] }) =>
    meshes[mesh].primitives
      .filter(({ material }) => materials[material].name !== 'inner')
      .map((primitive) => {
        const rows = Object.entries(primitive.attributes)
          .filter(([, index]) => accessors[index].componentType === 5126)
          .map(([name, index]) => [name, floatRows(glb, index)]);
        const { byteOffset, byteLength } =
          glb.json.bufferViews[accessors[primitive.indices].bufferView];
        const corners = Array.from({ length: byteLength / 2 }, (_, i) =>
          glb.binary.readUInt16LE(byteOffset + 2 * i),
        );
        const vertices = [...new Set(corners)].map((i) => {
          const vertex = Object.fromEntries(rows.map(([name, values]) => [name, values[i]]));
          return { ...vertex, place: vertex.POSITION.map((value, c) => value + translation[c]) };
        });
        return { ...primitive, look: materials[primitive.material], vertices };
      }),
  );
}

/** Gives a function from a vertex to its texel. */
function mapOf(glb, { index, texCoord = 0 }) {
  const pixels = decodePicture(imageBytes(glb, glb.json.textures[index].source));
  const side = Math.sqrt(pixels.length / 4);
  return (vertex) => {
    const [x, y] = vertex[`TEXCOORD_${texCoord}`].map((along) => Math.floor(along * side));
    return [...pixels.subarray(4 * (y * side + x)).subarray(0, 3)];
  };
}

function assertMostly(errors, limit, what) {
  const worst = errors.sort((a, b) => a - b)[Math.floor(0.95 * errors.length)];
  assert.ok(errors.length > 50 && worst < limit, `${what}: ${worst} among ${errors.length}`);
}

for (const isColored of [true, false]) {
  test(`normals and directions are turned into a new frame, ${isColored ? 'beside' : 'without'} a colour map`, async () => {
    const maker = new GltfMaker();
    const material = maker.add('materials', {
      pbrMetallicRoughness: isColored
        ? { baseColorTexture: { index: flat(maker, [9, 9, 9]) } }
        : {},
      extensions: {
        KHR_materials_clearcoat: {
          clearcoatFactor: 1,
          clearcoatNormalTexture: { index: flat(maker, [204, 51, 204]), scale: 0.5 },
        },
        KHR_materials_anisotropy: {
          anisotropyStrength: 1,
          anisotropyRotation: Math.PI / 6,
          anisotropyTexture: isColored ? { index: flat(maker, [128, 255, 77]) } : undefined,
        },
      },
    });
    maker.addRoot({ mesh: maker.mesh(BALL, { attributes: ATTRIBUTES, material }) });
    const glb = await made(maker, REBUILD);
    const [{ look, vertices }] = surfacesOf(glb);
    const { clearcoatNormalTexture: coat } = look.extensions.KHR_materials_clearcoat;
    const { anisotropyTexture, anisotropyRotation } = look.extensions.KHR_materials_anisotropy;
    assert.deepEqual([coat.scale, anisotropyRotation], [undefined, undefined]);
    const [coatAt, grainAt] = [mapOf(glb, coat), mapOf(glb, anisotropyTexture)];
    const angle = Math.PI / 6 + (isColored ? Math.PI / 2 : 0);
    const [normals, directions] = [[], []];
    for (const vertex of vertices.filter(({ place }) => Math.abs(place[1]) < 0.7)) {
      // On the ball u runs east, and v north, which is down the picture.
      const up = unit(vertex.place);
      const east = unit(cross([0, 1, 0], up));
      const old = [east, cross(east, up), up];
      const { NORMAL, TANGENT } = vertex;
      const frame = [TANGENT, cross(NORMAL, TANGENT).map((value) => value * TANGENT[3]), NORMAL];
      const error = (found, wanted) =>
        Math.acos(Math.min(1, dot(unit(inFrame(found, frame)), unit(inFrame(wanted, old)))));
      const signed = (texel) => texel.map((value) => value / 127.5 - 1);
      normals.push(error(signed(coatAt(vertex)), [0.3, -0.3, 0.6]));
      directions.push(
        error([...signed(grainAt(vertex)).slice(0, 2), 0], [Math.cos(angle), Math.sin(angle), 0]),
      );
      assert.equal(grainAt(vertex)[2], isColored ? 77 : 255);
    }
    assertMostly(normals, 0.15, 'normals');
    assertMostly(directions, 0.2, 'directions');
  });
}

/** Two balls of one red material, which a variant turns blue on the left and striped on the right. */
function variedBalls() {
  const maker = new GltfMaker();
  const add = (name, pbrMetallicRoughness) =>
    maker.add('materials', { name, pbrMetallicRoughness });
  const red = add('red', { baseColorFactor: [1, 0, 0, 1] });
  const others = [
    add('blue', { baseColorFactor: [0, 0, 1, 1] }),
    add('striped', { baseColorTexture: { index: ramp(maker), texCoord: 2 } }),
  ];
  const attributes = {
    ...ATTRIBUTES,
    TEXCOORD_1: ({ position }) => [position[2], 0],
    TEXCOORD_2: ({ position }) => [0, 0.5 + 0.4 * position[1]],
  };
  const primitives = others.map((material, side) => {
    const mappings = [
      { material: red, variants: [0] },
      { material, variants: [1] },
    ];
    const shape = ellipsoid([1, 1, 1], { centre: [4 * side - 2, 0, 0] });
    return maker.primitive(shape, {
      attributes,
      material: red,
      extensions: { [VARIANTS]: { mappings } },
    });
  });
  maker.addRoot({ mesh: maker.add('meshes', { primitives }) });
  maker.json.extensions = { [VARIANTS]: { variants: [{ name: 'day' }, { name: 'night' }] } };
  return maker;
}

for (const words of ['shatter --pieces 4', REBUILD]) {
  test(`${words} keeps material variants, and a third set of UVs`, async () => {
    const maker = variedBalls();
    const glb = await made(maker, words);
    assert.deepEqual(glb.json.extensions, maker.json.extensions);
    const [sets, stripes] = [[], []];
    for (const { extensions, attributes, look, vertices } of surfacesOf(glb)) {
      const { mappings } = extensions[VARIANTS];
      const [day, night] = mappings.map(({ material }) => glb.json.materials[material]);
      assert.deepEqual(
        mappings.map(({ variants }) => variants),
        [[0], [1]],
      );
      assert.deepEqual([day, attributes.COLOR_0], [look, undefined]);
      assert.deepEqual(look.pbrMetallicRoughness.baseColorFactor, [1, 0, 0, 1]);
      const { baseColorFactor, baseColorTexture } = night.pbrMetallicRoughness;
      const height = ({ place }) => 0.5 + 0.4 * place[1];
      sets.push(
        ...vertices.map((vertex) =>
          Math.hypot(vertex.TEXCOORD_1[0] - vertex.place[2], vertex.TEXCOORD_2[1] - height(vertex)),
        ),
      );
      if (vertices[0].place[0] < 0) {
        assert.deepEqual(baseColorFactor, [0, 0, 1, 1]);
      } else if (words === REBUILD) {
        const texelAt = mapOf(glb, baseColorTexture);
        stripes.push(
          ...vertices.map((vertex) => Math.abs(texelAt(vertex)[1] - 256 * height(vertex))),
        );
      } else {
        assert.equal(baseColorTexture.texCoord, 2);
      }
    }
    assertMostly(sets, 0.06, 'sets');
    if (words === REBUILD) assertMostly(stripes, 10, 'stripes');
  });
}

test('pieces keep further colours, a matrix, and a map that is sheared against the first', async () => {
  const maker = new GltfMaker();
  const moved = (KHR_texture_transform) => ({ index: 0, extensions: { KHR_texture_transform } });
  ramp(maker);
  const material = maker.add('materials', {
    pbrMetallicRoughness: { baseColorTexture: moved({ rotation: 1 }) },
    emissiveTexture: moved({ scale: [2, 3] }),
  });
  const attributes = {
    TEXCOORD_0: ({ position }) => position.slice(0, 2),
    COLOR_0: () => [1, 1, 1],
    COLOR_2: () => [0.25, 0.5, 0.75],
    COLOR_1: () => [0, 1, 0, 0.5],
    _FRAME: () => Array.from({ length: 16 }, (_, i) => i),
  };
  maker.addRoot({ mesh: maker.mesh(BALL, { attributes, material }) });
  for (const { look, vertices } of surfacesOf(await made(maker, 'shatter --pieces 2'))) {
    const { texCoord, extensions } = look.emissiveTexture;
    assert.deepEqual(extensions.KHR_texture_transform.scale, [2, 3]);
    for (const vertex of vertices) {
      const found = [
        vertex.COLOR_1,
        vertex.COLOR_2,
        vertex._FRAME[13],
        vertex[`TEXCOORD_${texCoord}`],
      ].flat();
      const wanted = [0, 1, 0, 0.5, 0.25, 0.5, 0.75, 1, 13, ...vertex.place.slice(0, 2)];
      assert.ok(
        wanted.every((value, i) => Math.abs(found[i] - value) < 0.01),
        `${found}`,
      );
    }
  }
});

test('a normal map on other UVs than the colour map reaches a rebuilt surface', async () => {
  const maker = new GltfMaker();
  const material = maker.add('materials', {
    pbrMetallicRoughness: { baseColorTexture: { index: flat(maker, [9, 9, 9]) } },
    normalTexture: {
      index: flat(maker, [204, 128, 230]),
      extensions: { KHR_texture_transform: { scale: [8, 8] } },
    },
  });
  maker.addRoot({ mesh: maker.mesh(BALL, { attributes: ATTRIBUTES, material }) });
  const glb = await made(maker, REBUILD);
  const [{ look, vertices }] = surfacesOf(glb);
  const texelAt = mapOf(glb, look.normalTexture);
  assertMostly(
    vertices.map((vertex) => Math.abs(texelAt(vertex)[2] - 230)),
    14,
    'slope',
  );
});

test("a patch without tangents has a normal map, from which its coat's takes the frame", async () => {
  const maker = new GltfMaker();
  const index = flat(maker, [128, 128, 255]);
  const material = maker.add('materials', {
    normalTexture: { index },
    extensions: { KHR_materials_clearcoat: { clearcoatNormalTexture: { index } } },
  });
  const holed = ellipsoid([1, 1, 1], {
    skip: (ring, segment) => ring > 6 && ring < 10 && segment < 3,
  });
  maker.addRoot({ mesh: maker.mesh(holed, { attributes: ATTRIBUTES, material }) });
  const { json } = await made(maker, 'shatter --pieces 2');
  const patch = json.materials.find(({ name }) => name === 'patches');
  assert.ok(patch.normalTexture && patch.extensions.KHR_materials_clearcoat.clearcoatNormalTexture);
});

/** A ball with bands cut out, which cleaning rebuilds unasked. */
const torn = (radius) =>
  ellipsoid([radius, radius, radius], { skip: (ring) => ring === 5 || ring === 10 });

/** The red, green and blue of a primitive's vertex colours, from 0 to 1. */
function colorsOf({ json, binary }, { attributes }) {
  if (attributes.COLOR_0 === undefined) return [[1, 1, 1]];
  const { bufferView, count, componentType } = json.accessors[attributes.COLOR_0];
  if (componentType === 5126) return floatRows({ json, binary }, attributes.COLOR_0);
  const { byteOffset, byteLength } = json.bufferViews[bufferView];
  const at = (i, c) => binary.readUInt16LE(byteOffset + (i * byteLength) / count + 2 * c) / 65535;
  return Array.from({ length: count }, (_, i) => [0, 1, 2].map((c) => at(i, c)));
}

for (const [words, isMapped] of [
  [`${REBUILD} --print 100`, false],
  [`${REBUILD} --print 100`, true],
  [`${REBUILD} --print 100 --vertex-colors`, true],
]) {
  test(`${words} tints variants by the model's vertex colours alone, ${isMapped ? 'beside' : 'without'} a map`, async () => {
    const maker = new GltfMaker();
    const add = (pbrMetallicRoughness) => maker.add('materials', { pbrMetallicRoughness });
    const material = add(
      isMapped
        ? { baseColorTexture: { index: flat(maker, [255, 0, 0]) } }
        : { baseColorFactor: [1, 0, 0, 1] },
    );
    const mappings = [{ material: add({ baseColorFactor: [0, 1, 1, 1] }), variants: [0] }];
    const attributes = { ...ATTRIBUTES, COLOR_0: () => [0.5, 0.25, 1] };
    const extensions = { [VARIANTS]: { mappings } };
    maker.addRoot({ mesh: maker.mesh(BALL, { attributes, material, extensions }) });
    maker.json.extensions = { [VARIANTS]: { variants: [{ name: 'cyan' }] } };
    const glb = await made(maker, words);
    const [surface] = surfacesOf(glb);
    const variant = glb.json.materials[surface.extensions[VARIANTS].mappings[0].material];
    for (const [look, wanted] of [
      [surface.look, [0.5, 0, 0]],
      [variant, [0, 0.25, 1]],
    ]) {
      const { baseColorFactor, baseColorTexture } = look.pbrMetallicRoughness;
      const texel = baseColorTexture && mapOf(glb, baseColorTexture)(surface.vertices[9]);
      const shown = colorsOf(glb, surface)[0].map(
        (value, c) => value * baseColorFactor[c] * (texel ? (texel[c] / 255) ** 2.2 : 1),
      );
      assert.ok(
        wanted.every((value, c) => Math.abs(shown[c] - value) < 0.02),
        `${shown}`,
      );
    }
  });
}

test("a print has an extension's map where the model had it", async () => {
  const maker = new GltfMaker();
  const coat = { clearcoatFactor: 1, clearcoatRoughnessTexture: { index: ramp(maker) } };
  const material = maker.add('materials', { extensions: { KHR_materials_clearcoat: coat } });
  const attributes = { TEXCOORD_0: ({ normal }) => [0, 0.5 + 0.4 * normal[1]] };
  maker.addRoot({ mesh: maker.mesh(BALL, { attributes, material }), translation: [5, 6, 7] });
  const glb = await made(maker, `${REBUILD} --print 100`);
  const [{ look, vertices }] = surfacesOf(glb);
  const texelAt = mapOf(glb, look.extensions.KHR_materials_clearcoat.clearcoatRoughnessTexture);
  const wanted = ({ place }) => 256 * (0.1 + 0.008 * place[2]);
  assertMostly(
    vertices.map((vertex) => Math.abs(texelAt(vertex)[1] - wanted(vertex))),
    10,
    'coat',
  );
});

for (const words of ['clean --depth 5', 'shatter --pieces 2']) {
  test(`${words} keeps the metal and the maps of what is rebuilt inside glass`, async () => {
    const maker = new GltfMaker();
    const glass = maker.add('materials', {
      alphaMode: 'BLEND',
      pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 0.25] },
    });
    const coat = { clearcoatFactor: 1, clearcoatRoughnessTexture: { index: ramp(maker) } };
    const material = maker.add('materials', {
      pbrMetallicRoughness: { metallicFactor: 0.75, roughnessFactor: 0.5 },
      extensions: { KHR_materials_clearcoat: coat },
    });
    const attributes = { TEXCOORD_0: ({ position }) => [0, 0.5 + 0.8 * position[1]] };
    maker.addRoot({ mesh: maker.mesh(BALL, { material: glass }) });
    maker.addRoot({ mesh: maker.mesh(torn(0.5), { attributes, material }) });
    const glb = await made(maker, words);
    const errors = [];
    for (const { look, vertices } of surfacesOf(glb).filter(({ look }) => look.extensions)) {
      const { metallicFactor, roughnessFactor } = look.pbrMetallicRoughness;
      assert.deepEqual([metallicFactor, roughnessFactor], [0.75, 0.5]);
      const map = look.extensions.KHR_materials_clearcoat.clearcoatRoughnessTexture;
      const texelAt = mapOf(glb, map);
      const wanted = ({ place }) => 256 * (0.5 + 0.8 * place[1]);
      errors.push(...vertices.map((vertex) => Math.abs(texelAt(vertex)[1] - wanted(vertex))));
    }
    assertMostly(errors, 16, 'coat');
  });
}

for (const words of [REBUILD, `${REBUILD} --print 100`]) {
  test(`${words} keeps each material's metal, glow and alpha beside vertex colours`, async () => {
    const maker = new GltfMaker();
    const looks = [0.25, 0.75].map((value) => ({
      alphaMode: 'BLEND',
      emissiveFactor: [value, 0, 0],
      pbrMetallicRoughness: { baseColorFactor: [0, 1, 0, value], metallicFactor: value },
    }));
    for (const [side, look] of looks.entries()) {
      const shape = ellipsoid([1, 1, 1], { centre: [3 * side, 0, 0] });
      maker.addRoot({ mesh: maker.mesh(shape, { material: maker.add('materials', look) }) });
    }
    const factors = ({ alphaMode, emissiveFactor, pbrMetallicRoughness: pbr }) =>
      [alphaMode, emissiveFactor, pbr.baseColorFactor[3], pbr.metallicFactor].join();
    const found = surfacesOf(await made(maker, words)).map(({ look }) => factors(look));
    assert.deepEqual(found, looks.map(factors));
  });
}

test('the maps that vertex colours replace are named, also under -q', () => {
  const cwd = temporaryFolder();
  const maker = new GltfMaker();
  const index = ramp(maker);
  const material = maker.add('materials', {
    pbrMetallicRoughness: { baseColorTexture: { index }, metallicRoughnessTexture: { index } },
    normalTexture: { index },
  });
  maker.addRoot({ mesh: maker.mesh(BALL, { attributes: ATTRIBUTES, material }) });
  maker.save(join(cwd, 'a.glb'));
  quarry(['convert', 'a.glb', '-o', 'a.obj'], { cwd });
  for (const words of ['a.obj -o b.glb --vertex-colors', 'a.glb -o b.ply']) {
    const { stderr } = quarry(`${REBUILD} ${words} -q`.split(' '), { cwd });
    assert.deepEqual(stderr.match(/\w+(?= map\n)/g), ['metal_rough', 'normal']);
  }
});
