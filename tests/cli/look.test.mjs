// One set of look options: what a scene stores, a picture can lay over it, with the same result.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';

import { quarry, temporaryFolder } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';

const cwd = temporaryFolder();
const figure = writeFigure(join(cwd, 'bust.ply'), 'bust');
const SIDE = 96;

function makeStatue(name, flags) {
  const whole = ['--triangles', '3000', '--wear', '0', '--pieces', '0'];
  quarry(['statue', figure, ...whole, ...flags, '-o', name], { cwd });
  return name;
}

function draw(scene, flags = []) {
  const common = ['--size', `${SIDE}x${SIDE}`, '--time', '9', '--pointer', '0,0'];
  quarry(['render', scene, ...common, ...flags, '-o', 'shot.png'], { cwd });
  return PNG.sync.read(readFileSync(join(cwd, 'shot.png'))).data;
}

/** The mean red, green and blue of the solid pixels in those columns that `isIn` takes. */
function meanColor(pixels, isIn = () => true) {
  const solid = [];
  for (let at = 0; at < pixels.length; at += 4) {
    if (pixels[at + 3] === 255 && isIn((at / 4) % SIDE)) {
      solid.push(at);
    }
  }
  return [0, 1, 2].map((i) => solid.reduce((sum, at) => sum + pixels[at + i], 0) / solid.length);
}

const plain = makeStatue('plain.glb', []);

test('a look draws the same from a recipe and from render', () => {
  const look = {
    light: 'museum',
    'key-azimuth': 40,
    'rim-color': '#ff4020',
    exposure: -0.5,
    'particle-amount': 2,
    'particle-color': '#00ff00',
    particles: 'smoke',
    'stone-color': '#ffe0e0',
    orbit: 16,
    zoom: 2,
  };
  writeFileSync(join(cwd, 'look.json'), JSON.stringify({ version: 1, ...look }));
  const stored = draw(makeStatue('stored.glb', ['--recipe', 'look.json']));
  const flags = Object.entries(look).flatMap(([name, value]) => [`--${name}`, `${value}`]);
  const laid = draw(plain, flags);
  const distance = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;
  assert.ok(distance(stored, laid) < 0.1, `they differ by ${distance(stored, laid)}`);
  assert.ok(distance(stored, draw(plain)) > 10);
});

test('the key light comes from where it is put', () => {
  for (const [azimuth, sign] of [['-70', 1], ['70', -1]]) {
    const pixels = draw(plain, ['--key-azimuth', azimuth]);
    const [left] = meanColor(pixels, (x) => x < SIDE / 2);
    const [right] = meanColor(pixels, (x) => x >= SIDE / 2);
    assert.ok(sign * (left - right) > 25, `${left} on the left, ${right} on the right`);
  }
});

test("a preset in a picture replaces all of the scene's light", () => {
  const dusk = makeStatue('dusk.glb', ['--light', 'dusk', '--key-color', '#ff0000']);
  assert.deepEqual(draw(dusk, ['--light', 'studio']), draw(plain));
});

test('each stone has its own colour', () => {
  const colorOf = (stone) => meanColor(draw(makeStatue(`${stone}.glb`, ['--stone', stone])));
  const [white] = meanColor(draw(plain));
  assert.ok(Math.max(...colorOf('black')) < 0.45 * white);
  const green = colorOf('green');
  assert.ok(green[1] > 1.15 * green[0], `${green}`);
  for (const warm of ['bronze', 'sandstone'].map(colorOf)) {
    assert.ok(warm[0] > warm[1] && warm[1] > 1.1 * warm[2], `${warm}`);
  }
});
