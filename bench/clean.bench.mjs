// Cleaning a leaky shell of the demo's man, beside trimesh on Embree, and how the cost grows.
import assert from 'node:assert/strict';
import { shell } from './shell.mjs';
import { measure, median, peer, python, quarry, row, run, scratch } from './support.mjs';

const PEER = 'trimesh on Embree, 48 rays a triangle';
const RUNS = 3;
const MEGABYTE = 1e6;

function timed(args) {
  const runs = Array.from({ length: RUNS }, () => measure(quarry, [...args, '--json']));
  return { ...runs[0], ms: median(runs.map((each) => each.ms)) };
}

/** A time counts only if the result is closed and the inner wall, half of the area, is gone. */
function clean(input, ...flags) {
  const output = scratch('cleaned.ply');
  const result = timed(['clean', input, '-o', output, '--up', 'z', ...flags]);
  const report = JSON.parse(result.stdout);
  const info = JSON.parse(run(quarry, ['info', output, '--json']));
  assert.equal(info.open_edges + info.nonmanifold_edges, 0);
  assert.ok(report.inner_area > 0.35 * report.area_before);
  const triangles = report.triangles_before;
  return { ...result, triangles, count: triangles.toLocaleString('en') };
}

const leaky = shell(400);
const ours = clean(leaky);
const peerMs = 1000 * Number(run(python, [peer('ray_baseline.py'), leaky, scratch('peer.ply')]));
row({
  what: `\`clean\`, a leaky shell of ${ours.count} triangles, whole command`,
  quarry: ours.ms,
  unit: 'ms',
  peer: PEER,
  peer_value: peerMs,
  target: 10,
  note: "the peer's time leaves out Python's start-up",
});
row({ what: 'its peak memory', quarry: ours.peakBytes / MEGABYTE, unit: 'MB', limit: 500 });
row({
  what: 'its speed-up from one thread to two',
  quarry: clean(leaky, '--threads', '1').ms / clean(leaky, '--threads', '2').ms,
  unit: 'times',
});
row({
  what: '`statue` from that shell, whole command',
  quarry: timed(['statue', leaky, '-o', scratch('shell-site/')]).ms,
  unit: 'ms',
  peer: `${PEER}, which only cleans`,
  peer_value: peerMs,
  target: 2,
});

const sizes = [clean(shell(122)), ours, clean(shell(302, 2))];
for (const size of sizes) {
  row({
    what: `\`clean\`, ${size.count} triangles, time a triangle`,
    quarry: (1000 * size.ms) / size.triangles,
    unit: 'µs',
    note: `${Math.round(size.ms)} ms and ${Math.round(size.peakBytes / MEGABYTE)} MB in all`,
  });
}
const largest = sizes.at(-1);
row({
  what: `\`clean\`, ${largest.count} triangles, peak memory a triangle`,
  quarry: largest.peakBytes / largest.triangles,
  unit: 'bytes',
  limit: 400,
});
