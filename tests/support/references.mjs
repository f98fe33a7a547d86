// The pictures that pin the look, how each is made, and how far a picture is from one.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { quarry, ROOT } from './command.mjs';
import { writeFigure } from './figures.mjs';

/**
 * Mean difference of the colour channels, in 255ths. Rasterisers differ by a fraction of this, and
 * a key light that is a tenth brighter by more.
 */
export const TOLERANCE = 0.6;

const STATUE_FLAGS = ['--size', '192x192', '--time', '14', '--pointer', '-0.45,0.1'];

export const REFERENCES = [
  { name: 'statue-dark', scene: 'statue', flags: [...STATUE_FLAGS, '--background', '#0c0c0e'] },
  {
    name: 'statue-light',
    scene: 'statue',
    flags: [...STATUE_FLAGS, '--theme', 'light', '--background', '#e9e9ec'],
  },
  { name: 'meadow', scene: 'meadow', flags: ['--size', '256x144', '--time', '3'] },
  { name: 'model', scene: 'model', flags: ['--size', '192x192', '--background', '#303034'] },
];

export function referencePath(name) {
  return join(ROOT, 'tests/render/references', `${name}.png`);
}

/** Writes statue.glb, meadow.glb and model.glb into the folder. */
export function makeScenes(folder) {
  const figure = writeFigure(join(folder, 'bust.ply'), 'bust');
  quarry(['statue', figure, '--triangles', '12000', '-o', join(folder, 'statue.glb')]);
  quarry(['meadow', '-o', join(folder, 'meadow.glb')]);
  quarry(['rock', '--seed', '7', '--texture', '256', '-o', join(folder, 'model.glb')]);
}

export function renderReference({ scene, flags }, folder, output) {
  quarry(['render', join(folder, `${scene}.glb`), ...flags, '-o', output]);
}

/** Takes the bytes of a PNG. In the units of TOLERANCE. */
export function distanceFromReference(name, bytes) {
  const [expected, actual] = [readFileSync(referencePath(name)), bytes].map((file) => {
    return PNG.sync.read(file).data;
  });
  if (actual.length !== expected.length) {
    return Infinity;
  }
  const sum = expected.reduce((total, value, i) => total + Math.abs(value - actual[i]), 0);
  return sum / (0.75 * expected.length);
}
