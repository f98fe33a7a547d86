/* global probe, axe */
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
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

export default function ({ test, route, timesAsked, blankPage }) {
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
      await press('Dark theme');
      assert.equal(await page.getByRole('button', { pressed: true }).count(), 2);
      assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
      assert.equal(await page.evaluate(() => probe.only.paused), true);
      assert.equal(await page.evaluate(() => probe.only.particles), 'drift');
      for (const name of ['scene.glb', 'quarry.wasm', 'poster.webp']) {
        assert.equal(timesAsked(name), 1, name);
      }
    },
    { visit: '?particles=drift' },
  );

  test(
    'titles, descriptions and parameters stay text, and the two lines embed the statue',
    async (page) => {
      assert.equal(await page.title(), TITLE);
      assert.equal(await page.textContent('h1'), TITLE);
      assert.equal(await page.getAttribute('quarry-scene', 'alt'), ALT);
      assert.equal(await page.locator('script, img[src=x], b').count(), 1);
      assert.equal(await page.getAttribute('html', 'data-theme'), null);

      const lines = await page.textContent('#embed-code');
      assert.equal(lines.split('\n').length, 2);
      route('other/page.html', {
        body: blankPage.replace(/<script.*/, lines).replace('poster', '../poster'),
      });
      await page.goto(new URL('other/page.html', page.url()).href);
      await loaded(page);
      assert.equal(await page.evaluate(() => probe.only.alt), ALT);
    },
    { visit: `${WITHOUT_WEBGL}&particles="><b>&theme="><b>` },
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
      assert.deepEqual(await boxes(page), before);
      assert.deepEqual(await page.locator('[part=poster]').boundingBox(), poster);
    },
    { visit: WITHOUT_WEBGL, before: () => route('quarry.js', { body: '' }) },
  );
}
