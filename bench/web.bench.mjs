// The demo's statue in Chromium, beside a three.js page that shows the same scene file.
import { build } from 'esbuild';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { hostFolder, launchBrowser, openPage } from '../tests/support/browser.mjs';
import { ROOT, visibleFiles } from '../tests/support/command.mjs';
import { median, peer, quarry, row, run, scratch } from './support.mjs';

const demoFigure = join(ROOT, 'build/demo/man.off');
const VIEWPORT = { width: 1280, height: 720 };
const VISITS = 3;
const FRAMES = 15;
/** The "Fast 4G" of Chromium's developer tools: 9 Mbit/s less a tenth, and 165 ms a request. */
const LINK = {
  offline: false,
  latency: 165,
  downloadThroughput: 1_012_500,
  uploadThroughput: 168_750,
};

const HEAD = '<!doctype html><link rel="icon" href="data:,"><body style="margin:0">';
const preload = (name) => `<link rel="preload" href="${name}" as="fetch" crossorigin>`;

/** Both pages fill the window and preload what they need. Only Quarry's also fetches a poster. */
async function makePages(site) {
  run(quarry, ['statue', demoFigure, '-o', `${site}/`, '--quiet']);
  const outfile = join(site, 'three.js');
  await build({
    entryPoints: [peer('three_hero.mjs')],
    outfile,
    bundle: true,
    minify: true,
    format: 'esm',
  });
  writeFileSync(
    join(site, 'three.html'),
    `${HEAD}<script type="module" src="three.js"></script>${preload('scene.glb')}`,
  );
  writeFileSync(
    join(site, 'quarry.html'),
    `${HEAD}<script type="module" src="quarry.js"></script>${preload('quarry.wasm')}
     ${preload('scene.glb')}<quarry-scene src="scene.glb" poster="poster.webp" loading="eager"
     style="height:100vh"></quarry-scene>`,
  );
}

/** Runs in the page. Reading a pixel waits for the GPU, and frames come only when asked for. */
function installStopwatch() {
  let gl;
  let callbacks = [];
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, settings) {
    const context = getContext.call(this, type, settings);
    gl = type === 'webgl2' ? context : gl;
    return context;
  };
  globalThis.requestAnimationFrame = (callback) => callbacks.push(callback);
  const finish = () => {
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now();
  };
  globalThis.firstFrameMs = new Promise((resolve) => {
    const isPicture = (target) => target.matches('canvas, quarry-scene');
    document.addEventListener('load', ({ target }) => isPicture(target) && resolve(finish()), true);
  });
  globalThis.frameMs = (frame) => {
    const start = performance.now();
    const due = callbacks;
    callbacks = [];
    due.forEach((callback) => callback((frame * 1000) / 60));
    return finish() - start;
  };
  globalThis.gpuName = () => {
    return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  };
}

/** A new browser each time, so that nothing is cached and no shader is compiled yet. */
async function visit(url) {
  const browser = await launchBrowser();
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
    return { first, downloaded, frame: median(frames), gpu: await page.evaluate('gpuName()') };
  } finally {
    await browser.close();
  }
}

function gzippedKb(folder, names) {
  const sizes = names.map((name) => gzipSync(readFileSync(join(folder, name))).length);
  return sizes.reduce((sum, size) => sum + size) / 1000;
}

async function timeRows(site) {
  const host = await hostFolder(site, { gzip: true });
  const visits = { quarry: [], three: [] };
  for (let i = 0; i < VISITS; i++) {
    for (const [name, results] of Object.entries(visits)) {
      results.push(await visit(`${host.url}${name}.html`));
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
    what: `a frame in Chromium, ${VIEWPORT.width}x${VIEWPORT.height}`,
    peer: 'three.js, clearcoat material',
    ...pair('frame'),
    target: 1,
    note: visits.quarry[0].gpu.includes('SwiftShader')
      ? 'software rendering'
      : visits.quarry[0].gpu,
  });
  row({
    what: 'first live frame on throttled 4G',
    peer: 'the same three.js page',
    ...pair('first'),
    target: 2,
    note: `downloads end at ${downloads.quarry.toFixed(0)} and ${downloads.peer_value.toFixed(0)} ms`,
  });
}

function sizeRows(site) {
  row({
    what: "script and WebAssembly of a statue's site, gzipped",
    quarry: gzippedKb(site, ['quarry.js', 'quarry.wasm']),
    unit: 'KB',
    peer: 'the three.js page',
    peer_value: gzippedKb(site, ['three.js']),
    limit: 60,
  });
  const [concept, traced] = [scratch('web-concept.png'), scratch('web-traced/')];
  run(quarry, ['render', join(site, 'scene.glb'), '-o', concept, '--background', '#101012']);
  const stones = { 'the default stone': [] };
  if (process.env.QUARRY_MARBLE) {
    stones['a scan'] = ['--marble', process.env.QUARRY_MARBLE];
  }
  for (const [stone, flags] of Object.entries(stones)) {
    run(quarry, ['statue', demoFigure, '-o', traced, '--concept', concept, ...flags]);
    const size = gzippedKb(traced, visibleFiles(traced));
    row({
      what: `the whole site with a concept, on ${stone}, gzipped`,
      quarry: size,
      unit: 'KB',
      limit: 1000,
    });
  }
}

const site = scratch('web-site');
await makePages(site);
await timeRows(site);
sizeRows(site);
