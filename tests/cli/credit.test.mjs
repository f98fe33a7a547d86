// A model's credit follows it into what is made of it.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { quarry, temporaryFolder } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';
import { assertValidGlb, packGlb, readGlb } from '../support/gltf.mjs';

const CREDIT = {
  copyright: '© "Bust", CC BY 4.0',
  extras: {
    author: 'A. Sculptor (https://example.com/sculptor)',
    license: 'CC-BY-4.0',
    source: 'https://example.com/bust#1',
    title: 'Bust',
  },
};
const cwd = temporaryFolder();
const run = (words) => quarry([...words.split(' '), '-q'], { cwd }).stderr;

function creditOf(name) {
  const { copyright, extras } = readGlb(join(cwd, name)).json.asset;
  return { copyright, extras };
}

const model = readGlb(writeFigure(join(cwd, 'plain.glb'), 'bust'));
Object.assign(model.json.asset, CREDIT, { extras: { ...CREDIT.extras, folder: '/home/me' } });
writeFileSync(join(cwd, 'bust.glb'), packGlb(model));

test("a glTF's credit reaches the scene and its export, also by the studio's figure", async () => {
  run('statue bust.glb -o scene.glb --triangles 6000 --cracks none');
  run('export scene.glb -o export.glb --texture 256');
  run('statue bust.glb -o bust.figure --triangles 6000');
  run('statue bust.figure -o staged.glb --triangles 6000 --cracks none');
  for (const name of ['scene.glb', 'export.glb', 'staged.glb']) {
    assert.deepEqual(creditOf(name), CREDIT, name);
    await assertValidGlb(join(cwd, name));
  }
});

test('it reaches the pieces, and STL files say that they go without', () => {
  assert.doesNotMatch(run('shatter bust.glb --pieces 2 -o pieces.glb'), /copyright/);
  assert.deepEqual(creditOf('pieces.glb'), CREDIT);
  assert.match(run('shatter bust.glb --pieces 2 -o pieces/'), /without the input's copyright/);
  run('shatter plain.glb --pieces 2 -o bare.glb');
  assert.deepEqual(creditOf('bare.glb'), { copyright: undefined, extras: undefined });
});

test('it passes through OBJ and PLY, as comments', () => {
  assert.equal(run('convert bust.glb -o a.obj') + run('convert a.obj -o a.ply'), '');
  run('convert a.ply -o back.glb');
  assert.deepEqual(creditOf('back.glb'), CREDIT);
});
