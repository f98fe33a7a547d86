// Rebuilding a torn copy of the demo's man, beside CGAL's alpha wrap at an equal distance from it.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { FIGURE, measure, median, peer, python, quarry, row, run, scratch } from './support.mjs';

const TORN = fileURLToPath(new URL('torn.py', import.meta.url));
const RUNS = 3;
// The peer's alpha starts at this share of the model, and shrinks in steps until it is as near.
const COARSEST_ALPHA = 1 / 210;
const [LONGEST_STEP, SHORTEST_STEP] = [0.6, 0.93];
const MOST_STEPS = 8;

const [solid, torn, output] = ['coarse', 'torn', 'rebuilt'].map((name) => scratch(`${name}.ply`));
run(quarry, ['clean', FIGURE, '-o', solid, '--triangles', '7000']);
const size = Number(run(python, [TORN, 'make', solid, torn]));
const distance = () => Number(run(python, [TORN, 'distance', torn, output]));
const percent = (length) => `${((100 * length) / size).toFixed(3)}%`;

const command = ['clean', torn, '-o', output, '--up', 'z', '--json', '--force'];
const runs = Array.from({ length: RUNS }, () => measure(quarry, command));
const report = JSON.parse(runs[0].stdout);
assert.ok(report.remeshed && report.passed);
const ours = distance();

const program = scratch('alpha_wrap');
if (!existsSync(program)) {
  run('c++', ['-O2', '-DNDEBUG', peer('alpha_wrap.cpp'), '-o', program, '-lgmp', '-lmpfr']);
}
let wrap = { distance: Infinity };
let alpha = size * COARSEST_ALPHA;
for (let step = 0; wrap.distance > ours; step++) {
  assert.ok(step < MOST_STEPS, 'the peer comes no nearer');
  const { cpuMs } = measure(program, [torn, output, String(alpha), String(ours / 4)]);
  wrap = { alpha, cpuMs, distance: distance() };
  assert.ok(step > 0 || wrap.distance > ours, 'a coarser and faster alpha may do');
  console.error(`alpha ${percent(alpha)}: ${percent(wrap.distance)} away in ${cpuMs} ms`);
  alpha *= Math.min(Math.max(ours / wrap.distance, LONGEST_STEP), SHORTEST_STEP);
}
row({
  what: `\`clean\`, rebuilding ${report.triangles_before.toLocaleString('en')} scraps, whole command`,
  quarry: median(runs.map((each) => each.ms)),
  unit: 'ms',
  peer: "CGAL's alpha wrap, CPU time on its one thread",
  peer_value: wrap.cpuMs,
  target: 3,
  note: `mean distances ${percent(ours)} and ${percent(wrap.distance)}, alpha ${percent(wrap.alpha)}`,
});
