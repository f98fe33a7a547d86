/* global probe */
// What the generated page says when its picture is not live, and which controls it then offers.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

async function assertStill(page, reason, buttons) {
  await page.locator(':is(#notice, noscript p):visible').waitFor();
  assert.match(await page.innerText('.words'), /This is a still picture/);
  assert.match(await page.innerText('.words'), reason);
  assert.doesNotMatch(await page.innerText('.words'), /pointer|Loading/);
  assert.deepEqual(await page.locator('button:visible').allInnerTexts(), buttons);
}

export default function ({ test, route, site }) {
  const SCRIPTED = ['Dark theme', 'Copy the lines'];
  const cases = [
    ['with no GPU API', /no WebGL 2 and no WebGPU/, SCRIPTED, { visit: '?without-webgl' }],
    ['without its scene', /404.*scene\.glb/, SCRIPTED, { lacks: 'scene.glb' }],
    ['without its script', /quarry\.js did not load/, [], { lacks: 'quarry.js' }],
    ['from disk', /file on disk/, [], { visit: pathToFileURL(join(site, 'index.html')).href }],
    ['with JavaScript off', /JavaScript is turned off/, [], { javaScriptEnabled: false }],
  ];
  for (const [name, reason, buttons, { lacks, ...settings }] of cases) {
    const before = () => route(lacks, { status: 404 });
    test(
      `${name} it says that it is a poster, and hides dead controls`,
      async (page) => {
        await assertStill(page, reason, buttons);
        assert.ok(await page.locator('img:visible').evaluate((img) => img.naturalWidth > 0));
      },
      { visit: '', before, mayComplain: true, ...settings },
    );
  }

  test(
    'under reduced motion it says that it is still, until that is turned off',
    async (page) => {
      await page.emulateMedia({ reducedMotion: 'reduce' });
      await assertStill(page, /reduce motion/, SCRIPTED);
      await page.emulateMedia({ reducedMotion: 'no-preference' });
      await page.getByRole('button', { name: 'Pause' }).waitFor();
      assert.doesNotMatch(await page.innerText('.words'), /still picture/);
      assert.equal(await page.evaluate(() => probe.contexts.length), 1);
    },
    { visit: '' },
  );

  test(
    'a slow connection is called loading',
    async (page) => {
      await page.getByText('Loading…').waitFor();
      assert.doesNotMatch(await page.innerText('body'), /disk|still picture/);
      assert.equal(await page.locator('button:visible').count(), 0);
    },
    { visit: '', waitUntil: 'commit', before: () => route('quarry.js', { hangs: true }) },
  );
}
