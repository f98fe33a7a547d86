// The studio in Chromium: how soon it shows, how long a moved wound takes beside the native command
// on one thread, and whether memory grows over many models.
import { readFileSync } from 'node:fs';
import { hostFolder, launchBrowser } from '../tests/support/browser.mjs';
import { choose, drop, press, settled, visitStudio } from '../tests/web/studio/visitor.mjs';
import { FIGURE, median, medianMs, quarry, row, run, scratch } from './support.mjs';

const MOVES = 5;
const MODELS = 20;
/** By this model, undo's three and the remembered statues have filled their room. */
const FULL_AT = 10;

run(quarry, ['studio', '-o', `${scratch('studio')}/`]);
const host = await hostFolder(scratch('studio'));
const browser = await launchBrowser();
const page = await visitStudio(browser, host.url);
const shown = await page.evaluate(() => {
  return performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? performance.now();
});
row({ what: 'the studio shows, from this machine', quarry: shown, unit: 'ms', limit: 1000 });

/** From the key to the new scene's reaching the element, whose first frame depends on the GPU. */
function moveWound() {
  return new Promise((resolve) => {
    const start = performance.now();
    const watch = new MutationObserver(() => resolve(performance.now() - start));
    watch.observe(document.querySelector('.live-scene'), { childList: true });
    const key = new KeyboardEvent('keydown', { key: 'ArrowDown' });
    document.querySelector('.mark.wound').dispatchEvent(key);
  });
}

await press(page, 'Try a sample');
await choose(page, 'Cracks');
await page.locator('.mark.wound').first().waitFor();
const moves = [];
for (let i = 0; i < MOVES; i++) {
  await settled(page);
  moves.push(await page.evaluate(moveWound));
}
const whole = ['statue', FIGURE, '--threads', '1', '-q', '-o', scratch('statue.glb')];
row({
  what: "a moved wound on the demo's man, in the studio",
  quarry: median(moves),
  unit: 'ms',
  peer: 'the whole native command, on one thread',
  peer_value: medianMs(() => run(quarry, whole), 3),
});

// Playwright has DevTools log the network, which keeps a copy of every scene that the page reads,
// as no visitor's browser does. It has no public switch for that.
await page._connection.toImpl(page).delegate._mainFrameSession._client.send('Network.disable');

const session = await browser.newBrowserCDPSession();
const pageSession = await page.context().newCDPSession(page);
async function megabytes() {
  await pageSession.send('HeapProfiler.collectGarbage');
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const kilobytes = processInfo.map(({ id }) => {
    return Number(readFileSync(`/proc/${id}/status`, 'utf8').match(/RssAnon:\s*(\d+)/)?.[1] ?? 0);
  });
  return kilobytes.reduce((sum, each) => sum + each) / 1000;
}

const sizes = [];
for (let i = 1; i <= MODELS; i++) {
  await drop(page, [`man${i}.off`, readFileSync(FIGURE)]);
  await page.getByText(`man${i}.off`).waitFor();
  await page.locator('.overlay').waitFor();
  await settled(page);
  sizes.push(await megabytes());
}
row({
  what: `all of the browser's memory after ${MODELS} models`,
  quarry: sizes.at(-1),
  unit: 'MB',
  note: `${Math.round(sizes[0])} MB after 1, and ${Math.round(sizes[FULL_AT - 1])} MB after ${FULL_AT}`,
});
await browser.close();
host.close();
