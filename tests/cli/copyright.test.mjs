// A model's credit follows it into what is made of it.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { quarry, temporaryFolder } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';
import { assertValidGlb, packGlb, readGlb } from '../support/gltf.mjs';

const NOTICE = '© "Bust", CC BY 4.0';
const cwd = temporaryFolder();
const run = (words) => quarry([...words.split(' '), '-q'], { cwd }).stderr;
const noticeOf = (name) => readGlb(join(cwd, name)).json.asset.copyright;

const model = readGlb(writeFigure(join(cwd, 'plain.glb'), 'bust'));
model.json.asset.copyright = NOTICE;
writeFileSync(join(cwd, 'bust.glb'), packGlb(model));

test("a glTF's copyright reaches the scene and its export, also by the studio's figure", async () => {
  run('statue bust.glb -o scene.glb --triangles 6000 --cracks none');
  run('export scene.glb -o export.glb --texture 256');
  run('statue bust.glb -o bust.figure --triangles 6000');
  run('statue bust.figure -o staged.glb --triangles 6000 --cracks none');
  for (const name of ['scene.glb', 'export.glb', 'staged.glb']) {
    assert.equal(noticeOf(name), NOTICE, name);
    await assertValidGlb(join(cwd, name));
  }
});

test('it reaches the pieces, and STL files say that they go without', () => {
  assert.doesNotMatch(run('shatter bust.glb --pieces 2 -o pieces.glb'), /copyright/);
  assert.equal(noticeOf('pieces.glb'), NOTICE);
  assert.match(run('shatter bust.glb --pieces 2 -o pieces/'), /without the input's copyright/);
  run('shatter plain.glb --pieces 2 -o bare.glb');
  assert.equal(noticeOf('bare.glb'), undefined);
});
