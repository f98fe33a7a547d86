// How the npm package's command draws: with WebGPU, without it, and in a browser.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { hostFolder, launchBrowser, openPage } from '../support/browser.mjs';
import { lineMatching, quarry, temporaryFolder } from '../support/command.mjs';
import { MAKERS, NO_GPU, SOFTWARE_GPU } from '../support/wasm/makers.mjs';
import { startWasmQuarry, wasmQuarry } from '../support/wasm/makers.mjs';

/** Mean difference of the channels, in 255ths, which two rasterisers stay well within. */
const TOLERANCE = 1.5;
const ROCK = ['rock', '--seed', '7', '--texture', '64'];
const PICTURE = ['--size', '100x80', '--background', '#0c0c0e'];

const cwd = temporaryFolder();
quarry([...ROCK, '-o', 'rock.glb'], { cwd });
quarry(['render', 'rock.glb', ...PICTURE, '-o', 'native.png'], { cwd });
const browser = await launchBrowser();
after(() => browser.close());

function distanceFromNative(bytes) {
  const [ours, native] = [bytes, readFileSync(join(cwd, 'native.png'))].map((file) => {
    return PNG.sync.read(file).data;
  });
  return native.reduce((sum, value, i) => sum + Math.abs(value - ours[i]), 0) / native.length;
}

test('render gives the native picture', () => {
  wasmQuarry(['render', 'rock.glb', ...PICTURE, '-o', 'wasm.png'], { cwd, env: SOFTWARE_GPU });
  assert.ok(distanceFromNative(readFileSync(join(cwd, 'wasm.png'))) < TOLERANCE);
});

test('with no GPU, render says so, and a site gets a plain poster', () => {
  const options = { cwd, env: NO_GPU };
  const { stderr } = wasmQuarry(['render', 'rock.glb', '-o', 'no.png'], { ...options, status: 1 });
  assert.match(stderr, /^quarry: drawing needs WebGPU, but this machine has no GPU adapter.*\n$/);
  assert.match(wasmQuarry(['meadow', '-o', 'site/'], options).stderr, /poster is a plain one/);
  assert.ok(readdirSync(join(cwd, 'site')).includes('poster.webp'));
});

test('view opens a page that shows the model, and ends with it', async (t) => {
  const opener = join(cwd, 'browser.sh');
  writeFileSync(opener, `#!/bin/sh\necho "$1" > "$0.url"\n`, { mode: 0o755 });
  const viewer = startWasmQuarry(['view', join(cwd, 'rock.glb')], { BROWSER: opener });
  t.after(() => viewer.kill());
  const [url] = await lineMatching(viewer.stderr, /http:\S+/);
  assert.equal((await fetch(new URL('/listing.json', url))).status, 404);

  const page = await openPage(browser, { viewport: { width: 100, height: 80 } });
  await page.goto(url);
  await page.waitForSelector('canvas[data-live]');
  assert.ok(distanceFromNative(await page.screenshot()) < TOLERANCE);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('+');
  while (distanceFromNative(await page.screenshot()) < TOLERANCE) {
    await sleep(100);
  }
  assert.deepEqual(page.problems, []);
  const [ending] = await Promise.all([once(viewer, 'exit'), page.close()]);
  assert.deepEqual(ending, [0, null]);
  assert.equal(readFileSync(`${opener}.url`, 'utf8').trim(), url);
});

test('in a page with no special headers, the API makes the same rock, and can be aborted', async (t) => {
  const host = await hostFolder(MAKERS);
  t.after(host.close);
  host.routes.set('/', { body: '<link rel="icon" href="data:,">' });
  const page = await openPage(browser);
  await page.goto(host.url);
  const { bytes, aborted } = await page.evaluate(async () => {
    const { rock } = await import('./browser.js');
    const stop = new AbortController();
    const settings = { signal: stop.signal, onProgress: () => stop.abort() };
    return {
      aborted: await rock({}, settings).catch((error) => error.name),
      bytes: [...(await rock({ seed: 7, texture: 64 })).bytes],
    };
  });
  assert.equal(aborted, 'AbortError');
  assert.ok(readFileSync(join(cwd, 'rock.glb')).equals(Buffer.from(bytes)));
});
