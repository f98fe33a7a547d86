/* global probe, gc */
import assert from 'node:assert/strict';

const MOUNTS = 50;
/** Compiling shaders in software is slow, so only some mounts are kept until they have drawn. */
const DRAWN_EVERY = 10;

async function listenerCount(session) {
  let count = 0;
  for (const expression of ['window', 'document']) {
    const { objectId } = (await session.send('Runtime.evaluate', { expression })).result;
    count += (await session.send('DOMDebugger.getEventListeners', { objectId })).listeners.length;
  }
  return count;
}

export default function ({ test }) {
  test('a lost context shows the poster, and comes back with the same picture', async (page) => {
    const seen = await page.evaluate(async () => {
      const element = await probe.mount({ poster: 'poster.webp' });
      element.lookAt(1, 0);
      await probe.frames(3, 400);
      element.paused = true;
      await probe.frames(2);
      const before = probe.pixels(element);
      const gl = probe.contexts[0].deref();
      const control = gl.getExtension('WEBGL_lose_context');
      control.loseContext();
      await probe.until(() => probe.showing(element) === 'poster');
      const drawnWhileLost = await probe.frames(2);
      control.restoreContext();
      await probe.until(() => probe.showing(element) === 'canvas');
      const difference = probe.difference(before, probe.pixels(element));
      element.paused = false;
      await probe.frames(1);
      const ends = probe.events.map(({ type }) => type).filter((type) => type !== 'progress');
      return {
        drawnWhileLost,
        difference,
        ends,
        drawn: await probe.frames(2),
        error: gl.getError(),
      };
    });
    assert.deepEqual(seen, {
      drawnWhileLost: 0,
      difference: 0,
      ends: ['load'],
      drawn: 2,
      error: 0,
    });
  });

  test('a context that is lost before the first frame is waited for', async (page) => {
    const outcome = await page.evaluate(async () => {
      const element = probe.add();
      await new Promise((resume) => element.addEventListener('progress', resume));
      const gl = probe.contexts[0].deref();
      const control = gl.getExtension('WEBGL_lose_context');
      // A context can't be restored before its loss has been heard of.
      const restore = () => setTimeout(() => control.restoreContext(), 500);
      gl.canvas.addEventListener('webglcontextlost', restore, { once: true });
      control.loseContext();
      return (await probe.outcome(element)).type;
    });
    assert.equal(outcome, 'load');
  });

  test('fifty mounts and removals free everything, and spare a neighbour', async (page) => {
    const session = await page.context().newCDPSession(page);
    await page.evaluate(async () => {
      probe.only = await probe.mount();
    });
    const listeners = await listenerCount(session);
    await page.evaluate(
      async ([mounts, drawnEvery]) => {
        probe.removed = [];
        for (let i = 0; i < mounts; i++) {
          const element = probe.add({ loading: 'eager' });
          const type = i % drawnEvery === 0 ? 'load' : 'progress';
          await new Promise((resume) => element.addEventListener(type, resume));
          element.remove();
          probe.removed.push(new WeakRef(element));
        }
      },
      [MOUNTS, DRAWN_EVERY],
    );
    const left = await page.evaluate(async () => {
      const drawn = await probe.frames(2);
      const live = probe.contexts.filter((each) => each.deref()?.isContextLost() === false).length;
      const kept = (references) => references.filter((each) => each.deref()).length;
      // The last loads may take a moment to notice that they have been given up.
      const end = performance.now() + 60_000;
      while (kept([...probe.removed, ...probe.memories]) > 2 && performance.now() < end) {
        await probe.settle();
        await gc({ type: 'major', execution: 'async' });
      }
      const errors = probe.events.filter(({ type }) => type === 'error').length;
      return { drawn, live, errors, elements: kept(probe.removed), memories: kept(probe.memories) };
    });
    // The other memory is the mesh decoder's.
    assert.deepEqual(left, { drawn: 2, live: 1, errors: 0, elements: 0, memories: 2 });
    assert.equal(await listenerCount(session), listeners);
  });

  test('an element keeps its scene when moved, and loads again when put back', async (page) => {
    const contexts = await page.evaluate(async () => {
      const element = await probe.mount();
      document.body.appendChild(document.createElement('div')).append(element);
      const afterMove = [await probe.frames(2), probe.contexts.length];
      element.remove();
      await probe.settle();
      document.body.append(element);
      await probe.outcome(element);
      return [afterMove, [await probe.frames(2), probe.contexts.length]];
    });
    assert.deepEqual(contexts, [
      [2, 1],
      [2, 2],
    ]);
  });
}
