import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { hostFolder, launchBrowser, openPage, pressToCopy } from '../support/browser.mjs';
import { quarry, run, temporaryFolder } from '../support/command.mjs';

const WIDTH = 200;
const HEIGHT = 120;
const FIRST_COMMAND = 'quarry rock --seed 5 --preset sandstone -o rock.glb';
const site = join(temporaryFolder(), 'site/');
let browser;
let host;

before(async () => {
  quarry(['meadow', '--preset', 'sandstone', '--seed', '5', '-o', site]);
  [browser, host] = await Promise.all([launchBrowser(), hostFolder(site)]);
});

after(async () => {
  await browser.close();
  host.close();
});

/** Runs in the page: keeps the last frame, to be read after it has been shown. */
function watchCanvas() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type) {
    const context = getContext.call(this, type, { preserveDrawingBuffer: true, antialias: false });
    globalThis.gl = type === 'webgl2' ? context : globalThis.gl;
    return context;
  };
}

/** Runs in the page: a carving times out when a test says so, however slow the machine. */
function holdLongTimers() {
  const { setTimeout } = globalThis;
  globalThis.setTimeout = (action, ms) => {
    return ms > 10_000 ? void (globalThis.timeOut = action) : setTimeout(action, ms);
  };
}

/** Runs in the page: keeps the frames that it has asked for and not had. */
function watchFrames() {
  const { requestAnimationFrame } = globalThis;
  const due = (globalThis.dueFrames = new Set());
  globalThis.requestAnimationFrame = (draw) => {
    const request = requestAnimationFrame((time) => due.delete(request) && draw(time));
    due.add(request);
    return request;
  };
  globalThis.cancelAnimationFrame = (request) => due.delete(request);
}

/** Reduced motion stills the grass, so that software rendering draws only what a test asks for. */
async function open(script = watchCanvas) {
  const viewport = { width: WIDTH, height: HEIGHT };
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await openPage(browser, { viewport, reducedMotion: 'reduce', permissions });
  await page.addInitScript(script);
  await page.addInitScript(holdLongTimers);
  await page.addInitScript(watchFrames);
  // The page draws its new seed by chance, and a few crags are as rusty as sandstone is red.
  await page.addInitScript('Math.random = () => 0.4039');
  return page;
}

function statusIs(page, pattern) {
  return page.locator('#status', { hasText: pattern }).waitFor();
}

/** The canvas's pixels, bottom row first, once the page has no more to draw. */
async function picture(page) {
  await page.waitForFunction(() => globalThis.dueFrames.size === 0, null, { polling: 20 });
  return page.evaluate(() => {
    const { gl } = globalThis;
    const pixels = new Uint8Array(4 * gl.canvas.width * gl.canvas.height);
    gl.readPixels(0, 0, gl.canvas.width, gl.canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return [...pixels];
  });
}

/** Playwright does not wait for the page to hear a wheel. */
async function turnWheel(page, pixels) {
  await page.evaluate(() => {
    globalThis.heard = new Promise((resume) => addEventListener('wheel', () => resume()));
  });
  await page.mouse.wheel(0, pixels);
  await page.evaluate(() => globalThis.heard);
}

/** The mean difference in red over a band of rows, with the second picture read `shift` along. */
function difference(first, second, { shift = 0, rows = [0, HEIGHT], margin = 0 } = {}) {
  let sum = 0;
  for (let y = rows[0]; y < rows[1]; y++) {
    for (let x = margin; x < WIDTH - margin; x++) {
      sum += Math.abs(first[4 * (y * WIDTH + x)] - second[4 * (y * WIDTH + x + shift)]);
    }
  }
  return sum / ((rows[1] - rows[0]) * (WIDTH - 2 * margin));
}

/** How many pixels to the right the near face of the hero has moved. */
function nearSideShift(first, second) {
  const shifts = Array.from({ length: 21 }, (_, i) => i - 10);
  const misfit = (shift) => difference(first, second, { shift, rows: [45, 70], margin: 85 });
  return shifts.sort((a, b) => misfit(a) - misfit(b))[0];
}

function countSandstone(pixels) {
  return pixels.filter((red, i) => i % 4 === 0 && red > 1.15 * pixels[i + 1]).length;
}

test('the meadow page', async (t) => {
  const page = await open();
  await page.goto(`${host.url}?seed=-3&preset=<b>&size=1e9`);
  await statusIs(page, /seed 5$/);
  const stored = await picture(page);

  await t.test('falls back to its own rock for a bad address, and carves nothing', async () => {
    const command = await page.locator('#command').textContent();
    assert.equal(command, FIRST_COMMAND);
    assert.ok(!host.requests.includes('/quarry-worker.js'));
    assert.ok(await page.locator('#notice').isHidden());
  });

  await t.test('offers the presets that the command has', async () => {
    const names = await page.locator('#preset option').allTextContents();
    const { stderr } = run(['meadow', '--preset', '?', '-o', site]);
    assert.match(stderr, new RegExp(`${names.join('(, | or )')}, not`));
  });

  await t.test('holds still under reduced motion', async () => {
    assert.deepEqual(await picture(page), stored);
  });

  await t.test('turns the near side with a drag to the right, and back by a key', async () => {
    await page.mouse.move(100, 12);
    await page.mouse.down();
    await page.mouse.move(100 + 0.08 * HEIGHT, 12);
    await page.mouse.up();
    assert.ok(nearSideShift(stored, await picture(page)) >= 3);
    await page.keyboard.press('ArrowLeft');
    assert.equal(nearSideShift(stored, await picture(page)), 0);
  });

  await t.test('zooms by the wheel', async () => {
    await turnWheel(page, -200);
    assert.ok(countSandstone(await picture(page)) > 1.15 * countSandstone(stored));
    await turnWheel(page, 200);
  });

  async function assertFirstRockIsNamed() {
    assert.equal(await page.textContent('#command'), FIRST_COMMAND);
    assert.equal(await page.inputValue('#preset'), 'sandstone');
    assert.match(page.url(), /seed=-3/);
  }

  await t.test('copies the command', async () => {
    const outcome = await pressToCopy(page.locator('#copy-command'));
    assert.deepEqual(outcome, { answer: 'Copied', copied: FIRST_COMMAND });
  });

  await t.test('gives up on a carving that hangs', async () => {
    host.routes.set('/quarry-worker.wasm', { hangs: true });
    await page.evaluate(() => {
      document.getElementById('new-rock').click();
      globalThis.timeOut();
    });
    await page.locator('#notice', { hasText: 'took over' }).waitFor();
    await assertFirstRockIsNamed();
  });

  await t.test('says so if a rock of the picked preset cannot be carved', async () => {
    host.routes.set('/quarry-worker.wasm', { status: 404, body: '' });
    await page.selectOption('#preset', 'crag');
    await page.locator('#notice', { hasText: /could not be carved.*404/ }).waitFor();
    await assertFirstRockIsNamed();
    host.routes.clear();
  });

  await t.test('carves a new rock, and brings the first back by its address', async () => {
    const meanwhile = await page.evaluate(() => {
      const picker = document.getElementById('preset');
      picker.value = 'crag';
      picker.dispatchEvent(new Event('change'));
      document.getElementById('new-rock').click();
      return ['command', 'status'].map((id) => document.getElementById(id).textContent);
    });
    await page.waitForURL(/preset=crag/);
    const seed = new URL(page.url()).searchParams.get('seed');
    assert.notEqual(seed, '5');
    assert.deepEqual(meanwhile, [FIRST_COMMAND, `Export seed 5 · carving ${seed}`]);
    const command = await page.locator('#command').textContent();
    assert.equal(command, `quarry rock --seed ${seed} --preset crag -o rock.glb`);
    assert.ok(await page.locator('#notice').isHidden());
    assert.ok(countSandstone(await picture(page)) < 0.5 * countSandstone(stored));

    await page.evaluate(() => history.back());
    await statusIs(page, /seed 5$/);
    const misfit = difference(stored, await picture(page), { rows: [50, 75], margin: 80 });
    assert.ok(misfit < 4, `the first rock is off by ${misfit}`);
  });

  await t.test('carves the rock that a link names', async () => {
    await page.goto(`${host.url}?seed=12&preset=Slab`);
    await statusIs(page, /seed 12$/);
    assert.equal(await page.locator('#preset').inputValue(), 'slab');
    assert.ok(countSandstone(await picture(page)) < 0.5 * countSandstone(stored));
  });

  // The log of the 404 above comes in its own time.
  assert.match(page.problems.join('\n'), /^(.*404.*)?$/);
  await page.close();
});

test('on any screen its words lie on panels, apart and within the window', async () => {
  const page = await open();
  await page.goto(host.url);
  await statusIs(page, /seed 5$/);
  // The picture would be slow to draw at these sizes.
  await page.evaluate(() => (document.querySelector('quarry-scene').style.display = 'none'));
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  for (const [width, height] of [
    [320, 568],
    [390, 844],
    [667, 375],
    [1280, 720],
  ]) {
    await page.setViewportSize({ width, height });
    const parts = ['.intro', '#export', '#new-rock', '#preset', '#pause'];
    const boxes = await Promise.all(parts.map((part) => page.locator(part).boundingBox()));
    boxes.forEach((a, i) => {
      assert.ok(a.x >= 0 && a.x + a.width <= width && a.y + a.height <= height, parts[i]);
      const overlaps = (b) =>
        a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      assert.ok(!boxes.slice(i + 1).some(overlaps), `${parts[i]} at ${width}`);
    });
  }
  await page.close();
});

test('without WebGL 2, or from a file, the poster shows with advice', async () => {
  const page = await open(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const advice = [
    [host.url, /no WebGL 2/],
    [pathToFileURL(join(site, 'index.html')).href, /quarry serve/],
  ];
  for (const [address, words] of advice) {
    await page.goto(address);
    await page.locator('#notice', { hasText: words }).waitFor();
    assert.ok(await page.locator('img:visible').first().evaluate((img) => img.naturalWidth > 0));
    assert.ok(await page.locator('#new-rock').isHidden());
  }
  await page.close();
});
