// What a visitor does in the studio, in Playwright's terms.
import { readFileSync, writeFileSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { openPage } from '../../support/browser.mjs';
import { temporaryFolder } from '../../support/command.mjs';

export async function visitStudio(browser, url, options = {}) {
  const viewport = { width: 960, height: 560 };
  const page = await openPage(browser, { viewport, reducedMotion: 'reduce', ...options });
  page.addresses = [];
  page.on('request', (request) => page.addresses.push(request.url()));
  await page.goto(url);
  await page.getByRole('button', { name: 'Open…' }).waitFor();
  return page;
}

/** Each file is a path, or a name with its contents. */
export function drop(page, ...files) {
  const read = (file) => (Array.isArray(file) ? file : [basename(file), readFileSync(file)]);
  const encoded = files
    .map(read)
    .map(([name, data]) => [name, Buffer.from(data).toString('base64')]);
  return page.evaluate((list) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of list) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt())], name));
    }
    const event = new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector('main').dispatchEvent(event);
  }, encoded);
}

export const choose = (page, name) => page.getByRole('radio', { name, exact: true }).check();
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** Presses a button, and Cancel as soon as it shows. A slower hand could find the work done. */
export async function pressAndCancel(page, name) {
  await page.evaluate(() => {
    new MutationObserver((_, observer) => {
      const cancel = document.querySelector('.status.busy button');
      if (cancel) {
        observer.disconnect();
        cancel.click();
      }
    }).observe(document.body, { childList: true, subtree: true });
  });
  await press(page, name);
}

/** Waits until no work has shown for longer than an edit takes to start some. */
export function settled(page) {
  return page.evaluate(async () => {
    for (let quiet = 0; quiet < 8;) {
      await new Promise((wake) => setTimeout(wake, 50));
      quiet = document.querySelector('.status.busy, .unseen') ? 0 : quiet + 1;
    }
  });
}

/** Presses a button, and returns the path of the file that it gives. */
export async function take(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  const path = join(temporaryFolder(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export async function recipeOf(page) {
  return JSON.parse(readFileSync(await take(page, 'Download the recipe'), 'utf8'));
}

/** As a desktop does it: into a folder of the zip's name. */
export function unzip(path) {
  const folder = path.replace(/\.zip$/, '');
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(path)))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}
