import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { ROOT, quarry, quarryFails, quarryJson, temporaryFolder } from '../support/command.mjs';
import { assertValidGlb, readGlb } from '../support/gltf.mjs';
import { encodePng } from '../support/png.mjs';

const POINTS = 'v 0 0 0 1 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nvt 0 0\nvt 1 1\nvn 0 1 0\n';
const FACES = ['f 1/1/1 3/1/1 2/1/1', 'f 1/2/1 2/2/1 4/2/1', 'f 1 4 3', 'f 2 3 4'];

/** A folder that holds a textured tetrahedron, 'My Model.OBJ', with a seam. */
function folderWithModel() {
  const cwd = temporaryFolder();
  const text = `mtllib a.mtl\n${POINTS}${FACES.join('\nusemtl stone\n')}\n`;
  writeFileSync(join(cwd, 'My Model.OBJ'), text);
  writeFileSync(join(cwd, 'a.mtl'), 'newmtl stone\nmap_Kd map.png\n');
  writeFileSync(
    join(cwd, 'map.png'),
    encodePng(2, 2, () => [200, 0, 0, 255]),
  );
  return { cwd };
}

test('info measures a mesh across its seams, in any format', () => {
  const here = folderWithModel();
  for (const name of ['b.glb', 'b.obj', 'b.ply', 'b.stl']) {
    quarry(['convert', 'My Model.OBJ', '-o', `new folder/${name}`], here);
    const info = quarryJson(['info', `new folder/${name}`], here);
    assert.equal(info.triangles, 4);
    assert.equal(info.parts, 1);
    assert.equal(info.open_edges, 0);
    assert.equal(info.nonmanifold_edges, 0);
    assert.equal(info.volume, 4);
    assert.deepEqual(info.bounds.flat(), [0, 0, 0, 2, 3, 4]);
  }
  assert.match(quarry(['info', 'My Model.OBJ'], here).stdout, /size +2 x 3 x 4\n/);
});

test('convert writes a valid GLB with no extension and no path in it', async () => {
  const here = folderWithModel();
  const output = join(here.cwd, 'b.glb');
  quarry(['convert', join(here.cwd, 'My Model.OBJ'), '-o', output]);
  await assertValidGlb(output);
  const { json, binary } = readGlb(output);
  assert.equal(json.extensionsUsed, undefined);
  assert.ok(binary.includes(readFileSync(join(here.cwd, 'map.png'))));
  assert.ok(!JSON.stringify(json).includes(here.cwd));
});

test("info gives a scene's kind, landmarks and recipe", () => {
  const here = { cwd: temporaryFolder() };
  copyFileSync(join(ROOT, 'fuzz/corpus/scene/statue.glb'), join(here.cwd, 'scene.glb'));
  const info = quarryJson(['info', 'scene.glb'], here);
  assert.equal(info.kind, 'statue');
  assert.deepEqual(info.landmarks, { chin: [0, 0.75, 0], neck_radius: 0.125 });
  assert.equal(info.recipe.seed, 7);
  assert.match(quarry(['info', 'scene.glb'], here).stdout, /chin +0, 0.75, 0\n[^]*"seed": 7/);
});

test('a failure names the file and the cause, and changes nothing', () => {
  const here = folderWithModel();
  writeFileSync(join(here.cwd, 'empty.glb'), '');
  writeFileSync(join(here.cwd, 'cut.ply'), 'ply\nformat ascii 1.0\nelement vertex 3\n');
  writeFileSync(join(here.cwd, 'old.glb'), 'the previous output');
  const before = readdirSync(here.cwd);

  quarryFails(['convert', 'absent.obj', '-o', 'a/b.glb'], 1, /absent.obj: no such file/, here);
  quarryFails(['convert', 'empty.glb', '-o', 'old.glb'], 1, /empty.glb: the file is empty/, here);
  quarryFails(['convert', 'cut.ply', '-o', 'old.glb'], 1, /cut.ply: the file is cut off/, here);
  quarryFails(['convert', 'My Model.OBJ', '-o', './My Model.OBJ'], 1, /overwrite the input/, here);
  quarryFails(['convert', 'My Model.OBJ', '-o', 'b.fbx'], 2, /\.glb, \.obj, \.ply or \.stl/, here);
  assert.equal(quarryFails(['info', 'cut.ply', '--json'], 1, /cut off/, here).stdout, '');
  assert.deepEqual(readdirSync(here.cwd), before);
  assert.equal(readFileSync(join(here.cwd, 'old.glb'), 'utf8'), 'the previous output');
});

test('--allow-folder lets a model use a texture outside its folder', () => {
  const here = folderWithModel();
  quarry(['convert', 'My Model.OBJ', '-o', 'inner/b.obj'], here);
  writeFileSync(join(here.cwd, 'inner/b.mtl'), 'newmtl stone\nmap_Kd ../map.png\n');
  assert.equal(quarryJson(['info', 'inner/b.obj'], here).textures, 0);
  assert.equal(quarryJson(['info', 'inner/b.obj', '--allow-folder', '.'], here).textures, 1);
});
