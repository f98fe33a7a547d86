// Breaking and directing a statue from the command line.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { quarry, quarryFails, quarryJson, temporaryFolder } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';

const folder = temporaryFolder();
const bust = writeFigure(join(folder, 'bust.ply'), 'bust');

function statue(name, ...flags) {
  const path = join(folder, name);
  const made = quarryJson(['statue', bust, '-o', path, '--triangles', '3000', '--pieces', '40', ...flags]);
  return { ...made, path };
}

function picture(scene, ...flags) {
  const path = join(temporaryFolder(), 'shot.png');
  quarry(['render', scene, '-o', path, '--size', '64x64', ...flags]);
  return readFileSync(path);
}

const automatic = statue('automatic.glb');

test('the reported wounds and cracks can be given back', () => {
  const given = ['wound', 'crack-line'].flatMap((name) => automatic[name].map((each) => `--${name}=${each}`));
  const directed = statue('directed.glb', ...given);
  assert.ok(automatic.wound.length >= 2 && automatic['crack-line'].length >= 2);
  assert.equal(directed['crack-line'].length, automatic['crack-line'].length);
  const [before, after] = [automatic, directed].map(({ wound }) => wound.join().split(','));
  assert.equal(after.length, before.length);
  before.forEach((number, i) => assert.ok(Math.abs(number - after[i]) < 0.003));
});

test('a landmark stands for a point, and a scene rests at its damage', () => {
  const made = statue('named.glb', '--wound', 'chest,0.05', '--crack-line', 'none', '--damage', '0.5');
  const [x, y] = made.wound[0].split(',');
  assert.ok(Math.hypot(x - made.landmarks.chest[0], y - made.landmarks.chest[1]) < 0.01);
  assert.deepEqual([made.wound.length, made['crack-line']], [1, []]);
  const resting = picture(made.path);
  assert.ok(resting.equals(picture(made.path, '--damage', '0.5')));
  assert.ok(!resting.equals(picture(made.path, '--damage', '0')));
});

test('a direction that makes no sense is refused with its form', () => {
  for (const [flag, text] of [
    ['--wound', '0,0.5,0.1'],
    ['--wound', 'elbow,0.05'],
    ['--wound', 'chest,4'],
    ['--spare', 'face,0'],
    ['--crack-line', 'chin'],
  ]) {
    quarryFails(['statue', bust, '-o', join(folder, 'no.glb'), flag, text], 2, RegExp(`${flag} takes`));
  }
});
