/* global axe */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { zipSync } from 'fflate';

import { comesToDiffer, hostFolder, launchBrowser, openPage } from '../support/browser.mjs';
import { lineMatching, quarry, quarryFails, quarryJson, start } from '../support/command.mjs';
import { temporaryFolder, visibleFiles } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';
import { choose, drop, press, recipeOf, settled, take, unzip } from './studio/visitor.mjs';
import { pressAndCancel, visitStudio } from './studio/visitor.mjs';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const QUICK = { triangles: 5000, pieces: 20, wear: 0 };
const NAME = '<b>bust & co.obj';

const root = temporaryFolder();
const bust = writeFigure(join(temporaryFolder(), NAME), 'bust');

async function assertAccessible(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => [id, nodes[0].html]),
    [],
  );
}

describe('the command', () => {
  test('serves the studio', async () => {
    const { child, ended } = start(['studio', '--port', '0']);
    const [url] = await lineMatching(child.stdout, /http:\S+/);
    const page = await (await fetch(url)).text();
    child.kill('SIGINT');
    await ended;
    assert.match(page, /<title>Quarry Studio/);
  });

  test('writes it again over its own files, and not over an edited one', () => {
    const folder = join(temporaryFolder(), 'studio/');
    quarry(['studio', '-o', folder]);
    quarry(['studio', '-o', folder]);
    appendFileSync(join(folder, 'studio.css'), 'body { color: red }');
    quarryFails(['studio', '-o', folder], 1, /studio\.css.*--force/);
    assert.match(readFileSync(join(folder, 'studio.css'), 'utf8'), /color: red/);
  });
});

describe('the page', () => {
  let browser, host, page, studio;
  before(async () => {
    quarry(['studio', '-o', join(root, 'tools/studio/')]);
    [browser, host] = await Promise.all([launchBrowser(), hostFolder(root)]);
    studio = `${host.url}tools/studio/`;
    page = await visitStudio(browser, studio);
  });
  after(async () => {
    await browser.close();
    host.close();
  });
  const wounds = () => page.getByRole('button', { name: /^Wound \d/ });
  const alert = () => page.getByRole('alert').textContent();

  test('shows although the makers have not loaded', async () => {
    const waiting = await openPage(browser);
    await waiting.route('**/makers.wasm', () => {});
    await waiting.goto(studio);
    await waiting.getByRole('button', { name: 'Choose a model' }).waitFor();
    await assertAccessible(waiting);
    await waiting.close();
  });

  test('a zip of a model and its recipe becomes a statue, and names stay text', async () => {
    const recipe = Buffer.from(JSON.stringify({ ...QUICK, title: '<i>Hi</i>' }));
    const files = { [`in/${NAME}`]: readFileSync(bust), 'in/recipe.json': recipe };
    await drop(page, ['download.zip', zipSync(files)]);
    await page.waitForFunction(() => document.querySelector('quarry-scene')?.loaded);
    await settled(page);
    assert.equal(await page.locator('.file span').textContent(), NAME);
    assert.equal(await page.locator('.headline').textContent(), '<i>Hi</i>');
    await assertAccessible(page);
  });

  test('a bad file or recipe gets the command’s sentence, and the work stays', async () => {
    await drop(page, ['torn.glb', 'glTF and no more']);
    assert.match(await alert(), /^torn\.glb: /);
    await press(page, 'Close');
    await drop(page, ['recipe.json', '{"wear": 7}']);
    assert.match(await alert(), /^recipe\.json: .*--wear takes a number from 0 to 1/);
    await press(page, 'Close');
    assert.equal(await page.locator('.file span').textContent(), NAME);
    assert.equal(await page.locator('quarry-scene').count(), 1);
  });

  test('light changes the picture and makes nothing again', async () => {
    await settled(page);
    const scene = page.locator('quarry-scene');
    const [source, before] = [await scene.getAttribute('src'), await scene.screenshot()];
    await choose(page, 'Dusk');
    await settled(page);
    assert.equal(await scene.getAttribute('src'), source);
    assert.ok(await comesToDiffer(scene, before));
  });

  test('a wound lies where it was clicked, outlives a reload, and can be undone', async () => {
    await choose(page, 'Cracks');
    const box = await page.locator('.overlay').boundingBox();
    const [x, y] = [box.x + 0.42 * box.width, box.y + 0.72 * box.height];
    await page.mouse.click(x, y);
    await settled(page);
    await page.getByText('Saved in this browser').waitFor();
    await page.reload();
    const ring = await wounds().locator('.body').boundingBox();
    assert.ok(Math.hypot(ring.x + ring.width / 2 - x, ring.y + ring.height / 2 - y) < 4);
    await assertAccessible(page);

    await press(page, 'Undo');
    await wounds().waitFor({ state: 'detached' });
    await page.keyboard.press('Control+Shift+Z');
    await wounds().focus();
    await page.keyboard.press('+');
    await settled(page);
    assert.ok((await wounds().locator('.body').boundingBox()).width > 1.05 * ring.width);
  });

  test('Cancel stops a turn of the figure, and Undo takes it back', async () => {
    await choose(page, 'Pose');
    await assertAccessible(page);
    await pressAndCancel(page, 'Tip forward');
    assert.equal(await alert(), 'Stopped.');
    await choose(page, 'Take away');
    const { up, front } = await recipeOf(page);
    assert.deepEqual([up, front], ['-z', 'y']);
    await press(page, 'Undo');
    await settled(page);
  });

  test('the site moves where its lines are pasted, and the recipe gives the same statue', async () => {
    await assertAccessible(page);
    const site = unzip(await take(page, 'Download the site'));
    const recipe = await take(page, 'Download the recipe');
    const again = join(temporaryFolder(), 'scene.glb');
    quarry(['statue', bust, '--recipe', recipe, '-o', again]);
    const [theirs, ours] = [join(site, 'scene.glb'), again].map((path) =>
      quarryJson(['info', path]),
    );
    assert.deepEqual(theirs.recipe, ours.recipe);
    assert.deepEqual([ours.recipe.light, ours.recipe.wound.length], ['dusk', 1]);
    for (const measure of ['triangles', 'area']) {
      assert.ok(Math.abs(theirs[measure] / ours[measure] - 1) < 0.02, measure);
    }

    const lines = await page.locator('.code code').first().textContent();
    const alt = await page.locator('quarry-scene').getAttribute('alt');
    assert.ok(lines.includes(`alt="${alt}"`));
    assert.ok(readFileSync(join(site, 'index.html'), 'utf8').includes(`alt="${alt}"`));
    writeFileSync(join(dirname(site), 'index.html'), `<link rel="icon" href="data:,">${lines}`);
    const own = await hostFolder(dirname(site));
    const visitor = await openPage(browser, { viewport: { width: 200, height: 200 } });
    await visitor.goto(own.url);
    await visitor.waitForFunction(() => document.querySelector('quarry-scene').loaded);
    const first = await visitor.screenshot();
    await visitor.mouse.move(5, 5);
    const hasMoved = await comesToDiffer(visitor, first);
    await visitor.close();
    own.close();
    assert.ok(hasMoved);
    assert.deepEqual(visitor.problems, []);
  });

  test('the headline that it shows at first is the site’s', async () => {
    await press(page, 'Reset Headline');
    const site = join(temporaryFolder(), 'site/');
    quarry(['statue', bust, '--triangles', '2000', '--pieces', '20', '-o', site]);
    const [, title] = readFileSync(join(site, 'index.html'), 'utf8').match(/<h1>(.*)<\/h1>/);
    assert.equal(await page.locator('.headline').textContent(), title);
  });

  test('the film has every frame, however slowly they are drawn, and breaks the statue', async () => {
    await choose(page, '360p');
    await page.getByLabel('seconds').fill('1');
    const film = await take(page, 'Download the film');
    const asked = ['-v', 'error', '-count_frames', '-show_streams', '-of', 'json', film];
    const [stream] = JSON.parse(execFileSync('ffprobe', asked)).streams;
    const { width, height, nb_read_frames, duration } = stream;
    assert.deepEqual([width, height, +nb_read_frames, +duration], [640, 360, 30, 1]);

    const small = ['-s', '64x36', '-f', 'rawvideo', '-pix_fmt', 'gray', '-'];
    const pixels = execFileSync('ffmpeg', ['-v', 'error', '-i', film, ...small]);
    const [first, middle, last] = [0, 15, 29].map((frame) => {
      return pixels.subarray(64 * 36 * frame).subarray(0, 64 * 36);
    });
    const change = (frame) => first.reduce((sum, grey, i) => sum + Math.abs(grey - frame[i]), 0);
    assert.ok(change(middle) > 4 * change(last) && change(last) > 0);
  });

  test('the export is a glTF with its clips', async () => {
    const file = readFileSync(await take(page, 'GLB for three.js'));
    const gltf = JSON.parse(file.subarray(20, 20 + file.readUInt32LE(12)));
    assert.deepEqual(gltf.animations.map(({ name }) => name).sort(), ['break', 'breathe', 'idle']);
    assert.ok(gltf.extensionsUsed.includes('EXT_meshopt_compression'));
  });

  test('cleaning says what it did, and gives a solid of the height to print', async () => {
    const corners = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n';
    await choose(page, 'Clean');
    await drop(page, ['open.obj', `${corners}f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 4 3\n`]);
    await page.getByText('Turned 1 triangle outward.').waitFor();
    await assertAccessible(page);
    await page.getByLabel('mm tall').fill('40');
    const { open_edges, bounds } = quarryJson(['info', await take(page, 'STL for printing')]);
    assert.equal(open_edges, 0);
    assert.ok(Math.abs(bounds[1][2] - bounds[0][2] - 40) < 1e-3);
  });

  test('the chosen rocks come as a pack', async () => {
    await drop(page, ['recipe.json', '{"texture": 64, "triangles": 200, "detail": 3}']);
    for (const name of ['Seed 2', 'Seed 7']) {
      await page.getByRole('checkbox', { name }).check();
    }
    await page.locator('.rocks canvas').first().waitFor();
    await assertAccessible(page);
    const pack = unzip(await take(page, 'Download the pack'));
    const { rocks } = JSON.parse(readFileSync(join(pack, 'manifest.json'), 'utf8'));
    assert.deepEqual(
      rocks.map(({ seed }) => seed),
      [2, 7],
    );
    assert.equal(visibleFiles(pack).filter((name) => name.endsWith('.glb')).length, 2);
  });

  test('all this asked for nothing beyond its folder, and logged no error', () => {
    const strays = page.addresses.filter(
      (url) => !url.startsWith(studio) && !/^(blob|data):/.test(url),
    );
    assert.deepEqual(strays, []);
    assert.deepEqual(page.problems, []);
  });
});
