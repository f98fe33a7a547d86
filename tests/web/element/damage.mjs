/* global probe */
import assert from 'node:assert/strict';

/** Gives the page `probe.only`, paused, and `probe.shows(damage)`, which compares its picture. */
function mountStill(page, attributes) {
  return page.evaluate(async (given) => {
    const element = (probe.only = await probe.mount({ paused: '', ...given }));
    const picture = () => probe.frames(2).then(() => probe.pixels(element));
    const known = new Map([[0, await picture()]]);
    // The walls between the pieces arrive after the first frame.
    element.damage = 1;
    while (probe.difference(await picture(), known.get(0)) === 0);
    for (const damage of [0.5, 1]) {
      element.damage = damage;
      known.set(damage, await picture());
    }
    element.damage = given?.damage;
    probe.shows = async () => {
      const now = await picture();
      return [...known].find(([, pixels]) => probe.difference(now, pixels) < 0.05)?.[0];
    };
  }, attributes);
}

export default function ({ test }) {
  test('the attribute, the property and the style break the statue, and mend it', async (page) => {
    await mountStill(page);
    const seen = await page.evaluate(async () => {
      const element = probe.only;
      const steps = [
        () => element.setAttribute('damage', '0.5'),
        () => (element.damage = 7),
        () => (element.damage = 'much'),
        () => document.body.style.setProperty('--quarry-damage', '0.5'),
        () => (element.damage = 0),
      ];
      const results = [];
      for (const step of steps) {
        await probe.frames(12);
        step();
        results.push([await probe.shows(), element.damage]);
      }
      return results;
    });
    assert.deepEqual(seen, [[0.5, 0.5], [1, 7], [0, 0], [0.5, 0.5], [0, 0]]);
  });

  test('the late walls come without the pictures being uploaded again', async (page) => {
    await page.evaluate(() => {
      const { prototype } = WebGL2RenderingContext;
      const { texImage2D } = prototype;
      probe.uploaded = [];
      prototype.texImage2D = function (...args) {
        probe.uploaded.push(...args.filter((each) => each instanceof ImageBitmap));
        return texImage2D.apply(this, args);
      };
    });
    await mountStill(page);
    const [uploads, pictures] = await page.evaluate(() => {
      return [probe.uploaded.length, new Set(probe.uploaded).size];
    });
    assert.ok(pictures > 0);
    assert.equal(uploads, pictures);
  });

  test('a transition of the style passes through the damages between', async (page) => {
    await mountStill(page);
    const shown = await page.evaluate(() => {
      probe.only.style.cssText += 'transition: --quarry-damage 1000s linear; --quarry-damage: 1';
      const [transition] = probe.only.getAnimations();
      transition.pause();
      transition.currentTime = 500_000;
      return probe.shows();
    });
    assert.equal(shown, 0.5);
  });

  test('damage="scroll" follows the page, except under reduced motion', async (page) => {
    await mountStill(page, { damage: 'scroll' });
    const shownAt = (top) => page.evaluate((y) => (scrollTo(0, y), probe.shows()), top);
    await page.evaluate(() => (document.body.style.height = '3000px'));
    assert.deepEqual([await shownAt(0), await shownAt(80), await shownAt(0)], [0, 1, 0]);

    await page.evaluate(() => (probe.only.style.cssText += 'position: sticky; top: 0'));
    const middle = (3000 - 96) / 2 + 8;
    assert.equal(await shownAt(middle), 0.5);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    const [scrolled, atTop] = [middle, 0].map((y) => async () => {
      await shownAt(y);
      return page.evaluate(() => probe.pixels(probe.only).join());
    });
    assert.ok((await scrolled()) === (await atTop()));
  });

  test(
    'the generated page holds the statue in view while it falls apart',
    async (page) => {
      await page.setViewportSize({ width: 240, height: 640 });
      await page.evaluate(() => probe.until(() => document.querySelector('quarry-scene').loaded));
      const scene = page.locator('quarry-scene');
      const before = await scene.boundingBox();
      await page.evaluate(() => scrollTo({ top: 500, behavior: 'instant' }));
      assert.deepEqual(await scene.boundingBox(), before);
      assert.equal(await scene.getAttribute('damage'), 'scroll');
    },
    { visit: '' },
  );
}
