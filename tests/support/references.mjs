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

/**
 * For pictures from a browser. WebGPU's samples lie mirrored within a pixel, which moves every edge
 * and blade of grass a little, so blocks of this many pixels a side are compared.
 */
export const BLOCKS = { statue: 4, meadow: 16 };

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

function makeStored(folder, ending) {
  const figure = writeFigure(join(folder, 'bust.ply'), 'bust');
  quarry(['statue', figure, '--triangles', '12000', '-o', join(folder, `statue${ending}`)]);
  quarry(['meadow', '-o', join(folder, `meadow${ending}`)]);
}

/** Writes statue.glb, meadow.glb and model.glb into the folder. */
export function makeScenes(folder) {
  makeStored(folder, '.glb');
  quarry(['rock', '--seed', '7', '--texture', '256', '-o', join(folder, 'model.glb')]);
}

/** Writes the same statue and meadow as the sites statue/ and meadow/. */
export function makeSites(folder) {
  makeStored(folder, '/');
}

export function renderReference({ scene, flags }, folder, output) {
  quarry(['render', join(folder, `${scene}.glb`), ...flags, '-o', output]);
}

/**
 * Takes the bytes of two PNGs. In the units of TOLERANCE. With a `block`, squares of that many pixels
 * a side are averaged first, which leaves out where in a pixel its samples lie.
 */
export function distanceBetween(first, second, block = 1) {
  const [a, b] = [first, second].map((file) => PNG.sync.read(file));
  if (a.width !== b.width || a.height !== b.height) {
    return Infinity;
  }
  const sums = new Float64Array(a.data.length);
  a.data.forEach((value, i) => {
    const [x, y] = [(i >> 2) % a.width, Math.floor((i >> 2) / a.width)];
    sums[4 * ((y - (y % block)) * a.width + x - (x % block)) + (i % 4)] += value - b.data[i];
  });
  return sums.reduce((total, sum) => total + Math.abs(sum), 0) / (0.75 * sums.length);
}

export function distanceFromReference(name, bytes, block) {
  return distanceBetween(readFileSync(referencePath(name)), bytes, block);
}
