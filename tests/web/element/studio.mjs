// A small statue's site on a host, and pages that load its script.
import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { hostFolder, launchBrowser, openPage } from '../../support/browser.mjs';
import { quarry, temporaryFolder } from '../../support/command.mjs';
import { writeFigure } from '../../support/figures.mjs';

export const TITLE = '<img src=x onerror=alert(1)> "Tom & Æsop" {{alt}}';
export const ALT = '"><script>alert(2)</script> &amp;';

/** The site lies in a sub-folder of its host, as sites often do. */
const PLACE = '/art/statue/';
const PROBE = fileURLToPath(new URL('../probe.js', import.meta.url));
const TIMEOUT_MS = 240_000;
const BLANK_PAGE = `<!doctype html><link rel="icon" href="poster.webp">
  <script type="module" src="quarry.js"></script>`;

export async function openStudio() {
  const root = temporaryFolder();
  const site = join(root, PLACE);
  const figure = writeFigure(join(temporaryFolder(), 'bust.ply'), 'bust');
  // The tests read the head's turn from the outline, which this wound leaves whole.
  const shape = ['--triangles', '3000', '--wound', '0.06,0.3,0.2,0.04'];
  quarry(['statue', figure, '-o', site, ...shape, '--title', TITLE, '--alt', ALT, '--home', '../']);
  symlinkSync(site, join(root, 'statue'));
  const host = await hostFolder(root);
  const browser = await launchBrowser(['--js-flags=--expose-gc']);

  const route = (name, response) => host.routes.set(PLACE + name, response);

  async function probedPage(options) {
    const page = await openPage(browser, { hasTouch: true, ...options });
    await page.addInitScript({ path: PROBE });
    return page;
  }
  const sharedPage = await probedPage();
  const usualViewport = sharedPage.viewportSize();

  /** A new page costs a process, so only a test with a browser setting of its own gets one. */
  async function pageFor(context, options) {
    if (Object.keys(options).length > 0) {
      const page = await probedPage(options);
      context.after(() => page.close());
      return page;
    }
    context.after(async () => {
      await sharedPage.emulateMedia({ colorScheme: 'light', reducedMotion: 'no-preference' });
      await sharedPage.setViewportSize(usualViewport);
      sharedPage.problems.length = 0;
    });
    return sharedPage;
  }

  /** `work` gets a page. Unless `mayComplain`, the page must log no error. */
  function test(name, work, settings = {}) {
    const { visit = 'blank.html', before, mayComplain, waitUntil, ...options } = settings;
    it(name, { timeout: TIMEOUT_MS }, async (context) => {
      host.routes.clear();
      host.requests.length = 0;
      route('blank.html', { body: BLANK_PAGE });
      const page = await pageFor(context, options);
      before?.();
      await page.goto(new URL(visit, new URL(PLACE, host.url)).href, { waitUntil });
      await work(page);
      assert.deepEqual(mayComplain ? [] : page.problems, []);
    });
  }

  return {
    site,
    host,
    test,
    route,
    blankPage: BLANK_PAGE,
    read: (name) => readFileSync(join(site, name)),
    timesAsked: (name) => host.requests.filter((path) => path === PLACE + name).length,
    async close() {
      await browser.close();
      host.close();
    },
  };
}
