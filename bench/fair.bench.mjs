// Fairing half of a rock, beside libigl.
import { benchProgram, peer, python, quarry, row, run, scratch } from './support.mjs';

const FREE_VERTICES = 20_000;

const [rock, mesh, faired] = ['fair.glb', 'fair.ply', 'faired.ply'].map(scratch);
run(quarry, ['rock', '--bare', '--detail', '6', '--preset', 'river', '-o', rock]);
run(quarry, ['convert', rock, '-o', mesh]);

const ours = JSON.parse(run(benchProgram('fair'), [mesh, String(FREE_VERTICES), faired]));
const theirs = JSON.parse(run(python, [peer('fair_libigl.py'), mesh, ours.region, faired]));
row({
  what: 'fairing 20,000 free vertices',
  quarry: ours.ms,
  unit: 'ms',
  peer: "libigl's `harmonic`, k = 2",
  peer_value: theirs.ms,
  target: 2,
  note: `the results differ by ${theirs.difference.toExponential(0)} of the size`,
});
