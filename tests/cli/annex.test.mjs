// What a file has besides one mesh reaches every output whose format can hold it.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { quarry, quarryFails, quarryJson, temporaryFolder } from '../support/command.mjs';
import { assertValidGlb, floatRows, imageBytes, readGlb } from '../support/gltf.mjs';
import { ellipsoid, GltfMaker } from '../support/gltf_maker.mjs';
import { decodePicture, encodePng, noisePng } from '../support/png.mjs';

const HOLE = { skip: (ring, segment) => ring === 8 && segment === 2 };
const TRIANGLE =
  'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl stone\nf 1/1 2/2 3/3\n';

function folderWith(files) {
  const cwd = temporaryFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const said = (words) => quarry([...words.split(' '), '-q'], { cwd }).stderr;
  return {
    cwd,
    said,
    run: (words) => assert.equal(said(words), '', words),
    bytes: (name) => readFileSync(join(cwd, name)),
    text: (name) => readFileSync(join(cwd, name), 'utf8'),
    async glb(name) {
      // These inputs have normal maps and no tangents.
      await assertValidGlb(join(cwd, name), ['MESH_PRIMITIVE_GENERATED_TANGENT_SPACE']);
      return readGlb(join(cwd, name));
    },
  };
}

/** `parts` are pairs of the lines that name one, and its shape. */
function objOf(parts) {
  let [text, first] = ['', 1];
  for (const [names, { vertices, triangles }] of parts) {
    text += `${names}\n${vertices.map(({ position }) => `v ${position.join(' ')}\n`).join('')}`;
    text += triangles.map((corners) => `f ${corners.map((i) => i + first).join(' ')}\n`).join('');
    first += vertices.length;
  }
  return text;
}

/** For each `o` or `g` line in turn, the line and the least and greatest x of its faces. */
function objSpans(text) {
  const [xs, spans] = [[], []];
  for (const line of text.split('\n')) {
    const [key, ...words] = line.split(' ');
    if (key === 'v') xs.push(Number(words[0]));
    if (key === 'o' || key === 'g') spans.push({ line, xs: [] });
    if (key === 'f') spans.at(-1).xs.push(...words.map((word) => xs[parseInt(word) - 1]));
  }
  const span = (values) => [Math.min(...values), Math.max(...values)].map((x) => Math.round(x) + 0);
  return spans.map(({ line, xs: used }) => [line, ...(used.length ? span(used) : [])]);
}

const ball = (x, options) => ellipsoid([1, 1, 1], { centre: [x, 0, 0], ...options });
const SNOWMAN = objOf([
  ['o Top hat', ball(0, HOLE)],
  ['o Body\ng left', ball(5)],
  ['g right', ball(10, HOLE)],
]);

for (const command of ['convert', 'clean', 'clean --remesh']) {
  test(`${command} keeps objects and groups apart, between OBJ and glTF`, async () => {
    const here = folderWith({ 'a.obj': SNOWMAN });
    const fewer = command.includes('remesh') ? ' --triangles 3000' : '';
    here.run(`${command} a.obj -o b.obj${fewer}`);
    const spans = [['o Top hat', -1, 1], ['o Body'], ['g left', 4, 6], ['g right', 9, 11]];
    assert.deepEqual(objSpans(here.text('b.obj')), spans);
    assert.equal(quarryJson(['info', 'b.obj'], here).closed, command !== 'convert');
    if (fewer) return;

    here.run(`${command} a.obj -o b.glb`);
    const { json } = await here.glb('b.glb');
    const nodes = json.nodes.map(({ name, mesh, children }) => [
      name,
      children ?? json.accessors[json.meshes[mesh].primitives[0].attributes.POSITION].max[0],
    ]);
    assert.deepEqual(Object.fromEntries(nodes), { 'Top hat': 1, Body: [2, 3], left: 6, right: 11 });
    here.run(`${command} b.glb -o c.obj`);
    assert.deepEqual(objSpans(here.text('c.obj')), [
      ['o Top hat', -1, 1],
      ['o left', 4, 6],
      ['o right', 9, 11],
    ]);
    assert.match(here.said(`${command} a.obj -o b.stl`), /b\.stl goes without .* named objects/);
  });
}

test('objects that clean unites keep their own sides of the seam', () => {
  const parts = [
    ['o a', ellipsoid([4, 4, 4])],
    ['o b', ellipsoid([4, 4, 4], { centre: [6, 0, 0] })],
  ];
  const here = folderWith({ 'a.obj': objOf(parts) });
  here.run('clean a.obj -o b.obj');
  assert.equal(quarryJson(['info', 'b.obj'], here).parts, 1);
  assert.deepEqual(objSpans(here.text('b.obj')), [
    ['o a', -4, 3],
    ['o b', 3, 10],
  ]);
});

test('points and lines pass from OBJ through GLB and PLY, and back', async () => {
  const obj = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 7 8 9\nf 1 2 3\nl 4 2 3\np 4\n';
  const here = folderWith({ 'a.obj': obj });
  here.run('convert a.obj -o b.glb');
  const modes = (await here.glb('b.glb')).json.meshes[1].primitives.map(({ mode }) => mode);
  assert.deepEqual(modes, [0, 1]);
  here.run('convert b.glb -o c.ply');
  here.run('convert c.ply -o d.obj');
  const lines = here.text('d.obj').split('\n');
  const points = lines.filter((line) => line.startsWith('v ')).map((line) => line.slice(2));
  const loose = lines
    .filter((line) => /^[lp] /.test(line))
    .map((line) => line.replace(/\d+/g, (number) => `(${points[number - 1]})`));
  assert.deepEqual(loose, ['p (7 8 9)', 'l (7 8 9) (1 0 0)', 'l (1 0 0) (0 1 0)']);
});

const ramp = encodePng(50, 4, (x) => [5 * x, 5 * x, 5 * x, 255]);
const MTL_FILES = {
  'a.obj': TRIANGLE,
  'a.mtl':
    'newmtl stone\nKa 0.1 0.2 0.3\nNi 1.33\nillum 2\nmap_Kd -clamp on -s 2 2 c.png\n' +
    'map_Ks -s 2 2 s.png\nbump -bm 50 -s 2 2 h.png\nmap_Ke -o 0.5 0 -s 4 1 e.png\n' +
    'refl -type sphere -s 2 2 r.png\n',
  'c.png': noisePng(4, 1),
  's.png': noisePng(4, 2),
  'e.png': noisePng(4, 3),
  'r.png': noisePng(4, 4),
  'h.png': ramp,
};

test("an MTL's further maps, options and numbers reach an MTL", () => {
  const here = folderWith(MTL_FILES);
  here.run('convert a.obj -o b.obj');
  const lines = here.text('b.mtl').split('\n');
  for (const line of ['Ka 0.1 0.2 0.3', 'Ni 1.33', 'illum 2']) assert.ok(lines.includes(line));
  const maps = lines.filter((line) => line.endsWith('.png')).map((line) => line.split(/ (?=b_)/));
  assert.deepEqual(Object.fromEntries(maps.map(([start, name]) => [start, here.bytes(name)])), {
    'map_Kd -clamp on': MTL_FILES['c.png'],
    // The UVs have taken the colour map's -s.
    'map_Ke -o 0.5 0 0 -s 2 0.5 1': MTL_FILES['e.png'],
    'bump -bm 50': ramp,
    'refl -type sphere': MTL_FILES['r.png'],
    map_Ks: MTL_FILES['s.png'],
  });
});

test('and a GLB, where a height map becomes a normal map', async () => {
  const here = folderWith(MTL_FILES);
  assert.match(here.said('convert a.obj -o b.glb'), /^[^\n]*no place for the refl of [^\n]*\n$/);
  const glb = await here.glb('b.glb');
  const { textures, samplers, materials } = glb.json;
  const [{ extensions, normalTexture, emissiveTexture, pbrMetallicRoughness: pbr }] = materials;
  const picture = ({ index }) => imageBytes(glb, textures[index].source);
  assert.deepEqual(samplers[textures[pbr.baseColorTexture.index].sampler], {
    wrapS: 33071,
    wrapT: 33071,
  });
  assert.deepEqual(picture(extensions.KHR_materials_specular.specularColorTexture), noisePng(4, 2));
  assert.equal(extensions.KHR_materials_ior.ior, 1.33);
  assert.deepEqual(emissiveTexture.extensions.KHR_texture_transform.scale, [2, 0.5]);
  // The ramp rises by 50 hundredths of the width, times 250 / 255.
  const [x, y, z] = decodePicture(picture(normalTexture)).subarray(4 * 25);
  assert.ok(Math.abs((x - 127.5) / (z - 127.5) + 0.49) < 0.02 && Math.abs(y - 127.5) < 1);

  here.run('convert b.glb -o c.obj');
  assert.match(here.text('c.mtl'), /map_Kd -clamp on c_color\.png\n[^]*Ni 1\.33\nmap_Ks c_Ks\.png/);
});

test('a bump map of any name is known for a normal map by its pixels', async () => {
  const blue = encodePng(2, 2, () => [150, 128, 250, 255]);
  const here = folderWith({ 'a.obj': TRIANGLE, 'a.mtl': 'newmtl stone\nbump 1', 1: blue });
  here.run('convert a.obj -o b.glb');
  const glb = await here.glb('b.glb');
  assert.deepEqual(imageBytes(glb, glb.json.materials[0].normalTexture.index), blue);
});

/** Its second UVs are the vertex's x and y. */
function lacqueredBall(options) {
  const maker = new GltfMaker();
  const sampler = maker.add('samplers', { magFilter: 9728, wrapS: 33071, wrapT: 33648 });
  const index = maker.texture(noisePng(8, 1), 'image/png', { sampler });
  const coat = maker.texture(noisePng(8, 2), 'image/png');
  const moved = (scale) => ({ KHR_texture_transform: { scale } });
  const material = maker.add('materials', {
    name: 'lacquer',
    pbrMetallicRoughness: { baseColorTexture: { index, extensions: moved([2, 4]) } },
    normalTexture: { index, scale: 0.25, extensions: moved([2, 4]) },
    occlusionTexture: { index, strength: 0.5, texCoord: 1 },
    extensions: {
      KHR_materials_clearcoat: { clearcoatFactor: 0.75, clearcoatTexture: { index: coat } },
      KHR_materials_transmission: { transmissionFactor: 0.125 },
    },
    extras: { price: 3 },
  });
  const attributes = {
    NORMAL: ({ normal }) => normal,
    TEXCOORD_0: ({ uv }) => uv,
    TEXCOORD_1: ({ position }) => position.slice(0, 2),
  };
  maker.addRoot({ mesh: maker.mesh(ball(0, options), { attributes, material }) });
  maker.json.extensionsUsed = Object.keys({
    ...moved(),
    ...maker.json.materials[0].extensions,
  });
  return maker;
}

test('pieces keep material extensions, samplers, strengths and a second set of UVs', async () => {
  for (const options of [{}, HOLE]) {
    const here = folderWith({});
    const { json: before } = lacqueredBall(options);
    lacqueredBall(options).save(join(here.cwd, 'a.glb'));
    here.run('shatter a.glb --pieces 3 -o b.glb');
    const glb = await here.glb('b.glb');
    const { materials, textures, samplers, nodes, meshes } = glb.json;
    const [{ extensions, normalTexture, occlusionTexture, extras }] = materials;
    const { clearcoatFactor, clearcoatTexture } = extensions.KHR_materials_clearcoat;
    assert.deepEqual(
      [normalTexture.scale, occlusionTexture.strength, occlusionTexture.texCoord, clearcoatFactor],
      [0.25, 0.5, 1, 0.75],
    );
    assert.deepEqual(extensions.KHR_materials_transmission, { transmissionFactor: 0.125 });
    assert.deepEqual([extras, materials.at(-1).extensions], [{ price: 3 }, undefined]);
    assert.deepEqual(samplers[textures[normalTexture.index].sampler], before.samplers[0]);
    assert.deepEqual(imageBytes(glb, textures[clearcoatTexture.index].source), noisePng(8, 2));
    assert.deepEqual(clearcoatTexture.extensions.KHR_texture_transform.scale, [0.5, 0.25]);

    let checked = 0;
    for (const { mesh, translation } of nodes) {
      const { attributes } = meshes[mesh].primitives[0];
      const positions = floatRows(glb, attributes.POSITION);
      const uvs = floatRows(glb, attributes.TEXCOORD_1);
      positions.forEach((position, i) => {
        const [x, y, z] = position.map((value, axis) => value + translation[axis]);
        if (Math.hypot(x, y, z) < 0.99) return;
        assert.ok(Math.hypot(uvs[i][0] - x, uvs[i][1] - y) < 0.02, `${uvs[i]} at ${x},${y}`);
        checked++;
      });
    }
    assert.ok(checked > 250);
  }
});

test("a rebuilt surface has its extensions' maps baked anew, in a document or not", async () => {
  const here = folderWith({});
  const maker = lacqueredBall();
  // Green rises with the second set's v, which is the height.
  const heights = encodePng(4, 64, (x, y) => [0, 4 * y, 0, 255]);
  const { clearcoatTexture } = maker.json.materials[0].extensions.KHR_materials_clearcoat;
  Object.assign(clearcoatTexture, { index: maker.texture(heights, 'image/png'), texCoord: 1 });
  maker.save(join(here.cwd, 'a.glb'));
  here.run('clean a.glb --remesh --depth 5 -o b.glb');
  const uvLines = ball(0).vertices.map(({ position }) => `vt 0 ${1 - position[1]}\n`);
  const faces = objOf([['usemtl stone', ball(0)]]).replace(/^f .*/gm, (line) =>
    line.replace(/\d+/g, '$&/$&'),
  );
  writeFileSync(join(here.cwd, 'a.obj'), `mtllib a.mtl\n${uvLines.join('')}${faces}`);
  writeFileSync(join(here.cwd, 'a.mtl'), 'newmtl stone\nmap_Kd h.png\nmap_Ks h.png\n');
  writeFileSync(join(here.cwd, 'h.png'), heights);
  here.run('clean a.obj --remesh --depth 5 -o c.glb');
  here.run('clean a.obj --remesh --depth 5 --vertex-colors -o d.glb');

  const findMap = {
    'b.glb': (extensions) => extensions.KHR_materials_clearcoat.clearcoatTexture,
    'c.glb': (extensions) => extensions.KHR_materials_specular.specularColorTexture,
    'd.glb': (extensions) => extensions.KHR_materials_specular.specularColorTexture,
  };
  for (const [name, mapOf] of Object.entries(findMap)) {
    const glb = await here.glb(name);
    const [{ attributes, material }] = glb.json.meshes[0].primitives;
    const { index, texCoord } = mapOf(glb.json.materials[material].extensions);
    const pixels = decodePicture(imageBytes(glb, glb.json.textures[index].source));
    const side = Math.sqrt(pixels.length / 4);
    const uvs = floatRows(glb, attributes.TEXCOORD_0);
    const errors = floatRows(glb, attributes.POSITION).flatMap(([, y], i) => {
      const [column, row] = uvs[i].map((along) => Math.floor(along * side));
      return y > 0.1 && y < 0.9 ? [Math.abs(pixels[4 * (row * side + column) + 1] - 256 * y)] : [];
    });
    assert.equal(texCoord, undefined);
    assert.ok(errors.length > 100 && Math.max(...errors) < 12, `${name}: ${Math.max(...errors)}`);
  }
});

function plyOf({ vertices, triangles }, header = '') {
  const rows = vertices.map(({ position, uv }) => [...position, ...uv, 10 * position[1], 200]);
  const labelOf = ([corner]) => (vertices[corner].position[1] < 0 ? 4 : 7);
  const faces = triangles.map((corners) => [3, ...corners, labelOf(corners)]);
  return (
    `ply\nformat ascii 1.0\n${header}element vertex ${rows.length}\n` +
    [...'xyzst', 'quality'].map((name) => `property float ${name}\n`).join('') +
    `property uchar \x1b[1;31mclass\x1b[0m\nelement face ${faces.length}\n` +
    'property list uchar int vertex_indices\nproperty short label\nend_header\n' +
    [...rows, ...faces].map((row) => `${row.join(' ')}\n`).join('')
  );
}

for (const command of ['convert', 'clean']) {
  test(`${command} keeps a PLY's further properties, and its texture`, async () => {
    const map = noisePng(8, 1);
    const ply = plyOf(ball(0, HOLE), 'comment TextureFile map.png\n');
    const here = folderWith({ 'a.ply': ply, 'map.png': map });
    here.run(`${command} a.ply -o b.ply`);
    const [header] = here.text('b.ply').split('end_header\n');
    assert.match(header, /float quality\nproperty uchar class\n[^]*short label\n/);
    assert.deepEqual(here.bytes(header.match(/TextureFile (.*)/)[1]), map);
    const faceCount = Number(header.match(/element face (\d+)/)[1]);
    const faces = here.bytes('b.ply').subarray(-15 * faceCount);
    assert.deepEqual([faces.readInt16LE(13), faces.readInt16LE(15 * 400 + 13)], [4, 7]);

    assert.match(here.said('convert b.ply -o c.glb'), /^[^\n]*further properties: label\n$/);
    const glb = await here.glb('c.glb');
    const rows = (key) => floatRows(glb, glb.json.meshes[0].primitives[0].attributes[key]);
    const [positions, qualities] = [rows('POSITION'), rows('_QUALITY')];
    assert.ok(positions.every(([, y], i) => Math.abs(10 * y - qualities[i][0]) < 1e-4));
    assert.deepEqual(new Set(rows('_CLASS').flat()), new Set([200]));
  });
}

test("a terminal's colour codes round a PLY's words change nothing", () => {
  const plain = plyOf(ball(0))
    .replace('float quality', 'float red\nproperty float green')
    .replace(/uchar \S*class\S*/, 'float blue')
    .replaceAll(' 200\n', ' 0.5 1\n');
  const colored = plain.replace(/(?<= )(x|s|red|vertex_indices)$/gm, '\x1b[32m$1\x1b[0m');
  const here = folderWith({ 'a.ply': plain, 'b.ply': colored });
  here.run('convert a.ply -o c.ply');
  here.run('convert b.ply -o d.ply');
  assert.match(here.text('d.ply'), /float blue\nproperty float alpha/);
  assert.deepEqual(here.bytes('d.ply'), here.bytes('c.ply'));
});

/** The rows of each element of a PLY that Quarry wrote, by the properties' names. */
function plyRows(bytes) {
  const types = {
    uchar: ['UInt8', 1],
    short: ['Int16LE', 2],
    int: ['Int32LE', 4],
    float: ['FloatLE', 4],
  };
  let at = bytes.indexOf('end_header\n') + 'end_header\n'.length;
  const take = (type) => bytes[`read${types[type][0]}`]((at += types[type][1]) - types[type][1]);
  const takeValue = ([type, countType, itemType]) =>
    type === 'list' ? Array.from({ length: take(countType) }, () => take(itemType)) : take(type);
  const elements = bytes
    .toString('utf8', 0, at)
    .split('\nelement ')
    .slice(1)
    .map((text) => {
      const [name, count] = text.split(/\s/);
      const properties = text.match(/(?<=property ).*/g).map((line) => line.split(' '));
      const takeRow = () =>
        Object.fromEntries(properties.map((words) => [words.at(-1), takeValue(words)]));
      return [name, Array.from({ length: Number(count) }, takeRow)];
    });
  assert.equal(at, bytes.length);
  return Object.fromEntries(elements);
}

const LISTS_PLY = `ply
format ascii 1.0
element camera 2
property float focal
property list uchar short size
element vertex 4
property float x
property list uchar float views
property float y
property float z
element face 4
property list short int tags
property list uchar int vertex_indices
element edge 2
property int vertex1
property uchar crease
property int vertex2
end_header
35 2 640 480
50 0
0 0 0 0
1 1 0.5 0 0
0 2 7 8 1 0
0 3 1 2 3 0 1
1 -5 3 0 2 1
0 3 0 1 3
2 70000 6 3 0 3 2
0 3 1 2 3
0 9 1
2 200 3
`;

for (const command of ['convert', 'clean']) {
  test(`${command} keeps a PLY's lists, edge properties and other elements`, () => {
    const here = folderWith({ 'a.ply': LISTS_PLY });
    here.run(`${command} a.ply -o b.ply`);
    here.run('convert b.ply -o c.ply');
    for (const name of ['b.ply', 'c.ply']) {
      const { camera, vertex, face, edge } = plyRows(here.bytes(name));
      const place = (index) => [...'xyz'].map((axis) => vertex[index][axis]).join('');
      const used = face.flatMap((row) => row.vertex_indices);
      assert.deepEqual(Object.fromEntries(used.map((i) => [place(i), vertex[i].views])), {
        '000': [],
        100: [0.5],
        '010': [7, 8],
        '001': [1, 2, 3],
      });
      const tags = Object.fromEntries(
        face.map((row) => [row.vertex_indices.map(place).sort(), row.tags]),
      );
      assert.deepEqual(
        [tags['000,010,100'], tags['000,001,100'], tags['000,001,010']],
        [[-5], [], [70000, 6]],
      );
      assert.deepEqual(
        edge.map((row) => [place(row.vertex2), row.crease]),
        [
          ['100', 9],
          ['001', 200],
        ],
      );
      assert.deepEqual(camera, [
        { focal: 35, size: [640, 480] },
        { focal: 50, size: [] },
      ]);
    }
    assert.match(
      here.said('convert a.ply -o d.glb'),
      /besides vertices[^]*properties: views, tags/,
    );
  });
}

const STRIPS_PLY = `ply
format ascii 1.0
element vertex 7
property float x
property float y
property float z
element tristrips 2
property short label
property list int int vertex_indices
property list uchar float texcoord
property list uchar short tags
property uchar red
property uchar green
property uchar blue
end_header
0 0 0
1 0 0
0 1 0
1 1 0
0 0 1
1 0 1
0 1 1
`;

test("a PLY's strips give their triangles their properties, colour and UVs", () => {
  // Each UV is its vertex's x and y. Only the first row has one for its break.
  const rows =
    '4 8 0 1 2 3 -1 4 5 6 16 0 0 1 0 0 1 1 1 9 9 0 0 1 0 0 1 2 5 6 255 0 0\n' +
    '7 7 0 1 6 -1 3 4 5 12 0 0 1 0 0 1 1 1 0 0 1 0 0 0 0 255\n';
  const here = folderWith({ 'a.ply': STRIPS_PLY + rows });
  here.run('convert a.ply -o b.ply');
  const { vertex, face } = plyRows(here.bytes('b.ply'));
  const found = face.map(({ label, tags, vertex_indices: corners }) => [
    label,
    tags,
    corners.map((i) => vertex[i].red),
  ]);
  const [red, blue] = [[4, [5, 6], [255, 255, 255]], [7, [], [0, 0, 0]]];
  assert.deepEqual(found, [red, red, red, blue, blue]);
  assert.ok(vertex.every(({ x, y, s, t }) => s === x && t === y));
});

test('an edge that names no vertex takes only its own properties with it', () => {
  const here = folderWith({ 'a.ply': LISTS_PLY.replace('0 9 1', '0 9 77') });
  assert.match(here.said('convert a.ply -o b.ply'), /^[^\n]*ignored 1 points or lines[^\n]*\n$/);
  assert.deepEqual(plyRows(here.bytes('b.ply')).edge.map(({ crease }) => crease), [200]);
});

test("a material's colour reaches a PLY beside the vertices' own", () => {
  const obj = TRIANGLE.replace(/^v .*/gm, '$& 0 0 1');
  const here = folderWith({ 'a.obj': obj, 'a.mtl': 'newmtl stone\nKd 1 0.216 0\n' });
  here.said('convert a.obj -o b.ply');
  const { vertex, face } = plyRows(here.bytes('b.ply'));
  assert.deepEqual([face[0].green, vertex[0].green, vertex[0].blue], [128, 0, 255]);
});

test("a material's colour reaches a PLY, and a Latin-1 name a GLB", async () => {
  const obj = Buffer.from(`o Säule\n${TRIANGLE}`, 'latin1');
  const here = folderWith({ 'a.obj': obj, 'a.mtl': 'newmtl stone\nKd 1 0.216 0\n' });
  here.said('convert a.obj -o b.ply');
  const [{ red, green, blue, alpha }] = plyRows(here.bytes('b.ply')).face;
  assert.deepEqual([red, green, blue, alpha], [255, 128, 0, 255]);
  here.run('convert a.obj -o b.glb');
  assert.equal((await here.glb('b.glb')).json.nodes[0].name, 'Säule');
});

test('each part of a rebuilt OBJ keeps its own material', () => {
  const obj = objOf([
    ['usemtl ice', ball(0)],
    ['usemtl gem', ball(3)],
  ]);
  const here = folderWith({
    'a.obj': `mtllib a.mtl\n${obj}`,
    'a.mtl': 'newmtl ice\nNi 1.31\nnewmtl gem\nNi 2.4\n',
  });
  here.run('clean a.obj --remesh --depth 5 -o b.glb');
  const { materials } = readGlb(join(here.cwd, 'b.glb')).json;
  const found = materials.map(({ name, extensions }) => [name, extensions.KHR_materials_ior.ior]);
  assert.deepEqual(Object.fromEntries(found), { ice: 1.31, gem: 2.4 });
});

test("a glTF's tables of metadata stay", () => {
  const here = folderWith({});
  const maker = new GltfMaker();
  const bytes = Buffer.from(Float64Array.of(1.5, 2.5).buffer);
  const table = { class: 'house', count: 2, properties: { height: { values: maker.view(bytes) } } };
  maker.json.extensions = { EXT_structural_metadata: { propertyTables: [table] } };
  maker.addRoot({
    mesh: maker.mesh({
      ...ball(0),
      triangles: [
        [20, 21, 40],
        [21, 41, 40],
      ],
    }),
  });
  maker.save(join(here.cwd, 'a.glb'));
  here.run('convert a.glb -o b.glb');
  const { json, binary } = readGlb(join(here.cwd, 'b.glb'));
  const [{ properties }] = json.extensions.EXT_structural_metadata.propertyTables;
  const { byteOffset, byteLength } = json.bufferViews[properties.height.values];
  assert.deepEqual(
    [byteOffset % 8, binary.subarray(byteOffset, byteOffset + byteLength)],
    [0, bytes],
  );
});

test('a list that the triangles of its polygon would repeat to gigabytes is refused', () => {
  const [corners, items] = [10000, 60000];
  const turns = Array.from({ length: corners }, (_, i) => (2 * Math.PI * i) / corners);
  const { cwd } = folderWith({
    'a.ply':
      `ply\nformat ascii 1.0\nelement vertex ${corners}\n` +
      'property float x\nproperty float y\nproperty float z\nelement face 1\n' +
      'property list int int vertex_indices\nproperty list int double views\nend_header\n' +
      turns.map((turn) => `${Math.cos(turn)} ${Math.sin(turn)} 0\n`).join('') +
      `${corners} ${[...turns.keys()].join(' ')} ${items}${' 0'.repeat(items)}\n`,
  });
  quarryFails(['convert', 'a.ply', '-o', 'b.ply'], 1, /\.ply: .*over 4000 MB/, { cwd });
});
