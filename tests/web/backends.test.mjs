/* global probe */
// Both back ends in Chromium: the reference pictures, the choice between them, and a lost device.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { hostFolder, launchBrowser, openPage, SOFTWARE_WEBGPU } from '../support/browser.mjs';
import { ROOT, temporaryFolder } from '../support/command.mjs';
import {
  BLOCKS,
  distanceFromReference,
  makeSites,
  REFERENCES,
  TOLERANCE,
} from '../support/references.mjs';

const PROGRAMS = { webgl: ['quarry.wasm'], webgpu: ['quarry-webgpu.js', 'quarry-webgpu.wasm'] };

const folder = temporaryFolder();
makeSites(folder);
const [browser, host] = await Promise.all([launchBrowser(SOFTWARE_WEBGPU), hostFolder(folder)]);
after(async () => {
  await browser.close();
  host.close();
});

async function visit(context, kind, { query = '', script } = {}) {
  host.requests.length = 0;
  const body = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0">
    <script type="module" src="quarry.js"></script>`;
  host.routes.set(`/${kind}/blank.html`, { body });
  const page = await openPage(browser);
  context.after(() => Promise.all([page.close(), host.routes.clear()]));
  await page.addInitScript({ path: join(ROOT, 'tests/web/probe.js') });
  await page.addInitScript(script ?? '');
  await page.goto(`${host.url}${kind}/blank.html${query}`);
  return page;
}

function programsFetched() {
  const names = host.requests.map((path) => path.split('/').pop());
  return names.filter((name) => /wasm|webgpu/.test(name)).sort();
}

for (const renderer of Object.keys(PROGRAMS)) {
  for (const { name, scene, flags } of REFERENCES.filter((each) => each.scene in BLOCKS)) {
    test(`on ${renderer}, ${name} looks like its reference picture`, async (context) => {
      const page = await visit(context, scene);
      const backend = await page.evaluate((given) => probe.pose(...given), [flags, renderer]);
      assert.equal(backend, renderer);
      const clip = await page.locator('quarry-scene').boundingBox();
      const shot = await page.screenshot({ clip });
      const distance = distanceFromReference(name, shot, BLOCKS[scene]);
      context.diagnostic(`${distance.toFixed(2)} away`);
      assert.deepEqual([...page.problems, ...page.warnings], []);
      assert.ok(distance < TOLERANCE, `it is ${distance} away`);
      assert.deepEqual(programsFetched(), PROGRAMS[renderer]);
    });
  }
}

const TROUBLES = {
  'WebGPU is missing': { script: 'delete Navigator.prototype.gpu' },
  'no adapter is offered': { script: 'GPU.prototype.requestAdapter = async () => null' },
  'its script is not on the server': { lacks: 'quarry-webgpu.js' },
  'a WebGPU shader is refused': {
    script: 'GPUDevice.prototype.createRenderPipelineAsync = () => Promise.reject(Error("no"))',
  },
  'the first WebGPU frame is invalid': {
    script: 'GPURenderPassEncoder.prototype.setBindGroup = () => {}',
  },
  'WebGL 2 is missing': { first: 'webgl', query: '?without-webgl' },
  'its program is not on the server': { first: 'webgl', lacks: 'quarry.wasm' },
};

for (const [trouble, { first = 'webgpu', lacks, ...settings }] of Object.entries(TROUBLES)) {
  test(`${first} gives way to the other when ${trouble}`, async (context) => {
    host.routes.set(`/statue/${lacks}`, { status: 404 });
    const page = await visit(context, 'statue', settings);
    const seen = await page.evaluate(async (renderer) => {
      const element = await probe.mount({ renderer });
      const ends = probe.events.map(({ type }) => type).filter((type) => type !== 'progress');
      return { backend: element.backend, layers: probe.showing(element), ends };
    }, first);
    const backend = first === 'webgl' ? 'webgpu' : 'webgl';
    assert.deepEqual(seen, { backend, layers: 'canvas', ends: ['load'] });
    assert.equal(host.requests.filter((path) => path.endsWith('scene.glb')).length, 1);
  });
}

test('a generated page downloads only the back end that it asks for', async () => {
  const page = await openPage(browser);
  // Stopping at the program's start spares the compiling of shaders.
  await page.addInitScript('WebAssembly.compile = () => new Promise(() => (self.asked = true))');
  for (const [address, backend] of [
    ['statue/', 'webgl'],
    ['statue/?renderer=webgpu', 'webgpu'],
    ['meadow/', 'webgpu'],
    ['meadow/?renderer=webgl', 'webgl'],
  ]) {
    host.requests.length = 0;
    await page.goto(host.url + address);
    await page.waitForFunction('self.asked');
    await page.waitForLoadState('networkidle');
    assert.deepEqual(programsFetched(), PROGRAMS[backend], address);
  }
  await page.close();
});

test('a lost device shows the poster, and comes back with the same picture', async (context) => {
  const page = await visit(context, 'statue');
  await page.evaluate(async () => {
    probe.only = await probe.mount({ renderer: 'webgpu', poster: 'poster.webp' });
    probe.only.lookAt(1, 0);
    await probe.frames(3, 400);
    probe.only.paused = true;
    await probe.frames(2);
  });
  const before = await page.screenshot();
  const seen = await page.evaluate(async () => {
    const layers = [];
    const note = () => layers.push(probe.showing(probe.only));
    const frame = probe.canvas(probe.only).parentElement;
    new MutationObserver(note).observe(frame, { attributes: true });
    probe.canvas(probe.only).getContext('webgpu').getConfiguration().device.destroy();
    await probe.until(() => layers.includes('canvas'));
    await probe.settle();
    return { layers, loads: probe.events.filter(({ type }) => type === 'load').length };
  });
  assert.deepEqual(seen, { layers: ['poster', 'canvas'], loads: 1 });
  assert.ok(before.equals(await page.screenshot()));
  assert.deepEqual(page.problems, []);
});
