/* global probe */
import assert from 'node:assert/strict';

export default function ({ test }) {
  test('drawing stops off screen, in a hidden tab and when paused', async (page) => {
    const drawn = await page.evaluate(async () => {
      const element = await probe.mount();
      const counts = { moving: await probe.frames(2) };
      element.style.marginTop = '1000px';
      counts.offScreen = await probe.frames(2);
      element.style.marginTop = '0';
      counts.back = await probe.frames(2);

      const setHidden = (value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      };
      setHidden(true);
      counts.hidden = await probe.frames(2);
      setHidden(false);
      element.paused = true;
      await probe.frames(3);
      counts.paused = await probe.frames(12);
      counts.waiting = probe.callbacks.size;
      element.paused = false;
      await probe.frames(1);
      counts.resumed = await probe.frames(2);
      return counts;
    });
    const idle = { offScreen: 0, hidden: 0, paused: 0, waiting: 0 };
    assert.deepEqual(drawn, { moving: 2, back: 2, resumed: 2, ...idle });
  });

  test('under reduced motion, followed live, no frame is drawn', async (page) => {
    await page.evaluate(() => probe.mount().then(() => probe.frames(2)));
    await page.emulateMedia({ reducedMotion: 'reduce' });
    const picture = () => page.evaluate(() => probe.pixels(document.body.lastChild).join());
    await page.evaluate(() => probe.frames(4));
    const before = await picture();
    await page.mouse.move(300, 10);
    assert.equal(await page.evaluate(() => probe.frames(12)), 0);
    assert.equal(await page.evaluate(() => probe.callbacks.size), 0);
    assert.ok((await picture()) === before);

    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await page.evaluate(() => probe.frames(3));
    assert.ok((await picture()) !== before);
  });

  test(
    'the pixel ratio is capped, and falls while frames are slow',
    async (page) => {
      const widths = await page.evaluate(async () => {
        const element = probe.add();
        element.style.cssText = 'width: 40px';
        await probe.outcome(element);
        const widthAfter = async (count, ms) => {
          await probe.frames(count, ms);
          return probe.canvas(element).width;
        };
        const seen = [await widthAfter(8, 33), await widthAfter(8, 80)];
        element.paused = true;
        return [...seen, await widthAfter(1, 80)];
      });
      assert.deepEqual(widths, [70, 56, 70]);
    },
    { deviceScaleFactor: 3 },
  );

  test('each statue aims at the pointer or a finger from where its own head is', async (page) => {
    await page.evaluate(async () => {
      for (const side of ['left', 'right']) {
        const element = await probe.mount({ particles: 'none' });
        element.style.cssText += `position: fixed; top: 0; ${side}: 0`;
      }
    });
    const turns = () => {
      return page.evaluate(async () => {
        await probe.frames(4, 400);
        return [...document.querySelectorAll('quarry-scene')].map(probe.turn);
      });
    };
    await page.mouse.move(160, 30);
    assert.deepEqual(await turns(), ['right', 'left']);
    await page.touchscreen.tap(318, 30);
    assert.deepEqual(await turns(), ['right', 'right']);
  });

  test('lookAt holds the gaze until it is let go', async (page) => {
    const turn = () => page.evaluate(() => probe.frames(4, 400).then(() => probe.turn(probe.only)));
    await page.evaluate(async () => {
      probe.only = await probe.mount({ particles: 'none' });
      probe.only.lookAt(-5, 0);
    });
    await page.mouse.move(318, 30);
    assert.equal(await turn(), 'left');
    await page.evaluate(() => probe.only.lookAt());
    await page.mouse.move(317, 30);
    assert.equal(await turn(), 'right');
  });

  test('a finger and the wheel scroll the page over the statue', async (page) => {
    await page.evaluate(async () => {
      document.body.style.height = '3000px';
      await probe.mount();
    });
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => {
      return session.send('Input.dispatchTouchEvent', { type, touchPoints });
    };
    await page.mouse.move(50, 50);
    await page.mouse.wheel(0, 100);
    await page.evaluate(() => probe.until(() => scrollY === 100).then(() => scrollTo(0, 0)));
    await page.evaluate(() => probe.settle());
    await touch('touchStart', { x: 50, y: 90 });
    for (const y of [70, 40, 10]) {
      await touch('touchMove', { x: 50, y });
    }
    await touch('touchEnd');
    await page.waitForFunction(() => scrollY > 30, null, { polling: 20 });
  });
}
