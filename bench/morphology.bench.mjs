// The morphology of a tracing, beside SciPy and scikit-image.
import { benchProgram, peer, python, row, run, scratch } from './support.mjs';

const picture = scratch('morphology.png');
const ours = JSON.parse(run(benchProgram('morphology'), [picture]));
const theirs = JSON.parse(run(python, [peer('morphology_scipy.py'), picture]));
row({
  what: 'tracing at 1024 pixels, morphology only',
  quarry: ours.ms,
  unit: 'ms',
  peer: 'SciPy and scikit-image',
  peer_value: theirs.ms,
  target: 5,
  note:
    `inlays of ${ours.inlays} and ${theirs.inlays} pixels, ` +
    `skeletons of ${ours.veins} and ${theirs.veins}`,
});
