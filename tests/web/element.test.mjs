// The element and the generated page in Chromium. The suites share one site and one browser.
import { after, describe } from 'node:test';
import { openStudio } from './element/studio.mjs';

const SUITES = ['loading', 'failures', 'motion', 'damage', 'look', 'life', 'page', 'notices'];

const studio = await openStudio();
const suites = await Promise.all(SUITES.map((name) => import(`./element/${name}.mjs`)));

describe('<quarry-scene>', () => {
  after(() => studio.close());
  SUITES.forEach((name, i) => describe(name, () => suites[i].default(studio)));
});
