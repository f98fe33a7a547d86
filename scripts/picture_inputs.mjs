// What `./run pictures` can't make with the command alone: a hollow shell, and pages in a browser.
import { writeShell } from '../tests/gradio/shell.mjs';
import { hostFolder, launchBrowser, openPage } from '../tests/support/browser.mjs';
import { press, settled, visitStudio } from '../tests/web/studio/visitor.mjs';

const SOFTWARE_DRAWING_MS = 120_000;
const SCREENS = [
  { path: 'desktop.png', viewport: { width: 1440, height: 900 }, colorScheme: 'dark' },
  { path: 'phone.png', viewport: { width: 390, height: 844 }, colorScheme: 'light' },
];

writeShell(process.argv[2], 'shell.obj');

const host = await hostFolder('.');
const browser = await launchBrowser();
for (const { path, ...options } of SCREENS) {
  const page = await openPage(browser, options);
  await page.goto(`${host.url}site/`);
  // Paused, or drawing in software would leave no time for the screenshot.
  await page.evaluate('document.querySelector("quarry-scene").paused = true');
  await page.waitForFunction('document.querySelector("quarry-scene").loaded');
  await page.screenshot({ path, timeout: SOFTWARE_DRAWING_MS });
  await page.close();
}

const { viewport } = SCREENS[0];
const studio = await visitStudio(browser, `${host.url}studio/#statue/cracks`, { viewport });
await press(studio, 'Try a sample');
await studio.locator('.mark.wound').first().focus();
await settled(studio);
await studio.screenshot({ path: 'studio.png' });
await browser.close();
host.close();
