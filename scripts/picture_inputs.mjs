// What `./run pictures` can't make with the command alone: a hollow shell, and site/ in a browser.
import { writeShell } from '../tests/gradio/shell.mjs';
import { hostFolder, launchBrowser, openPage } from '../tests/support/browser.mjs';

const SOFTWARE_DRAWING_MS = 120_000;
const SCREENS = [
  { path: 'desktop.png', viewport: { width: 1440, height: 900 }, colorScheme: 'dark' },
  { path: 'phone.png', viewport: { width: 390, height: 844 }, colorScheme: 'light' },
];

writeShell(process.argv[2], 'shell.obj');

const host = await hostFolder('site');
const browser = await launchBrowser();
for (const { path, ...options } of SCREENS) {
  const page = await openPage(browser, options);
  await page.goto(host.url);
  // Paused, or drawing in software would leave no time for the screenshot.
  await page.evaluate('document.querySelector("quarry-scene").paused = true');
  await page.waitForFunction('document.querySelector("quarry-scene").loaded');
  await page.screenshot({ path, timeout: SOFTWARE_DRAWING_MS });
  await page.close();
}
await browser.close();
host.close();
