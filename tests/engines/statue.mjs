// An exported statue in Blender. `./run test-engines` runs this; the quick tests do not.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { AnimationClip, AnimationMixer, Box3, Vector3 } from 'three';
import { exportScene, loadGltf, makeScene, skinnedMeshes } from '../export/load.mjs';
import { ROOT } from '../support/command.mjs';
import { resultOf } from './result.mjs';

const POSES = [
  ['breathe', 2.5],
  ['idle', 13],
  ['break', 0.75],
];

async function measureInThree(path, clip, seconds) {
  const { scene, animations } = await loadGltf(path);
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(AnimationClip.findByName(animations, clip)).play();
  mixer.setTime(seconds);
  scene.updateMatrixWorld(true);
  const places = skinnedMeshes(scene.getObjectByName('outside')).flatMap((mesh) => {
    const { count } = mesh.geometry.attributes.position;
    return Array.from({ length: count }, (_, i) => mesh.getVertexPosition(i, new Vector3()));
  });
  const mean = places.reduce((sum, place) => sum.add(place), new Vector3());
  const { min, max } = new Box3().setFromPoints(places);
  return [...mean.divideScalar(places.length), ...min, ...max];
}

test('Blender plays each clip as three.js does', async () => {
  const path = exportScene(makeScene(), '--texture', '1024');
  const script = ['-b', '--python', join(ROOT, 'tests/engines/statue.py'), '--'];
  const poses = POSES.map((pose) => pose.join(':'));
  const prefix = join(ROOT, 'build/engines/statue');
  const result = resultOf('blender', [...script, path, prefix, '200', ...poses]);
  assert.ok(result.bones > 40 && result.extras.includes('landmarks'));
  for (const [number, pose] of POSES.entries()) {
    const expected = await measureInThree(path, ...pose);
    const errors = expected.map((value, i) => Math.abs(value - result.poses[number][i]));
    assert.ok(Math.max(...errors) < 0.001, `${pose}: ${errors}`);
  }
});
