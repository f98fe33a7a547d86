/* global probe */
import assert from 'node:assert/strict';

function assertNear(value, expected, slack) {
  assert.ok(Math.abs(value - expected) <= slack, `${value} is not within ${slack} of ${expected}`);
}

/** Mounts a paused statue as probe.only. */
function mountStill(page, attributes) {
  return page.evaluate(async (given) => {
    probe.only = await probe.mount({ paused: '', ...given });
  }, attributes);
}

/** Sets properties in a rule around the element, which nothing tells it of. */
function restyle(page, declarations) {
  return page.evaluate(async (text) => {
    document.body.style.cssText = text;
    await probe.frames(2);
    return { ...probe.stone(probe.only), picture: probe.pixels(probe.only).join() };
  }, declarations);
}

/** How light the dust is once the theme has had `seconds` to ease, from 0 to 255. */
function dustAfter(page, seconds) {
  return page.evaluate(async (time) => {
    await probe.frames(1, 0);
    await probe.frames(Math.ceil(time / 0.5), 1000 * Math.min(time, 0.5));
    return probe.dust(probe.only);
  }, seconds);
}

export default function ({ test }) {
  test('custom properties place and colour the statue, live', async (page) => {
    await mountStill(page);
    const plain = await restyle(page, '');
    const moved = await restyle(page, '--quarry-x: 12.5%; --quarry-y: -6px');
    assertNear(moved.x - plain.x, 12, 0.5);
    assertNear(moved.y - plain.y, -6, 0.5);
    assertNear((await restyle(page, '--quarry-zoom: 0.5')).area / plain.area, 0.23, 0.04);

    const green = await restyle(page, '--quarry-stone-color: oklch(70% 0.2 145)');
    assert.ok(green.green > green.red + 20);
    for (const name of ['inlay', 'key', 'rim', 'particle']) {
      const tinted = await restyle(page, `--quarry-${name}-color: red`);
      assert.ok(tinted.picture !== plain.picture, name);
    }
    const pictures = new Set([plain.picture]);
    for (const declaration of [
      'light: dusk',
      'light: stage',
      'key-azimuth: 30deg',
      'key-elevation: 0.1turn',
      'key-strength: 2',
      'rim-strength: 0',
      'fill-strength: 3',
      'exposure: -1',
      'particle-amount: 0',
      'orbit: 25deg',
    ]) {
      const { picture } = await restyle(page, `--quarry-${declaration}`);
      assert.ok(!pictures.has(picture), declaration);
      pictures.add(picture);
    }
    const invalid = await restyle(
      page,
      '--quarry-stone-color: 12px; --quarry-zoom: big; --quarry-exposure: 1px; --quarry-orbit: 2',
    );
    assert.ok(invalid.picture === plain.picture);
  });

  test('the statue fits any box', async (page) => {
    await mountStill(page);
    const [square, ...others] = await page.evaluate(async () => {
      const seen = [];
      for (const [width, height] of [
        [96, 96],
        [240, 96],
        [96, 200],
      ]) {
        probe.only.style.cssText = `width: ${width}px; height: ${height}px`;
        await probe.frames(1);
        const { x, y, area } = probe.stone(probe.only);
        seen.push({ x: x - width / 2, y: y - height / 2, area });
      }
      return seen;
    });
    for (const box of others) {
      assertNear(box.x, square.x, 0.5);
      assertNear(box.y, square.y, 0.5);
      assertNear(box.area / square.area, 1, 0.03);
    }
  });

  test('the theme is its own, else data-theme, else a dark class, else the system', async (page) => {
    await mountStill(page, { theme: null });
    const onDark = async () => (await dustAfter(page, 1)) > 128;
    const onRoot = (name, value) => {
      return page.evaluate((pair) => document.documentElement.setAttribute(...pair), [name, value]);
    };
    assert.equal(await onDark(), false);
    await page.emulateMedia({ colorScheme: 'dark' });
    assert.equal(await onDark(), true);
    await page.emulateMedia({ colorScheme: 'light' });
    assert.equal(await onDark(), false);
    await onRoot('class', 'wide dark');
    assert.equal(await onDark(), true);
    await onRoot('data-theme', 'light');
    assert.equal(await onDark(), false);

    await page.evaluate(() => (probe.only.theme = 'dark'));
    const light = await dustAfter(page, 0);
    const easing = await dustAfter(page, 0.15);
    const dark = await dustAfter(page, 1);
    assert.ok(light + 10 < easing && easing < dark - 10, `${light}, ${easing}, ${dark}`);
  });

  test('the particles attribute is live, and an unknown word gives the default', async (page) => {
    const pictures = await page.evaluate(async () => {
      const element = await probe.mount();
      await probe.frames(6, 500);
      element.paused = true;
      const seen = [];
      for (const particles of ['', 'none', 'drift', 'Shards, smoke', 'smoke,sparks']) {
        element.particles = particles;
        await probe.frames(2, 0);
        seen.push(probe.pixels(element).join());
      }
      return seen;
    });
    assert.deepEqual(
      pictures.map((each) => pictures.indexOf(each)),
      [0, 1, 2, 0, 0],
    );
  });
}
