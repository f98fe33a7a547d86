/* global probe */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quarry, QUARRY, ROOT, temporaryFolder } from '../../support/command.mjs';

const STRICT_POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'";

export default function ({ test, route, read, site, timesAsked, blankPage }) {
  const withoutScript = () => route('blank.html', { body: blankPage.replace(/<script.*/, '') });

  test('the poster holds the place, then gives way to a first frame like it', async (page) => {
    const seen = await page.evaluate(async () => {
      const element = probe.add({ src: null, poster: 'poster.webp' });
      element.style.cssText = 'width: 192px';
      const before = { layer: probe.showing(element), height: element.offsetHeight };
      element.src = 'scene.glb';
      await probe.outcome(element);
      const settings = { size: 48, background: 'black' };
      const poster = probe.pixels(await probe.image('poster.webp'), settings);
      return {
        before,
        after: { layer: probe.showing(element), height: element.offsetHeight },
        difference: probe.difference(poster, probe.pixels(element, settings)),
        events: probe.events,
        loaded: element.loaded,
      };
    });
    assert.deepEqual(seen.before, { layer: 'poster', height: 192 });
    assert.deepEqual(seen.after, { layer: 'canvas', height: 192 });
    assert.ok(seen.difference < 3, `the poster is ${seen.difference} levels from the first frame`);

    assert.ok(seen.loaded);
    assert.deepEqual(seen.events.pop(), { type: 'load', url: 'scene.glb' });
    const shares = seen.events.map((event) => event.totalProgress);
    assert.ok(shares.length > 1 && shares.every((share, i) => share >= (shares[i - 1] ?? 0)));
    assert.equal(shares.at(-1), 1);
  });

  test('a browser frame matches the native one', async (page) => {
    const shot = join(temporaryFolder(), 'shot.png');
    const pose = ['--size', '200x160', '--time', '2', '--pointer', '0.8,0.5'];
    quarry(['render', join(site, 'scene.glb'), '-o', shot, ...pose]);
    route('shot.png', { body: readFileSync(shot) });
    const [atFirst, atLast] = await page.evaluate(async () => {
      const element = probe.add();
      element.style.cssText = 'width: 200px; height: 160px';
      element.lookAt(0.8, 0.5);
      await probe.outcome(element);
      const native = probe.pixels(await probe.image('shot.png'), { background: 'black' });
      const distance = () =>
        probe.difference(native, probe.pixels(element, { background: 'black' }));
      const first = distance();
      await probe.frames(5, 500);
      return [first, distance()];
    });
    assert.ok(atLast < 0.5, `the frames are ${atLast} levels apart`);
    assert.ok(atFirst > 3 * atLast, `an unturned head is only ${atFirst} levels away`);
  });

  test('a lazy scene loads when it nears the window, and an eager one at once', async (page) => {
    route('eager.glb', { body: read('scene.glb') });
    await page.evaluate(async () => {
      document.body.style.paddingTop = '2000px';
      globalThis.lazy = probe.add();
      await probe.mount({ src: 'eager.glb', loading: 'eager' });
    });
    assert.equal(timesAsked('scene.glb'), 0);
    const top = await page.evaluate(async () => {
      scrollTo(0, 2000 - innerHeight - 40);
      await probe.outcome(globalThis.lazy);
      return globalThis.lazy.getBoundingClientRect().top - innerHeight;
    });
    assert.ok(top > 0, 'it loaded while still below the window');
    assert.equal(timesAsked('quarry.wasm'), 1);
  });

  test(
    'shaders compile and draw before any of the scene has come',
    async (page) => {
      const layer = await page.evaluate(async () => {
        const element = probe.add({ poster: 'poster.webp' });
        await probe.until(() => {
          const gl = probe.contexts[0]?.deref();
          return gl?.getParameter(gl.CURRENT_PROGRAM);
        });
        return probe.showing(element);
      });
      assert.equal(layer, 'poster');
      assert.deepEqual(page.warnings.filter((text) => /INVALID|unit/.test(text)), []);
    },
    { before: () => route('scene.glb', { hangs: true }) },
  );

  test(
    'it works under a strict policy, from a sub-path, with the wrong type for .wasm',
    async (page) => {
      const shown = await page.evaluate(async () => {
        const element = await probe.mount({ poster: 'poster.webp' });
        return { layer: probe.showing(element), area: probe.stone(element).area };
      });
      assert.equal(shown.layer, 'canvas');
      assert.ok(shown.area > 500);
    },
    {
      before() {
        route('blank.html', {
          body: blankPage,
          headers: { 'content-security-policy': STRICT_POLICY },
        });
        route('quarry.wasm', { headers: { 'content-type': 'text/plain' } });
      },
    },
  );

  test(
    'the npm package opens scenes of version 1, and fetches the code of each kind as needed',
    async (page) => {
      const folder = join(dirname(QUARRY), 'web/package');
      for (const kind of ['statue', 'meadow']) {
        const fixture = join(ROOT, `tests/fixtures/version-1/${kind}.glb`);
        route(`${kind}.glb`, { body: readFileSync(fixture) });
        for (const name of ['index.js', `${kind}/kind.js`, `${kind}/quarry.wasm`]) {
          route(name, { body: readFileSync(join(folder, name)) });
        }
        const { area } = await page.evaluate(async (src) => {
          await import('./index.js');
          return probe.stone(await probe.mount({ src }));
        }, `${kind}.glb`);
        assert.ok(area > 500);
        assert.equal(timesAsked('meadow/quarry.wasm'), kind === 'meadow' ? 1 : 0);
      }
    },
    { before: withoutScript },
  );

  test('the wasm attribute overrules the address, and a new src loads anew', async (page) => {
    route('elsewhere.bin', { body: read('quarry.wasm') });
    route('second.glb', { body: read('scene.glb') });
    const seen = await page.evaluate(async () => {
      const element = await probe.mount({ wasm: 'elsewhere.bin', poster: 'poster.webp' });
      element.src = 'second.glb';
      const between = [element.loaded, probe.showing(element)];
      return { between, outcome: await probe.outcome(element), layer: probe.showing(element) };
    });
    assert.deepEqual(seen, {
      between: [false, 'poster'],
      outcome: { type: 'load', url: 'second.glb' },
      layer: 'canvas',
    });
    assert.equal(timesAsked('quarry.wasm'), 0);
  });

  test(
    'properties mirror attributes, even when set before the element is defined',
    async (page) => {
      const seen = await page.evaluate(async () => {
        const element = document.body.appendChild(document.createElement('quarry-scene'));
        const values = { alt: 'A bust', poster: 'poster.webp', theme: 'light', particles: 'none' };
        Object.assign(element, values, { paused: true, loading: 'eager' });
        await import('./quarry.js');
        await import('./quarry.js?a-second-copy');
        const attributes = [...element.attributes].map(({ name, value }) => `${name}=${value}`);
        element.setAttribute('theme', 'dark');
        element.removeAttribute('paused');
        return { attributes: attributes.sort(), theme: element.theme, paused: element.paused };
      });
      assert.deepEqual(seen, {
        attributes: [
          'alt=A bust',
          'loading=eager',
          'particles=none',
          'paused=',
          'poster=poster.webp',
          'theme=light',
        ],
        theme: 'dark',
        paused: false,
      });
      assert.equal(await page.getByRole('img', { name: 'A bust' }).count(), 1);
    },
    { before: withoutScript },
  );
}
