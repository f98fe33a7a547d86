// The demo's statue in Chromium on each back end, beside a three.js page with the same scene file.
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { hostFolder, launchBrowser, openPage, SOFTWARE_WEBGPU } from '../tests/support/browser.mjs';
import { ROOT, visibleFiles } from '../tests/support/command.mjs';
import { FIGURE, median, peer, quarry, row, run, scratch } from './support.mjs';

const VIEWPORT = { width: 1280, height: 720 };
const VISITS = 3;
const FRAMES = 5;
/** The "Fast 4G" of Chromium's developer tools: 9 Mbit/s less a tenth, and 165 ms a request. */
const LINK = {
  offline: false,
  latency: 165,
  downloadThroughput: 1_012_500,
  uploadThroughput: 168_750,
};

const HEAD = '<!doctype html><link rel="icon" href="data:,"><body style="margin:0">';
const preload = (name) =>
  name.endsWith('.js')
    ? `<link rel="modulepreload" href="${name}">`
    : `<link rel="preload" href="${name}" as="fetch" crossorigin>`;

const BACKENDS = {
  webgl: { label: 'WebGL 2', peer: 'WebGLRenderer', files: ['quarry.wasm'], mostKb: 60, flags: [] },
  webgpu: {
    label: 'WebGPU',
    peer: 'WebGPURenderer',
    files: ['quarry-webgpu.js', 'quarry-webgpu.wasm'],
    mostKb: 70,
    flags: SOFTWARE_WEBGPU,
  },
};

const threeForWebGpu = {
  name: 'three',
  setup(bundler) {
    const path = join(ROOT, 'node_modules/three/build/three.webgpu.js');
    bundler.onResolve({ filter: /^three$/ }, () => ({ path }));
  },
};

/** Both pages fill the window and preload what they need. Only Quarry's also fetches a poster. */
async function makePages(site, backend) {
  await build({
    entryPoints: [peer('three_hero.mjs')],
    outfile: join(site, `three-${backend}.js`),
    bundle: true,
    minify: true,
    format: 'esm',
    logLevel: 'error',
    define: { WEBGPU: `${backend === 'webgpu'}` },
    plugins: backend === 'webgpu' ? [threeForWebGpu] : [],
  });
  writeFileSync(
    join(site, `three-${backend}.html`),
    `${HEAD}<script type="module" src="three-${backend}.js"></script>${preload('scene.glb')}`,
  );
  writeFileSync(
    join(site, `quarry-${backend}.html`),
    `${HEAD}<script type="module" src="quarry.js"></script>
     ${[...BACKENDS[backend].files, 'scene.glb'].map(preload).join('')}
     <quarry-scene src="scene.glb" poster="poster.webp" loading="eager" renderer="${backend}"
     style="height:100vh"></quarry-scene>`,
  );
}

/** Runs in the page. Each time includes the wait for the GPU, and frames come only when asked for. */
function installStopwatch() {
  let context;
  let callbacks = [];
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, settings) {
    const made = getContext.call(this, type, settings);
    context = type === '2d' ? context : made;
    return made;
  };
  globalThis.requestAnimationFrame = (callback) => callbacks.push(callback);
  const device = () => context.getConfiguration?.().device;
  const finish = async () => {
    context.readPixels?.(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
    await device()?.queue.onSubmittedWorkDone();
    return performance.now();
  };
  globalThis.firstFrameMs = new Promise((resolve) => {
    const isPicture = (target) => target.matches('canvas, quarry-scene');
    document.addEventListener('load', ({ target }) => isPicture(target) && resolve(finish()), true);
  });
  globalThis.frameMs = async (frame) => {
    const start = performance.now();
    const due = callbacks;
    callbacks = [];
    due.forEach((callback) => callback((frame * 1000) / 60));
    return (await finish()) - start;
  };
  globalThis.describeGpu = () => {
    const info = context.getExtension?.('WEBGL_debug_renderer_info');
    return info
      ? { backend: 'webgl', gpu: context.getParameter(info.UNMASKED_RENDERER_WEBGL) }
      : { backend: 'webgpu', gpu: device().adapterInfo.architecture };
  };
}

/** A new browser each time, so that nothing is cached and no shader is compiled yet. */
async function visit(url, backend) {
  const browser = await launchBrowser(BACKENDS[backend].flags);
  try {
    const page = await openPage(browser, { viewport: VIEWPORT });
    await page.addInitScript(installStopwatch);
    const session = await page.context().newCDPSession(page);
    await session.send('Network.enable');
    await session.send('Network.emulateNetworkConditions', LINK);
    await page.goto(url, { waitUntil: 'commit' });
    const first = await page.evaluate(() => globalThis.firstFrameMs);
    const downloaded = await page.evaluate(() => {
      return Math.max(...performance.getEntriesByType('resource').map((each) => each.responseEnd));
    });
    const frames = [];
    for (let frame = 0; frame < FRAMES; frame++) {
      frames.push(await page.evaluate((number) => globalThis.frameMs(number), frame));
    }
    const used = await page.evaluate('describeGpu()');
    assert.equal(used.backend, backend, url);
    assert.deepEqual(page.problems, []);
    return { first, downloaded, frame: median(frames), gpu: used.gpu };
  } finally {
    await browser.close();
  }
}

function gzippedKb(folder, names) {
  const sizes = names.map((name) => gzipSync(readFileSync(join(folder, name))).length);
  return sizes.reduce((sum, size) => sum + size) / 1000;
}

async function timeRows(site, backend) {
  const { label, peer: renderer } = BACKENDS[backend];
  const host = await hostFolder(site, { gzip: true });
  const visits = { quarry: [], three: [] };
  for (let i = 0; i < VISITS; i++) {
    for (const [name, results] of Object.entries(visits)) {
      results.push(await visit(`${host.url}${name}-${backend}.html`, backend));
    }
  }
  host.close();
  const typical = (name, measure) => median(visits[name].map((result) => result[measure]));
  const pair = (measure) => {
    return {
      quarry: typical('quarry', measure),
      peer_value: typical('three', measure),
      unit: 'ms',
    };
  };
  const downloads = pair('downloaded');
  row({
    what: `a frame in Chromium on ${label}, ${VIEWPORT.width}x${VIEWPORT.height}`,
    peer: `three.js's ${renderer}, clearcoat material`,
    ...pair('frame'),
    target: 1,
    note: /swiftshader/i.test(visits.quarry[0].gpu) ? 'software rendering' : visits.quarry[0].gpu,
  });
  row({
    what: `first live frame on ${label}, on throttled 4G`,
    peer: 'the same three.js page',
    ...pair('first'),
    target: 1.5,
    note: `downloads end at ${downloads.quarry.toFixed(0)} and ${downloads.peer_value.toFixed(0)} ms`,
  });
}

function programRow(site, backend) {
  const { label, files, mostKb } = BACKENDS[backend];
  row({
    what: `a statue's script and WebAssembly on ${label}, gzipped`,
    quarry: gzippedKb(site, ['quarry.js', ...files]),
    unit: 'KB',
    peer: 'the three.js page',
    peer_value: gzippedKb(site, [`three-${backend}.js`]),
    limit: mostKb,
  });
}

function siteRows(site) {
  const [concept, traced] = [scratch('web-concept.png'), scratch('web-traced/')];
  run(quarry, ['render', join(site, 'scene.glb'), '-o', concept, '--background', '#101012']);
  const stones = { 'the default stone': [] };
  if (process.env.QUARRY_MARBLE) {
    stones['a scan'] = ['--marble', process.env.QUARRY_MARBLE];
  }
  for (const [stone, flags] of Object.entries(stones)) {
    run(quarry, ['statue', FIGURE, '-o', traced, '--concept', concept, ...flags]);
    const fetched = visibleFiles(traced).filter((name) => !BACKENDS.webgpu.files.includes(name));
    const size = gzippedKb(traced, fetched);
    row({
      what: `all that a visitor fetches of a site with a concept, on ${stone}, gzipped`,
      quarry: size,
      unit: 'KB',
      limit: 1100,
    });
  }
}

const site = scratch('web-site');
run(quarry, ['statue', FIGURE, '-o', `${site}/`, '--quiet']);
for (const backend of Object.keys(BACKENDS)) {
  await makePages(site, backend);
  await timeRows(site, backend);
  programRow(site, backend);
}
siteRows(site);
