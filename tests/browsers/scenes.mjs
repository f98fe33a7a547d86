/* global probe */
// Both scenes in Firefox and WebKit, beside the pictures that `quarry render` draws of them.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { hostFolder } from '../support/browser.mjs';
import { quarry, ROOT, temporaryFolder } from '../support/command.mjs';
import { BLOCKS, distanceBetween, makeSites, REFERENCES } from '../support/references.mjs';
import { OTHER_BROWSERS, waitFor } from './drivers.mjs';

/** In 255ths. A browser may draw without multisampling; noise or black rocks are many times this. */
const TOLERANCE = 1.5;
const LEAST_MOVEMENT = 0.1;
const PICTURES = join(ROOT, 'build/browsers');
const PROBED_PAGE = `<!doctype html><body style="margin:0"><script src="/probe.js"></script>
  <script type="module" src="quarry.js"></script>`;

const folder = temporaryFolder();
makeSites(folder);
mkdirSync(PICTURES, { recursive: true });
const host = await hostFolder(folder);
after(() => host.close());
host.routes.set('/probe.js', { body: readFileSync(join(ROOT, 'tests/web/probe.js')) });

const shots = REFERENCES.filter(({ name }) => ['statue-dark', 'meadow'].includes(name));
for (const { scene, flags } of shots) {
  host.routes.set(`/${scene}/probed.html`, { body: PROBED_PAGE });
  quarry(['render', join(folder, scene, 'scene.glb'), ...flags, '-o', join(folder, `${scene}.png`)]);
}

async function looksRight(browser, name, { scene, flags }, context) {
  await browser.goto(`${host.url}${scene}/probed.html`);
  await browser.evaluate((given) => probe.pose(given), flags);
  const shot = await browser.screenshot('quarry-scene');
  writeFileSync(join(PICTURES, `${scene} in ${name}.png`), shot);
  const distance = distanceBetween(readFileSync(join(folder, `${scene}.png`)), shot, BLOCKS[scene]);
  context.diagnostic(`${distance.toFixed(2)} away`);
  assert.ok(distance < TOLERANCE, `it is ${distance} away: see ${PICTURES}`);
}

/** On the generated page, with the browser's own clock. The picture is small, to be quick. */
async function moves(browser, { scene }) {
  const style = '<style>quarry-scene{width:160px;height:160px}.words{opacity:0}</style>';
  const page = readFileSync(join(folder, scene, 'index.html'), 'utf8');
  host.routes.set(`/${scene}/`, { body: page.replace('</head>', `${style}$&`) });
  await browser.goto(`${host.url}${scene}/`);
  await browser.waitUntil(() => document.documentElement.matches('[data-live], [data-still]'));
  assert.equal(await browser.evaluate(() => document.getElementById('notice').textContent), '');
  const first = await browser.screenshot('quarry-scene');
  await waitFor('movement', async () => {
    return distanceBetween(first, await browser.screenshot('quarry-scene')) > LEAST_MOVEMENT;
  });
}

for (const [name, launch] of Object.entries(OTHER_BROWSERS)) {
  test(name, async (context) => {
    const browser = await launch();
    context.after(() => browser.close());
    for (const shot of shots) {
      await context.test(`the ${shot.scene} looks right`, (t) => looksRight(browser, name, shot, t));
      await context.test(`the ${shot.scene}'s page moves`, () => moves(browser, shot));
    }
  });
}
