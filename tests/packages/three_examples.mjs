// Usage: three_examples.mjs TARBALL. Builds the three.js and Fiber examples with the packed npm
// package, and drives them in Chromium.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { exportScene, makeScene } from '../export/load.mjs';
import { hostFolder, launchBrowser, openPage, SOFTWARE_WEBGPU } from '../support/browser.mjs';
import { ROOT, temporaryFolder } from '../support/command.mjs';

const SIZE = 240;
const PATIENCE_MS = 300_000;
const MOST_FRAMES = 20;

const isRing = ([red, , blue]) => red > 90 && red > blue + 60;
const isStone = (color) => color[1] > 70 && !isRing(color);

function build(name, tarball, statue) {
  const folder = temporaryFolder();
  const filter = (path) => !['node_modules', 'package-lock.json'].includes(basename(path));
  cpSync(join(ROOT, 'examples', name), folder, { recursive: true, filter });
  cpSync(statue, join(folder, 'public/statue.glb'));
  const npm = (...args) => execFileSync('npm', args, { cwd: folder, stdio: 'pipe' });
  npm('install', '--no-audit', '--no-fund', tarball);
  npm('run', 'build');
  return join(folder, 'dist');
}

/** Runs in the page. Software rendering is slow, so a frame is drawn only when it is looked at. */
function holdFrames() {
  const request = requestAnimationFrame;
  const waiting = new Map();
  let count = 0;
  window.requestAnimationFrame = (callback) => waiting.set(++count, callback) && count;
  window.cancelAnimationFrame = (number) => waiting.delete(number);
  window.drawFrame = async () => {
    const time = await new Promise(request);
    const callbacks = [...waiting.values()];
    waiting.clear();
    callbacks.forEach((callback) => callback(time));
  };
}

/** The pixels of the next frame, column by column. */
async function look(page) {
  await page.evaluate(() => window.drawFrame());
  const { data } = PNG.sync.read(await page.screenshot());
  return Array.from({ length: SIZE }, (_, x) => {
    return Array.from({ length: SIZE }, (_, y) => data.subarray(4 * (y * SIZE + x)).subarray(0, 3));
  });
}

async function lookUntil(page, what, holds) {
  for (let frame = 0; frame < MOST_FRAMES; frame++) {
    const picture = await look(page);
    assert.deepEqual(page.problems, []);
    if (holds(picture)) {
      return picture;
    }
  }
  assert.fail(`${page.url()}: ${what}`);
}

/** Of the pixels that are stone in either picture and not the ring's, the share that differs. */
function change(first, second) {
  const pairs = first
    .flatMap((column, x) => column.map((color, y) => [color, second[x][y]]))
    .filter((pair) => pair.some(isStone) && !pair.some(isRing));
  return pairs.filter(([a, b]) => isStone(a) !== isStone(b)).length / pairs.length;
}

function ringCrossings(column) {
  return column.filter((color, y) => isRing(color) && !column.slice(0, y).slice(-6).some(isRing));
}

const scrollTo = (page, share) => page.evaluate((to) => scroll(0, to * 2 * innerHeight), share);

async function drive(browser, url) {
  const viewport = { width: SIZE, height: SIZE };
  const page = await openPage(browser, { viewport, reducedMotion: 'reduce' });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.addInitScript(holdFrames);
  await page.goto(url, { waitUntil: 'networkidle' });
  const hasStatue = (picture) => picture.flat().filter(isStone).length > 0.05 * SIZE ** 2;
  await lookUntil(page, 'no statue shows', hasStatue);
  // WebGPURenderer's first frame has no shadows.
  const whole = await look(page);
  const crossings = whole.map((column) => ringCrossings(column).length);
  assert.equal(crossings[SIZE / 2], 1, 'the ring passes in front, and is hidden behind');
  assert.ok(crossings.includes(2), 'both its halves show beside the statue');

  await scrollTo(page, 1);
  assert.equal(change(whole, await look(page)), 0, 'under reduced motion it stays whole');
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await lookUntil(page, 'scrolling does not break it', (now) => change(whole, now) > 0.4);
  await scrollTo(page, 0);
  await lookUntil(page, 'scrolling back does not mend it', (now) => change(whole, now) < 0.2);
  const isWebGpu = await page.evaluate(() => {
    return document.querySelector('canvas').getContext('webgl2') === null;
  });
  assert.equal(isWebGpu, url.endsWith('?webgpu'));
  await page.close();
  return whole;
}

export async function checkThreeExamples(tarball) {
  const statue = exportScene(makeScene(), '--texture', '512', '--compress');
  const browser = await launchBrowser(SOFTWARE_WEBGPU);
  let first;
  try {
    for (const [name, queries] of Object.entries({ three: ['', '?webgpu'], fiber: [''] })) {
      console.log(`Building the ${name} example with ${tarball}`);
      const host = await hostFolder(build(name, tarball, statue));
      try {
        for (const query of queries) {
          const whole = await drive(browser, host.url + query);
          first ??= whole;
          assert.ok(change(first, whole) < 0.1, `${name}${query} draws another statue`);
        }
      } finally {
        host.close();
      }
    }
  } finally {
    await browser.close();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await checkThreeExamples(resolve(process.argv[2]));
  console.log('Both examples draw, break and mend the statue.');
}
