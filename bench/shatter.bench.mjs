// The whole shatter command on a rock, beside Manifold's cutting alone, and how the cost grows.
import { measure, median, peer, quarry, row, run, scratch } from './support.mjs';

const PEER = 'Manifold, flat pieces, without reading or writing';

function rock(detail, extension) {
  const path = scratch(`shatter-${detail}.${extension}`);
  run(quarry, ['rock', '--bare', '--seed', '7', '--detail', `${detail}`, '--quiet', '-o', path]);
  return path;
}

function shatterMs(input, pieces, roughness, runs) {
  const flags = ['--pieces', `${pieces}`, '--roughness', `${roughness}`, '--threads', '2', '--quiet'];
  const once = () => measure(quarry, ['shatter', input, ...flags, '-o', scratch('pieces.glb')]).ms;
  return median(Array.from({ length: runs }, once));
}

const small = rock(5, 'obj');
const peerMs = median([1, 2, 3].map(() => JSON.parse(run(process.execPath, [peer('shatter_baseline.mjs'), small])).ms));
for (const [kind, roughness, target] of [['flat', 0, 5], ['rough', 0.5, 1]]) {
  const what = `\`shatter\`, 100 ${kind} pieces of 20,480 triangles`;
  row({ what, quarry: shatterMs(small, 100, roughness, 5), unit: 'ms', peer: PEER, peer_value: peerMs, target });
}

for (const [detail, pieces] of [[5, 1000], [7, 100], [8, 100], [8, 1000]]) {
  const [count, triangles] = [pieces, 20 * 4 ** detail].map((number) => number.toLocaleString('en'));
  const what = `\`shatter\`, ${count} rough pieces of ${triangles} triangles`;
  row({ what, quarry: shatterMs(rock(detail, 'ply'), pieces, 0.5, 3), unit: 'ms' });
}
