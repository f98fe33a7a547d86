// Usage: moves.mjs SITE. Checks in Chromium that the statue on a site's front page moves.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { hostFolder, launchBrowser, openPage } from '../support/browser.mjs';

const TURN_MS = 1500;
const PATIENCE_MS = 120_000;

export async function assertStatueMovesAt(url) {
  const browser = await launchBrowser();
  try {
    const page = await openPage(browser, { viewport: { width: 300, height: 400 } });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(url);
    await page.waitForFunction(() => document.querySelector('quarry-scene')?.loaded);
    const pictures = [];
    for (const x of [0, 299]) {
      await page.mouse.move(x, 100);
      await page.waitForTimeout(TURN_MS);
      pictures.push(await page.screenshot());
    }
    assert.ok(!pictures[0].equals(pictures[1]), `the statue at ${url} stands still`);
    assert.deepEqual(page.problems, []);
  } finally {
    await browser.close();
  }
}

export async function assertStatueMoves(folder) {
  const host = await hostFolder(folder);
  try {
    await assertStatueMovesAt(host.url);
    assert.equal(host.requests.filter((path) => path.endsWith('.wasm')).length, 1);
  } finally {
    host.close();
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await assertStatueMoves(process.argv[2]);
  console.log(`The statue in ${process.argv[2]} moves.`);
}
