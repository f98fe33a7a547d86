// The studio's main path in Firefox and WebKit: a model, a wound, a reload, and the site.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { hostFolder } from '../support/browser.mjs';
import { quarry, quarryJson, ROOT, temporaryFolder } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';
import { OTHER_BROWSERS } from './drivers.mjs';
import { unzip } from '../web/studio/visitor.mjs';

const PICTURES = join(ROOT, 'build/browsers');
const folder = temporaryFolder();
const bust = writeFigure(join(folder, 'bust.obj'), 'bust');
const recipe = join(folder, 'recipe.json');
writeFileSync(recipe, JSON.stringify({ triangles: 5000, pieces: 20, wear: 0 }));
mkdirSync(PICTURES, { recursive: true });
quarry(['studio', '-o', join(folder, 'studio/')]);
const host = await hostFolder(join(folder, 'studio'));
after(() => host.close());

/** Fails at once with the page's own sentence, if it shows one. */
function waitForSelector(browser, selector) {
  return browser.waitUntil((wanted) => {
    const failure = document.querySelector('.status.failed');
    if (failure) {
      throw new Error(failure.textContent);
    }
    return document.querySelector(wanted) !== null;
  }, selector);
}

/** Takes the download in the page, since each browser saves files in its own way. */
function downloadSite() {
  return new Promise((resolve) => {
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => {
      if (blob.type === 'application/zip') {
        Object.assign(new FileReader(), {
          onload: ({ target }) => resolve(target.result.split(',')[1]),
        }).readAsDataURL(blob);
      }
      return createObjectURL(blob);
    };
    HTMLAnchorElement.prototype.click = () => {};
    document.querySelector('button.primary').click();
  });
}

for (const [name, launch] of Object.entries(OTHER_BROWSERS)) {
  test(`the studio in ${name}`, async (context) => {
    const browser = await launch();
    context.after(() => browser.close());
    await browser.resize(960, 620);
    await browser.goto(`${host.url}#statue/cracks`);
    for (const [file, shown] of [
      [recipe, '.file small'],
      [bust, '.overlay'],
    ]) {
      await waitForSelector(browser, 'header');
      await browser.type('header input[type=file]', file);
      await waitForSelector(browser, shown);
    }
    await browser.click('.overlay');
    await waitForSelector(browser, ':has(.mark.wound) .file .saved');

    await browser.goto(`${host.url}?again#statue/cracks`);
    await browser.waitUntil(() => location.search === '?again');
    await waitForSelector(browser, '.mark.wound');
    writeFileSync(join(PICTURES, `studio in ${name}.png`), await browser.screenshot('#studio'));

    await browser.click('.side .tabs label:last-child input');
    const zip = join(temporaryFolder(), 'statue.zip');
    writeFileSync(zip, await browser.evaluate(downloadSite), 'base64');
    const made = quarryJson(['info', join(unzip(zip), 'scene.glb')]);
    assert.deepEqual([made.recipe.pieces, made.recipe.wound.length], [20, 1]);
  });
}
