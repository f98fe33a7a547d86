// What `quarry export` writes, and what it refuses.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { Triangle, Vector2, Vector3 } from 'three';
import { quarry, quarryFails, quarryJson, ROOT, temporaryFolder } from '../support/command.mjs';
import { assertValidGlb, readGlb } from '../support/gltf.mjs';
import { exportScene, loadGltf, makeScene, skinnedMeshes } from './load.mjs';

const OLD = join(ROOT, 'tests/fixtures/version-1');
const scene = makeScene('--inlay', 'ember');
const exported = exportScene(scene, '--texture', '512');
const namesOf = (items) => items.map(({ name }) => name);

/** Calls `visit` with the mesh and the three vertex numbers of each triangle. */
function eachTriangle(meshes, visit) {
  for (const mesh of meshes) {
    const { array } = mesh.geometry.index;
    for (let i = 0; i < array.length; i += 3) {
      visit(mesh, [...array.subarray(i, i + 3)]);
    }
  }
}

function cornersOf(mesh, corners, name = 'position', Vector = Vector3) {
  return corners.map((i) => new Vector().fromBufferAttribute(mesh.geometry.attributes[name], i));
}

test('it is valid, needs no extension, and has every map, joint and clip', async () => {
  await assertValidGlb(exported);
  const { json } = readGlb(exported);
  assert.equal(json.extensionsRequired, undefined);
  assert.deepEqual(namesOf(json.animations), ['breathe', 'idle', 'break']);
  const joints = json.skins[0].joints.map((node) => json.nodes[node].name);
  assert.deepEqual(joints.slice(0, 4), ['root', 'chest', 'head', 'piece_0']);
  assert.equal(new Set(joints).size, joints.length);
  assert.ok(joints.some((name) => /^piece_\d+_head$/.test(name)));

  const stored = readGlb(scene).json.extras.quarry;
  assert.equal(joints.filter((name) => /^piece_\d+$/.test(name)).length, stored.pieces.list.length / 10);
  const { landmarks, emitters } = json.scenes[0].extras;
  assert.ok(Math.abs(landmarks.chin[1] - stored.landmarks.chin[1]) < 1e-4);
  assert.equal(4 * emitters.length, stored.emitters.length);

  const [{ pbrMetallicRoughness: pbr, extensions, ...stone }] = json.materials;
  const maps = [pbr.baseColorTexture, pbr.metallicRoughnessTexture, stone.normalTexture];
  maps.push(stone.occlusionTexture, stone.emissiveTexture);
  maps.push(extensions.KHR_materials_clearcoat.clearcoatTexture);
  assert.ok(maps.every(Boolean));
});

test('compressed, it is valid and a fraction of the size', async () => {
  const small = exportScene(scene, '--texture', '512', '--compress');
  await assertValidGlb(small);
  const { json } = readGlb(small);
  const needed = ['EXT_meshopt_compression', 'EXT_texture_webp', 'KHR_mesh_quantization'];
  assert.deepEqual(json.extensionsRequired.sort(), needed);
  assert.ok(readFileSync(small).length < readFileSync(exported).length / 3);
  assert.ok(quarryJson(['info', small]).triangles > 6000);
});

test('the threads make no difference', () => {
  const [one, three] = ['1', '3'].map((count) => exportScene(scene, '--threads', count));
  assert.ok(readFileSync(one).equals(readFileSync(three)));
});

test('every piece is closed, and faces outward', async () => {
  const pieces = new Map();
  eachTriangle(skinnedMeshes((await loadGltf(exported)).scene), (mesh, corners) => {
    const joints = cornersOf(mesh, corners, 'skinIndex')[0];
    const name = mesh.skeleton.bones[Math.max(...joints)].name.match(/\d+/)[0];
    const piece = pieces.get(name) ?? { area: new Vector3(), volume: 0 };
    const [a, b, c] = cornersOf(mesh, corners);
    const area = b.clone().sub(a).cross(c.sub(a));
    pieces.set(name, { area: piece.area.add(area), volume: piece.volume + area.dot(a) / 6 });
  });
  for (const [name, { area, volume }] of pieces) {
    assert.ok(area.length() < 1e-6 && volume > 0, `piece ${name}: ${area.length()}, ${volume}`);
  }
});

test('the face has more texels than the chest, and the chest more than the back', async () => {
  const gltf = await loadGltf(exported);
  const { chin, collarbones } = gltf.scene.userData.landmarks;
  const areas = { face: new Vector2(), chest: new Vector2(), back: new Vector2() };
  eachTriangle(skinnedMeshes(gltf.scene).slice(0, 1), (mesh, corners) => {
    const triangle = new Triangle(...cornersOf(mesh, corners));
    const [a, b, c] = cornersOf(mesh, corners, 'uv', Vector2);
    const { z } = triangle.getNormal(new Vector3());
    const part = triangle.a.y > chin[1] ? 'face' : triangle.a.y < collarbones[1] && 'chest';
    const sums = areas[z > 0.8 ? part : z < -0.8 && 'back'];
    sums?.add(new Vector2(Math.abs(b.sub(a).cross(c.sub(a))), triangle.getArea()));
  });
  const [face, chest, back] = Object.values(areas).map(({ x, y }) => x / y);
  assert.ok(face > 1.3 * chest && chest > 1.5 * back, `${face}, ${chest}, ${back}`);
});

test('the maps hold glass in the wounds, and polished stone on the face', async () => {
  const { json, binary } = readGlb(exported);
  const [normals, coat] = ['normal', 'clearcoat'].map((name) => {
    const view = json.bufferViews[json.images.find((image) => image.name === name).bufferView];
    return PNG.sync.read(binary.subarray(view.byteOffset, view.byteOffset + view.byteLength));
  });
  assert.equal(normals.width, 512);
  const gltf = await loadGltf(exported);
  const { landmarks, emitters } = gltf.scene.userData;
  const near = { face: [], wound: [] };
  eachTriangle(skinnedMeshes(gltf.scene).slice(0, 1), (mesh, corners) => {
    const [place] = cornersOf(mesh, corners);
    const uv = cornersOf(mesh, corners, 'uv', Vector2).reduce((sum, one) => sum.add(one));
    const at = 4 * (Math.floor((512 * uv.y) / 3) * 512 + Math.floor((512 * uv.x) / 3));
    const texel = { coat: coat.data[at], flatness: normals.data[at + 2] };
    if (place.distanceTo(new Vector3(...landmarks.face)) < 0.04) {
      near.face.push(texel);
    } else if (place.distanceTo(new Vector3(...emitters[0])) < 0.05) {
      near.wound.push(texel);
    }
  });
  const share = (texels, holds) => texels.filter(holds).length / texels.length;
  assert.ok(share(near.face, (texel) => texel.coat === 0 && texel.flatness > 250) > 0.9);
  assert.ok(share(near.wound, (texel) => texel.coat > 20) > 0.1);
});

test('statues without pieces have three joints and no break', async () => {
  for (const source of [join(OLD, 'statue.glb'), makeScene('--pieces', '0')]) {
    const path = exportScene(source);
    await assertValidGlb(path);
    const { json } = readGlb(path);
    assert.deepEqual(namesOf(json.nodes), ['root', 'chest', 'head', 'outside']);
    assert.deepEqual(namesOf(json.animations), ['breathe', 'idle']);
  }
});

test('what is no statue is refused with the right command, and nothing is lost', () => {
  const output = join(temporaryFolder(), 'statue.glb');
  const refuse = (input, pattern) => quarryFails(['export', input, '-o', output], 1, pattern);
  refuse(join(OLD, 'meadow.glb'), /meadow\.glb: this is a meadow.*quarry rock/);
  refuse(exported, /statue\.glb: this is a plain mesh.*quarry statue.*quarry convert/);
  quarryFails(['export', scene, '-o', `${output}.obj`], 2, /end the name in \.glb/);
  quarryFails(['export', scene, '-o', output, '--texture', '9'], 2, /256 to 4096/);
  assert.ok(!existsSync(output));

  // A site's scene is an input too, though the command line names only its folder.
  const site = temporaryFolder();
  writeFileSync(join(site, 'scene.glb'), readFileSync(scene));
  quarry(['export', site, '--texture', '256', '-o', output]);
  quarryFails(['export', site, '--texture', '256', '-o', join(site, 'scene.glb')], 1, /scene\.glb/);
  assert.ok(readFileSync(join(site, 'scene.glb')).equals(readFileSync(scene)));
});
