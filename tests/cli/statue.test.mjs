import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { quarry, quarryFails, quarryJson, ROOT, temporaryFolder } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';
import { assertValidGlb } from '../support/gltf.mjs';

const QUICK = ['--triangles', '6000', '--cracks', 'none'];
const DEMO_FIGURE = process.env.QUARRY_DEMO_FIGURE ?? join(ROOT, 'build/demo/man.off');
const bust = writeFigure(join(temporaryFolder(), 'bust.obj'), 'bust');

function writeText(name, text) {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, text);
  return path;
}

test('a whole figure becomes a closed statue, and the command says what it chose', async () => {
  const folder = temporaryFolder();
  const figure = writeFigure(join(folder, 'figure.stl'));
  const scene = join(folder, 'scene.glb');
  const pictures = join(folder, 'why');
  const flags = ['--fair', 'neck,0.05', '--explain', pictures, ...QUICK];
  const { stdout, stderr } = quarry(['statue', figure, '-o', scene, ...flags]);
  assert.match(stderr, /up is y and front is z/);
  assert.match(stderr, /cut at the hips/);
  assert.doesNotMatch(stderr, /warning/);
  assert.match(stdout, /Next: quarry view/);
  for (const name of ['pose', 'landmarks', 'turns', 'bake']) {
    assert.ok(readdirSync(pictures).includes(`${name}.png`), name);
  }

  await assertValidGlb(scene);
  const { open_edges, parts, bounds, landmarks } = quarryJson(['info', scene]);
  assert.deepEqual([open_edges, parts], [0, 1]);
  assert.ok(Math.abs(bounds[0][1]) < 1e-3 && Math.abs(bounds[1][1] - 1) < 1e-3);
  const heights = ['chest', 'collarbones', 'neck_pivot', 'chin'].map((name) => landmarks[name][1]);
  assert.deepEqual(heights, [...heights].sort());
});

test('info measures a broken statue without the walls between its pieces', () => {
  const scene = join(temporaryFolder(), 'scene.glb');
  quarry(['statue', bust, '-o', scene, '--rigid', '--triangles', '3000']);
  const { watertight, triangles } = quarryJson(['info', scene]);
  assert.ok(watertight && triangles > 6000);
});

test(
  "the demo's man has his landmarks where they belong, and eyes",
  { skip: !existsSync(DEMO_FIGURE) && "./run test fetches the demo's figure" },
  () => {
    const scene = join(temporaryFolder(), 'scene.glb');
    const { stdout, stderr } = quarry(['statue', DEMO_FIGURE, '-o', scene, '--json', ...QUICK]);
    const { up, front, landmarks } = JSON.parse(stdout);
    assert.deepEqual([up, front], ['z', '-y']);
    assert.match(stderr, /blank eyes/);
    const heights = { chest: 0.36, collarbones: 0.58, neck_pivot: 0.6, chin: 0.67 };
    for (const [name, height] of Object.entries(heights)) {
      assert.ok(Math.abs(landmarks[name][1] - height) < 0.025, `${name}: ${landmarks[name]}`);
    }
  },
);

test('a recipe overrules the pose, the cut and the landmarks', () => {
  const choices = { up: 'y', front: '-z', rotate: '0,180,0', cut: '0.2', chin: 0.55, rigid: true };
  const recipe = writeText('recipe.json', JSON.stringify(choices));
  const scene = join(temporaryFolder(), 'scene.glb');
  const made = quarryJson(['statue', bust, '-o', scene, '--recipe', recipe, ...QUICK]);
  assert.deepEqual([made.front, made.cut, made.rigid], ['-z', true, true]);
  assert.ok(Math.abs(made.landmarks.chin[1] - 0.55) < 1e-6);
  assert.ok(made.landmarks.chin[2] > made.landmarks.neck_pivot[2] + 0.15, 'it faces +Z again');
});

test('a shape with no neck is shown whole and rigid, with a warning', () => {
  const pyramid = 'v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0.3 2 0.3\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n';
  const scene = join(temporaryFolder(), 'scene.glb');
  const path = writeText('pyramid.obj', pyramid);
  const { stdout, stderr } = quarry(['statue', path, '-o', scene, '--json', ...QUICK]);
  assert.match(stderr, /warning: found no neck/);
  const { cut, rigid, up } = JSON.parse(stdout);
  assert.deepEqual([cut, rigid, up], [false, true, 'y']);
});

test('a mistake is named before any work, and nothing is written', () => {
  const folder = temporaryFolder();
  const scene = join(folder, 'scene.glb');
  const mistakes = [
    [['--cut', 'hips'], 2, /--cut takes auto, none or a fraction/],
    [['--cut', '1'], 2, /0\.95/],
    [['--up', 'z', '--front', '-z'], 2, /right angles/],
    [['--fair', 'nose,0.1'], 2, /chest, collarbones, chin or neck/],
    [['--fair', '0,0.5,0'], 2, /RADIUS/],
    [['--chin', '1.6'], 2, /--chin takes a height/],
    [['--generate'], 2, /a mesh already/],
    [['--concept', join(folder, 'art.png')], 1, /art\.png/],
    [['--marble', join(folder, 'scan')], 1, /scan/],
  ];
  for (const [flags, status, message] of mistakes) {
    const { stderr } = quarryFails(['statue', bust, '-o', scene, ...flags], status, message);
    assert.doesNotMatch(stderr, /up is/);
  }
  quarryFails(['statue', bust, '-o', join(folder, 'scene.stl')], 2, /SCENE\.glb or as a folder/);
  quarryFails(['statue', writeText('art.PNG', 'x'), '-o', scene], 1, /add --generate/);
  quarryFails(['statue', join(folder, 'none.obj'), '-o', scene], 1, /none\.obj/);
  const dot = writeText('dot.obj', 'v 1 1 1\nv 1 1 1\nv 1 1 1\nf 1 2 3\n');
  quarryFails(['statue', dot, '-o', scene], 1, /dot\.obj: /);
  assert.deepEqual(readdirSync(folder), []);
});

test('a statue never replaces its own figure', () => {
  const folder = temporaryFolder();
  const figure = writeFigure(join(folder, 'scene.glb'), 'head');
  for (const output of [figure, `${folder}/`]) {
    const { stderr } = quarryFails(['statue', figure, '-o', output], 1, /scene\.glb/);
    assert.doesNotMatch(stderr, /up is/);
  }
});

test("the studio's posed figure gives the same statue, and only for the same pose", () => {
  const [posed, direct, staged] = ['a.figure', 'direct.glb', 'staged.glb'].map((name) => {
    return join(temporaryFolder(), name);
  });
  const pose = ['--triangles', '6000', '--cut', '0.1'];
  quarry(['statue', bust, '-o', posed, ...pose]);
  quarry(['statue', bust, '-o', direct, ...pose, '--pieces', '20']);
  quarry(['statue', posed, '-o', staged, ...pose, '--pieces', '20']);
  assert.ok(readFileSync(staged).equals(readFileSync(direct)));

  quarryFails(['statue', posed, '-o', staged], 1, /a\.figure: .*these options/);
  writeFileSync(posed, readFileSync(posed).fill(255, 5000, 5100));
  quarryFails(['statue', posed, '-o', staged, ...pose], 1, /a\.figure: not a figure/);
});
