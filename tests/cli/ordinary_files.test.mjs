// Files as other people's programs write them, and flags that can do nothing.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'node:test';
import { quarry, quarryFails, quarryJson, ROOT, temporaryFolder } from '../support/command.mjs';
import { floatRows, imageBytes, readGlb } from '../support/gltf.mjs';
import { decodePicture, encodePng, noisePng } from '../support/png.mjs';

const CORNERS = 'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n';
const TRIANGLE = `${CORNERS}usemtl stone\nf 1/1 2/2 3/3\n`;

function folderWith(files) {
  const cwd = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  return { cwd };
}

function convert(files, input = 'a.obj') {
  const here = folderWith({ 'a.obj': TRIANGLE, 'map.png': noisePng(4, 1), ...files });
  const { stderr } = quarry(['convert', input, '-o', 'out.glb', '-q'], here);
  return { stderr, ...readGlb(join(here.cwd, 'out.glb')) };
}

test("an MTL map's -o and -s move the UVs of its own material alone", () => {
  const glb = convert({
    'a.obj': `${TRIANGLE}usemtl plain\nf 1/1 3/3 2/2\n`,
    'a.mtl': 'newmtl stone\nmap_Kd -o 0.5 0.25 0 -s 4 2 1 map.png\nnewmtl plain\nmap_Kd map.png\n',
  });
  const uvs = floatRows(glb, glb.json.meshes[0].primitives[0].attributes.TEXCOORD_0);
  const moved = ['0.5,0.75', '4.5,0.75', '0.5,-1.25'];
  assert.deepEqual(uvs.map(String).sort(), [...moved, '0,1', '1,1', '0,0'].sort());
  assert.equal(glb.stderr, '');
});

test('a map or material that is missing is named, and a cut-out stays one', () => {
  const glb = convert({ 'a.mtl': 'newmtl stone\nmap_Kd map.png\nmap_d map.png\nmap_Ks s.png\n' });
  assert.equal(glb.json.materials[0].alphaMode, 'BLEND');
  assert.match(glb.stderr, /without a texture: .*s\.png/);
  assert.match(convert({ 'a.mtl': 'newmtl other\n' }).stderr, /no MTL file describes .* stone/);
});

test('a UTF-16 MTL gets the message that a UTF-16 mesh gets', () => {
  const wide = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
  const here = folderWith({ 'a.obj': TRIANGLE, 'b.obj': wide(TRIANGLE), 'a.mtl': wide('newmtl') });
  const message = "Quarry can't read UTF-16 text; save it as UTF-8";
  quarryFails(['convert', 'a.obj', '-o', 'c.glb'], 1, new RegExp(`a.mtl: ${message}`), here);
  quarryFails(['convert', 'b.obj', '-o', 'c.glb'], 1, new RegExp(`b.obj: ${message}`), here);
});

test('a texture is found whether its accents are stored composed or not', () => {
  for (const [stated, stored] of [
    ['NFC', 'NFD'],
    ['NFD', 'NFC'],
  ]) {
    const glb = convert({
      'a.mtl': `newmtl stone\nmap_Kd ${'Grès/Écorce.png'.normalize(stated)}\n`,
      ['grès/écorce.png'.normalize(stored)]: noisePng(4, 2),
      ['grès/ecorce.png'.normalize(stored)]: noisePng(4, 3),
    });
    assert.deepEqual(imageBytes(glb, 0), noisePng(4, 2));
  }
});

test("a glTF's JSON may hold a huge integer, and a zero in a string", () => {
  const text = readFileSync(join(ROOT, 'fuzz/corpus/gltf/draco.gltf'), 'utf8');
  const extras = '"extras": {"id": 123456789012345678901234567890, "name": "a\\u0000b"}';
  const glb = convert({ 'a.gltf': text.replace('{', `{${extras},`) }, 'a.gltf');
  assert.deepEqual(glb.json.extras, JSON.parse(`{${extras}}`).extras);
});

test("a recipe's paths may have backslashes, and a huge number is refused by its key", () => {
  const here = folderWith({
    'job/scans/stone/color.png': noisePng(64, 1),
    'job/r.json': '{"marble": "scans\\\\stone", "triangles": 1000, "rigid": true}',
    'huge.json': '{"seed": 123456789012345678901234567890}',
  });
  quarry(['rock', '--bare', '--detail', '2', '-o', 'rock.glb'], here);
  quarry(['statue', 'rock.glb', '--recipe', 'job/r.json', '-o', 'statue.glb'], here);
  assert.equal(quarryJson(['info', 'statue.glb'], here).recipe.marble, 'stone');
  quarryFails(['rock', '--recipe', 'huge.json', '-o', 'a.glb'], 1, /key "seed"/, here);
});

test('a flag gets a warning if, and only if, it changes nothing', () => {
  const here = folderWith({});
  const rock = (output, flags) => {
    const { stderr } = quarry(['rock', '--detail', '3', '-o', output, '-q', ...flags], here);
    return { stderr, bytes: readFileSync(join(here.cwd, output)) };
  };
  const small = ['--texture', '64', '--triangles', '200'];
  for (const [output, ...base] of [
    ['a.glb', '--bare'],
    ['a.stl', '--triangles', '200'],
    ['a.glb', '--any-side', ...small],
  ]) {
    const plain = rock(output, base);
    assert.equal(plain.stderr, '');
    for (const flag of ['triangles=120', 'lods=2', 'texture=128', 'moss=1']) {
      const { stderr, bytes } = rock(output, [...base, `--${flag}`]);
      const warns = stderr.includes(`--${flag.split('=')[0]} has no effect`);
      assert.equal(warns, bytes.equals(plain.bytes), `${output} ${base} --${flag}`);
    }
  }
});

test("a file past a limit is refused by that limit's name, before it is read", () => {
  const textured = { 'a.obj': TRIANGLE, 'a.mtl': 'newmtl stone\nmap_Kd map.png\n' };
  const cases = [
    ['a.obj', 4001, 'info a.obj', /4001 MB are past the limit of 4000 MB for a mesh file/],
    ['a.gltf', 1001, 'info a.gltf', /limit of 1000 MB for a glTF's JSON/],
    ['a.mtl', 65, 'info a.obj', /limit of 64 MB for an MTL/],
    ['map.png', 1025, 'convert a.obj -o a.glb', /limit of 1024 MB for a picture/],
    ['r.json', 2, 'rock --recipe r.json -o a.glb', /limit of 1 MB for a recipe/],
  ];
  for (const [name, megabytes, command, message] of cases) {
    const here = folderWith({ ...textured, 'a.gltf': '{', 'map.png': '', 'r.json': '{' });
    // The file is sparse, and takes no room on the disk.
    truncateSync(join(here.cwd, name), megabytes * 2 ** 20);
    assert.ok(quarryFails(command.split(' '), 1, message, here).stderr.includes(name));
  }
});

test("an MTL's roughness, metal and opacity maps reach a GLB, and come back", () => {
  const grey = (side, left, right) =>
    encodePng(side, side, (x) => [...Array(3).fill(x < side / 2 ? left : right), 255]);
  const lines = 'Pr 0.5\nmap_d cut.png\nmap_Kd red.png\nmap_Pr r.png\nmap_Pm m.png\n';
  const here = folderWith({
    'a.obj': `${TRIANGLE}usemtl twin\nf 1/1 3/3 2/2\n`,
    'a.mtl': `newmtl stone\n${lines}newmtl twin\n${lines}`,
    'red.png': encodePng(2, 2, () => [200, 10, 20, 255]),
    'cut.png': grey(4, 0, 255),
    'r.png': grey(4, 50, 150),
    'm.png': grey(2, 255, 30),
  });
  const convertQuietly = (from, to) =>
    assert.equal(quarry(['convert', from, '-o', to, '-q'], here).stderr, '');
  convertQuietly('a.obj', 'first.glb');
  convertQuietly('first.glb', 'back/b.obj');
  convertQuietly('back/b.obj', 'second.glb');

  for (const name of ['first.glb', 'second.glb']) {
    const glb = readGlb(join(here.cwd, name));
    const { materials, textures, images } = glb.json;
    assert.deepEqual([images.length, ...materials.map((each) => each.name)], [2, 'stone', 'twin']);
    const { alphaMode, pbrMetallicRoughness: pbr } = materials[1];
    assert.equal(alphaMode, 'BLEND');
    assert.deepEqual([pbr.roughnessFactor ?? 1, pbr.metallicFactor ?? 1], [1, 1]);
    const endsOfRow = ({ index }) => {
      const pixels = decodePicture(imageBytes(glb, textures[index].source));
      return [...pixels.subarray(0, 4), ...pixels.subarray(12, 16)];
    };
    assert.deepEqual(endsOfRow(pbr.baseColorTexture), [200, 10, 20, 0, 200, 10, 20, 255]);
    const packed = endsOfRow(pbr.metallicRoughnessTexture);
    assert.deepEqual(packed, [255, 50, 255, 255, 255, 150, 30, 255]);
  }
});

test("a PLY's header line that would shift the columns is refused", () => {
  const ply = (names, rows) =>
    'ply\nformat ascii 1.0\nelement vertex 3\n' +
    names.map((name) => `property float ${name}\n`).join('') +
    `element face 1\nproperty list uchar int vertex_indices\nend_header\n${rows}\n3 0 1 2\n`;
  const measured = ply(['x', 'y', 'z', 'quality'], '0 0 0 5\n1 0 0 6\n0 1 0 7');
  
  const garbled = folderWith({ 'a.ply': measured.replace(' float q', '\u00a0float q') });
  quarryFails(['info', 'a.ply'], 1, /line 7 .*a keyword and a blank/, garbled);
  assert.equal(convert({ 'a.ply': ply([...'xyz'], '0 0 0\n1 0 0\n0 1 0') }, 'a.ply').stderr, '');
});

test("an MTL's Tr is its transparency, unless d says otherwise or it would hide all", () => {
  const cases = { 'Tr 0.25': 0.75, 'd 0.5\nTr 0.25': 0.5, 'Tr 0.25\nd 1': 1, 'Tr 1': 1, 'Tr 0': 1 };
  for (const [lines, alpha] of Object.entries(cases)) {
    const { json } = convert({ 'a.mtl': `newmtl stone\n${lines}\n` });
    const [{ alphaMode = 'OPAQUE', pbrMetallicRoughness: pbr }] = json.materials;
    assert.deepEqual([pbr.baseColorFactor[3], alphaMode], [alpha, alpha < 1 ? 'BLEND' : 'OPAQUE']);
  }
});

test("a normal map's -bm scales its slopes, for that material alone", () => {
  const glb = convert({
    'a.obj': `${TRIANGLE}usemtl plain\nf 1/1 3/3 2/2\n`,
    'a.mtl': 'newmtl stone\nmap_Bump -bm 0.5 normal.png\nnewmtl plain\nnorm -bm 1.0 normal.png\n',
    'normal.png': encodePng(2, 2, () => [218, 128, 218, 255]),
  });
  const slopes = glb.json.materials.map(({ normalTexture }) => {
    const [x, , z] = decodePicture(imageBytes(glb, glb.json.textures[normalTexture.index].source));
    return ((x - 127.5) / (z - 127.5)).toFixed(1);
  });
  assert.deepEqual([slopes, glb.stderr], [['0.5', '1.0'], '']);
});
