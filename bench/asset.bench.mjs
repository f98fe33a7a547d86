// A complete rock for an engine, and memory over a pack. No other tool does this job in one step.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { measure, median, quarry, row, scratch } from './support.mjs';

const MEGABYTE = 1e6;
const PACK_SIZES = [20, 200];

function makeRocks(output, ...flags) {
  return measure(quarry, ['rock', '--threads', '2', '--quiet', '-o', output, ...flags]);
}

const runs = [1, 2, 3, 4, 5].map((seed) => makeRocks(scratch('rock.glb'), '--seed', `${seed}`));
const what = 'a complete rock with 1024-pixel maps, on two threads';
const peakBytes = Math.max(...runs.map((run) => run.peakBytes));
row({ what, quarry: median(runs.map((run) => run.ms)), unit: 'ms', limit: 1000 });
row({ what: `${what}: peak memory`, quarry: peakBytes / MEGABYTE, unit: 'MB', limit: 200 });

for (const preset of ['weathered', 'limestone', 'basalt', 'cliff']) {
  const times = [1, 2, 3].map((seed) => makeRocks(scratch('rock.glb'), '--preset', preset, '--seed', `${seed}`).ms);
  row({ what: `a ${preset} rock, slowest of 3 seeds`, quarry: Math.max(...times), unit: 'ms', limit: 3000 });
}

const blockout = fileURLToPath(new URL('../examples/blockouts/arch.obj', import.meta.url));
const arch = makeRocks(scratch('arch.glb'), '--shape', blockout, '--preset', 'sandstone', '--texture', '2048');
row({ what: 'a 10 m arch with 2048-pixel maps', quarry: arch.ms, unit: 'ms', limit: 10_000 });
row({ what: 'a 10 m arch: peak memory', quarry: arch.peakBytes / MEGABYTE, unit: 'MB', limit: 1000 });

for (const count of PACK_SIZES) {
  const folder = `${scratch('pack')}/`;
  const pack = makeRocks(folder, '--count', `${count}`);
  rmSync(folder, { recursive: true });
  row({
    what: `a pack of ${count} rocks: peak memory`,
    quarry: pack.peakBytes / MEGABYTE,
    unit: 'MB',
    limit: 200,
    note: `${Math.round(pack.ms / count)} ms a rock`,
  });
}
