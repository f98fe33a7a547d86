// TGA and BMP textures are read. One that can't be decoded is carried, or stops the run.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { quarry, quarryFails, temporaryFolder } from '../support/command.mjs';
import { assertValidGlb, imageBytes, readGlb } from '../support/gltf.mjs';
import { ellipsoid, GltfMaker } from '../support/gltf_maker.mjs';
import { decodePicture, encodePng } from '../support/png.mjs';

const cwd = temporaryFolder();
const path = (name) => join(cwd, name);
const run = (words) => assert.equal(quarry([...words.split(' '), '-q'], { cwd }).stderr, '');
const fails = (words, pattern) => quarryFails(words.split(' '), 1, pattern, { cwd });
const PNG = encodePng(7, 5, (x, y) => [30 * (x >> 1), 50 * y, 200, 255]);
const PIXELS = decodePicture(PNG);

function encode(name, options = '') {
  const words = `-v error -y -i - ${options} ${name}`.split(/ +/);
  execFileSync('ffmpeg', words, { cwd, input: PNG });
  return readFileSync(path(name));
}

function saveBall(maps, options) {
  const { vertices, triangles } = ellipsoid([1, 1, 1], options);
  const lines = [
    'mtllib a.mtl\nusemtl skin',
    ...vertices.map(({ position, uv }) => `v ${position.join(' ')}\nvt ${uv.join(' ')}`),
    ...triangles.map((corners) => `f ${corners.map((i) => `${i + 1}/${i + 1}`).join(' ')}`),
  ];
  writeFileSync(path('a.obj'), `${lines.join('\n')}\n`);
  writeFileSync(path('a.mtl'), `newmtl skin\n${maps}\n`);
}

function colorMapOf(name, bytes) {
  writeFileSync(path(name), bytes);
  saveBall(`map_Kd ${name}`);
  run('convert a.obj -o b.glb');
  const glb = readGlb(path('b.glb'));
  assert.equal(glb.json.images[0].mimeType, 'image/png');
  return decodePicture(imageBytes(glb, 0));
}

test('TGA and BMP textures reach a GLB as PNG, pixel for pixel', async () => {
  for (const [name, options] of [
    ['t.tga', '-pix_fmt bgr24 -rle 0'],
    ['t.tga', '-pix_fmt bgra'],
    ['t.bmp', '-pix_fmt bgr24'],
    ['t.bmp', '-pix_fmt bgra'],
  ]) {
    assert.deepEqual(colorMapOf(name, encode(name, options)), PIXELS, `${name} ${options}`);
  }
  await assertValidGlb(path('b.glb'));
});

test('a TGA may begin at the bottom right, and leave its alpha unused', () => {
  const header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 32, 0x10];
  const tga = Buffer.from([...header, ...[1, 2, 3, 4].flatMap((red) => [0, 0, red, 0])]);
  const expected = [4, 3, 2, 1].flatMap((red) => [red, 0, 0, 255]);
  assert.deepEqual([...colorMapOf('t.tga', tga)], expected);
});

test('a TGA or BMP that is cut off is refused by name', () => {
  for (const [name, options] of [['t.tga', '-rle 0'], ['t.tga'], ['t.bmp']]) {
    writeFileSync(path(name), encode(name, options).subarray(0, -40));
    saveBall(`map_Kd ${name}`);
    fails('convert a.obj -o c.glb', /t\.(tga|bmp): the (TGA|BMP) picture is damaged or cut off/);
  }
});

test('a TIFF goes beside an OBJ or a PLY with its pixels, and without its metadata', () => {
  assert.ok(encode('t.tif', '-compression_algo lzw').includes('Lavc'));
  saveBall('map_Kd t.tif\nmap_Pr t.tif\nnorm -bm 2 t.tif');
  run('convert a.obj -o b.obj');
  const lines = readFileSync(path('b.mtl'), 'utf8').split('\n');
  for (const key of ['map_Kd', 'map_Pr', 'norm -bm 2']) {
    assert.ok(lines.includes(`${key} b_color.tif`), key);
  }
  quarry(['clean', 'a.obj', '-o', 'p.ply'], { cwd });
  for (const name of ['b_color.tif', 'p_texture.tif']) {
    assert.ok(!readFileSync(path(name)).includes('Lavc'));
    const words = `-v error -i ${name} -f rawvideo -pix_fmt rgba -`.split(' ');
    assert.deepEqual(execFileSync('ffmpeg', words, { cwd }), PIXELS);
  }
});

test('an OpenEXR loses its text, and a DDS nothing', () => {
  const owner = Buffer.from('owner\0string\0\x03\0\0\0Ada');
  const exr = encode('t.exr');
  const owned = (attribute) => Buffer.concat([exr.subarray(0, 8), attribute, exr.subarray(8)]);
  writeFileSync(path('t.exr'), owned(owner));
  writeFileSync(path('t.dds'), 'DDS blocks');
  saveBall('map_Kd t.exr\nmap_Ke t.dds');
  run('convert a.obj -o e.obj');
  const copy = readFileSync(path('e_color.exr'));
  assert.equal(copy.toString('latin1', 8, 8 + owner.length), 'owner\0string\0\x03\0\0\0   ');
  assert.deepEqual(copy.subarray(-200), exr.subarray(-200));
  assert.equal(readFileSync(path('e_emissive.dds'), 'utf8'), 'DDS blocks');
});

test("an OpenEXR's lists of text and a KTX's notes are blanked", () => {
  const sized = (text) => Buffer.from(`${String.fromCharCode(text.length)}\0\0\0${text}`);
  const exr = encode('t.exr');
  const list = [Buffer.from('people\0stringvector\0\x07\0\0\0'), sized('Ada')];
  writeFileSync(path('t.exr'), Buffer.concat([exr.subarray(0, 8), ...list, exr.subarray(8)]));
  const pairs = Buffer.concat([sized('KTXorientation\0rdi\0\0'), sized('Who\0Ada\0')]);
  const header = Buffer.alloc(80);
  header.write('\xabKTX 20', 'latin1');
  header.writeUInt32LE(header.length, 56);
  header.writeUInt32LE(pairs.length, 60);
  writeFileSync(path('t.ktx2'), Buffer.concat([header, pairs]));
  saveBall('map_Kd t.exr\nmap_Ke t.ktx2');
  run('clean a.obj -o k.obj --explain why/');
  assert.ok(!readFileSync(path('k_color.exr')).includes('Ada'));
  assert.match(readFileSync(path('k_emissive.ktx2'), 'latin1'), /rdi[^]*Who\0 {3}\0$/);
  const decode = (name) =>
    execFileSync('ffmpeg', `-v error -i ${name} -f rawvideo -`.split(' '), { cwd });
  assert.deepEqual(decode('k_color.exr'), decode('t.exr'));
});

test("a texture that can't be decoded stops a run whose result would lack it", () => {
  const tiff = encode('t.tif');
  const refusal = /t\.tif is a texture that can't be read \(TIFF\); convert it to PNG/;
  for (const key of ['map_Kd', 'map_d', 'map_Pr', 'bump', 'map_Ks']) {
    saveBall(`${key} t.tif`);
    fails('convert a.obj -o c.glb', refusal);
  }
  saveBall('map_Kd t.tif', { skip: (ring, segment) => ring === 8 && segment === 2 });
  fails('clean a.obj --remesh --depth 4 -o c.obj', refusal);
  fails('shatter a.obj --pieces 2 -o c.glb', refusal);
  quarry('clean a.obj --remesh --depth 4 -o c.stl'.split(' '), { cwd });
  quarry(['info', 'a.obj'], { cwd });

  const maker = new GltfMaker();
  const emissiveTexture = { index: maker.texture(tiff, 'image/png') };
  const material = maker.add('materials', { emissiveTexture });
  const attributes = { TEXCOORD_0: ({ uv }) => uv };
  maker.addRoot({ mesh: maker.mesh(ellipsoid([1, 1, 1]), { material, attributes }) });
  maker.save(path('a.glb'));
  fails('convert a.glb -o c.glb', /embedded image is a texture that can't be read \(TIFF\)/);
  assert.ok(!existsSync(path('c.glb')) && !existsSync(path('c.obj')));
});
