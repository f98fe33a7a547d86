// What a site holds and weighs. These need no browser.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { quarry, QUARRY, ROOT, temporaryFolder, visibleFiles } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';
import { assertValidGlb, readGlb } from '../support/gltf.mjs';

const WEBGPU = ['quarry-webgpu.js', 'quarry-webgpu.wasm'];
const FILES = ['index.html', 'poster.webp', ...WEBGPU, 'quarry.js', 'quarry.wasm', 'scene.glb'];
const MOST_SITE_BYTES = 1_100_000;
const MOST_FIRST_FRAME_BYTES = 750_000;
const DEMO_FIGURE = process.env.QUARRY_DEMO_FIGURE ?? join(ROOT, 'build/demo/man.off');
const QUICK = ['--triangles', '2000', '--cracks', 'none'];

const bust = writeFigure(join(temporaryFolder(), 'bust.ply'), 'bust');
const site = temporaryFolder();
writeFileSync(join(site, 'index.html'), 'My own page');
writeFileSync(join(site, 'notes.txt'), 'My notes');
const { stderr } = quarry(['statue', bust, '-o', site, ...QUICK]);

function gzippedBytes(folder, names) {
  return names.reduce((sum, name) => sum + gzipSync(readFileSync(join(folder, name))).length, 0);
}

test('writing a site keeps the files that Quarry did not make', () => {
  assert.deepEqual(visibleFiles(site), [...FILES, 'notes.txt'].sort());
  assert.equal(readFileSync(join(site, 'index.html'), 'utf8'), 'My own page');
  assert.match(stderr, /index\.html is not Quarry's, so it was kept/);
});

test('with no GL the poster is a plain one, and the command says so', () => {
  const folder = join(temporaryFolder(), 'site/');
  const env = { __EGL_VENDOR_LIBRARY_FILENAMES: join(folder, 'none.json') };
  assert.match(quarry(['statue', bust, '-o', folder, ...QUICK], { env }).stderr, /a plain one/);
  assert.deepEqual(visibleFiles(folder), FILES);
});

test('the scene is a valid GLB with a uniform scale and no path in it', async () => {
  await assertValidGlb(join(site, 'scene.glb'));
  const { json } = readGlb(join(site, 'scene.glb'));
  assert.equal(json.extras.quarry.version, 2);
  assert.equal(json.extras.quarry.landmarks.chin.length, 3);
  assert.equal(new Set(json.nodes[0].scale).size, 1);
  assert.deepEqual(json.extensionsRequired.sort(), [
    'EXT_meshopt_compression',
    'KHR_mesh_quantization',
  ]);
  assert.ok(!JSON.stringify(json).includes(dirname(bust)));
});

for (const [limit, ...names] of [
  [60_000, 'quarry.js', 'quarry.wasm'],
  [70_000, 'quarry.js', ...WEBGPU],
]) {
  test(`a statue's ${names.join(', ')} are within ${limit} bytes gzipped`, (context) => {
    const bytes = gzippedBytes(site, names);
    context.diagnostic(`${bytes} bytes`);
    assert.ok(bytes <= limit, `${bytes} bytes`);
  });
}

test(
  "the whole site of the demo's man with a concept is within 1.1 MB gzipped",
  { skip: !existsSync(DEMO_FIGURE) && "./run test fetches the demo's figure" },
  (context) => {
    const folder = temporaryFolder();
    const [plain, concept, traced] = ['plain.glb', 'art.png', 'site/'].map((name) =>
      join(folder, name),
    );
    quarry(['statue', DEMO_FIGURE, '-o', plain, '--particles', 'none']);
    quarry(['render', plain, '-o', concept, '--background', '#101012']);
    quarry(['statue', DEMO_FIGURE, '-o', traced, '--concept', concept]);
    assert.deepEqual(visibleFiles(traced), FILES);
    const bytes = gzippedBytes(traced, FILES.filter((name) => !name.includes('webgpu')));
    context.diagnostic(`${bytes} bytes`);
    assert.ok(bytes <= MOST_SITE_BYTES, `${bytes} bytes`);
  },
);

test(
  "the first frame of the demo's man needs at most 750 KB gzipped",
  { skip: !existsSync(DEMO_FIGURE) && "./run test fetches the demo's figure" },
  (context) => {
    const folder = temporaryFolder();
    quarry(['statue', DEMO_FIGURE, '-o', folder]);
    const { json, binary } = readGlb(join(folder, 'scene.glb'));
    assert.equal(json.nodes.at(-1).extras.late, true);
    const { byteOffset, byteLength } = json.bufferViews[json.images.at(-1).bufferView];
    const file = readFileSync(join(folder, 'scene.glb'));
    const early = file.subarray(0, file.length - binary.length + byteOffset + byteLength);
    const bytes = gzipSync(early).length + gzippedBytes(folder, ['index.html', 'quarry.js', 'quarry.wasm']);
    context.diagnostic(`${bytes} bytes`);
    assert.ok(bytes <= MOST_FIRST_FRAME_BYTES, `${bytes} bytes`);
  },
);

test("the package's module is safe to import on a server", async () => {
  const folder = join(dirname(QUARRY), 'web/package');
  await import(pathToFileURL(join(folder, 'index.js')));
  assert.match(readFileSync(join(folder, 'react.js'), 'utf8'), /^(\/\*.*\*\/\s*)?"use client"/);
});
