/* global probe, axe */
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { pressToCopy } from '../../support/browser.mjs';
import { ALT, TITLE } from './studio.mjs';

const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

const loaded = (page) => {
  return page.evaluate(async () => {
    probe.only = document.querySelector('quarry-scene');
    await probe.until(() => probe.only.loaded);
  });
};

/** Layout needs no frames, which are slow at full size. */
const WITHOUT_WEBGL = '?without-webgl';

function boxes(page) {
  return Promise.all(
    ['h1', 'quarry-scene', '#theme'].map((each) => page.locator(each).boundingBox()),
  );
}

export default function ({ test, route, timesAsked, host, read }) {
  test(
    'the statue follows the pointer on the real page, and its buttons work',
    async (page) => {
      await loaded(page);
      for (const [x, side] of [
        [2, 'left'],
        [318, 'right'],
      ]) {
        await page.mouse.move(x, 100);
        const turn = await page.evaluate(() =>
          probe.frames(3, 500).then(() => probe.turn(probe.only)),
        );
        assert.equal(turn, side);
      }
      const press = (name) => page.getByRole('button', { name }).dispatchEvent('click');
      await press('Pause');
      assert.equal(await page.evaluate(() => probe.only.paused), true);
      await press('Play');
      assert.equal(await page.evaluate(() => probe.only.paused), false);
      assert.equal(await page.evaluate(() => probe.only.particles), 'drift');
      for (const name of ['scene.glb', 'quarry.wasm', 'poster.webp']) {
        assert.equal(timesAsked(name), 1, name);
      }
    },
    { visit: '?particles=drift' },
  );

  test(
    'titles, descriptions and parameters stay text',
    async (page) => {
      assert.equal(await page.title(), TITLE);
      assert.equal(await page.textContent('h1'), TITLE);
      assert.equal(await page.getAttribute('quarry-scene', 'alt'), ALT);
      assert.equal(await page.locator('body script, img[src=x], b').count(), 0);
      assert.equal(await page.getAttribute('html', 'data-theme'), null);
      assert.equal(await page.getByRole('link', { name: 'Home' }).getAttribute('href'), '../');
    },
    { visit: `${WITHOUT_WEBGL}&particles="><b>&theme="><b>` },
  );

  test(
    'the copied lines work with the folder beside a page, at the root and deeper',
    async (page) => {
      const copy = async (address) => {
        await page.goto(new URL(address + WITHOUT_WEBGL, host.url).href);
        const button = page.getByRole('button', { name: 'Copy the lines' });
        const { answer, copied } = await pressToCopy(button);
        assert.equal(answer, 'Copied');
        return copied;
      };
      // As `quarry serve` shows the folder, whose name is then not in the address.
      for (const name of ['', 'quarry.js', 'quarry.wasm', 'scene.glb', 'poster.webp']) {
        host.routes.set(`/${name}`, { body: read(name || 'index.html') });
      }
      const lines = await copy('/');
      assert.equal(await copy('/art/statue/'), lines);
      host.routes.clear();
      for (const path of ['/mine.html', '/art/mine.html']) {
        const body = `<!doctype html><link rel="icon" href="data:,"><body style="width:64px">${lines}`;
        host.routes.set(path, { body });
        await page.goto(new URL(path, host.url).href);
        await loaded(page);
        assert.equal(await page.evaluate(() => probe.only.alt), ALT);
      }
    },
    { permissions: ['clipboard-read', 'clipboard-write'] },
  );

  test(
    'the theme is remembered, even before the script has come',
    async (page) => {
      await page.getByRole('button', { name: 'Dark theme' }).dispatchEvent('click');
      await page.getByRole('button', { name: 'Light theme' }).waitFor();
      route('quarry.js', { body: '' });
      await page.reload();
      assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
      await page.evaluate(() => localStorage.clear());
    },
    { visit: WITHOUT_WEBGL },
  );

  test(
    "no edge of the element's box cuts the statue, on any screen",
    async (page) => {
      for (const [width, height] of [
        [360, 640],
        [768, 1024],
        [844, 390],
      ]) {
        await page.setViewportSize({ width, height });
        const [box, picture] = await Promise.all(
          ['quarry-scene', '[part=poster]'].map((each) => page.locator(each).boundingBox()),
        );
        assert.deepEqual(picture, box);
      }
    },
    { visit: WITHOUT_WEBGL },
  );

  test(
    'on a desktop and a phone the page fits, holds still and passes axe-core in both themes',
    async (page) => {
      await page.addScriptTag({ path: AXE });
      for (const [width, height, colorScheme] of [
        [1440, 900, 'dark'],
        [390, 844, 'light'],
      ]) {
        await page.setViewportSize({ width, height });
        await page.emulateMedia({ colorScheme });
        const [headline, statue, button] = await boxes(page);
        assert.ok(
          headline.x + headline.width <= statue.x + 1 || statue.y + statue.height <= headline.y + 1,
        );
        assert.ok(
          statue.width >= 390 && statue.height >= 390 && button.y + button.height <= height,
        );
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        assert.deepEqual(await page.evaluate(async () => (await axe.run()).violations), []);
      }
    },
    { visit: WITHOUT_WEBGL },
  );

  test(
    'the poster shows before any script has run, and nothing shifts after',
    async (page) => {
      const before = await boxes(page);
      const poster = await page.locator('quarry-scene > img').boundingBox();
      assert.ok(poster.width >= before[1].width);
      route('quarry.js', {});
      await page.evaluate(() => import('./quarry.js?late'));
      await loaded(page);
      assert.deepEqual(await boxes(page), before);
      assert.deepEqual(await page.locator('[part=poster]').boundingBox(), poster);
    },
    { visit: '', before: () => route('quarry.js', { body: '' }) },
  );
}
