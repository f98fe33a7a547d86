// Holds the exported joints, as their clips and quarry-scene/three move them, against the shader.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { AnimationMixer, Group, PerspectiveCamera, Vector3 } from 'three';
import { QUARRY, ROOT } from '../support/command.mjs';
import { exportScene, importThreePackage, loadGltf, makeScene, skinnedMeshes } from './load.mjs';

const FRAME = 1 / 60;
const REST_FLOATS = 5;
const EVERY = 7;

const { Statue } = await importThreePackage();
const scene = makeScene();
const exported = exportScene(scene);

/** Returns some of the skin's vertices, each with where the shader has it in each of `poses`. */
function askShader(path, poses) {
  const words = poses.flatMap(({ gaze = ['idle', 0], seconds = 0, damage = 0 }) => {
    return [...gaze, seconds, damage].map(String);
  });
  const tool = join(dirname(QUARRY), 'tests/pose_statue');
  const bytes = execFileSync(tool, [path, ...words], { maxBuffer: 1 << 28 });
  const floats = new Float32Array(new Uint8Array(bytes).buffer);
  const count = floats.length / (REST_FLOATS + 3 * poses.length);
  return Array.from({ length: Math.floor(count / EVERY) }, (_, sample) => {
    const i = sample * EVERY;
    const [x, y, z, piece, head] = floats.subarray(REST_FLOATS * i);
    const at = (pose) => REST_FLOATS * count + 3 * (pose * count + i);
    const posed = poses.map((_, pose) => new Vector3().fromArray(floats, at(pose)));
    return { rest: new Vector3(x, y, z), piece, head, posed };
  });
}

/** Gives each vertex its twin in the export. Some on the seams have none, as those are thinned. */
function pairUp(vertices, gltf) {
  const [mesh] = skinnedMeshes(gltf.scene);
  const { position, skinIndex } = mesh.geometry.attributes;
  const keyOf = (place, piece) => [...place].map((v) => Math.round(v * 4096)).join() + ` ${piece}`;
  const twins = new Map();
  for (let i = 0; i < position.count; i++) {
    const joint = Math.max(skinIndex.getX(i), skinIndex.getY(i), skinIndex.getZ(i));
    const piece = mesh.skeleton.bones[joint].name.match(/\d+/)?.[0] ?? 0;
    twins.set(keyOf(new Vector3().fromBufferAttribute(position, i), piece), i);
  }
  const pairs = vertices
    .map((vertex) => ({ ...vertex, twin: twins.get(keyOf(vertex.rest, vertex.piece)) }))
    .filter(({ twin }) => twin !== undefined);
  assert.ok(pairs.length > 0.5 * vertices.length && pairs.length > 100);
  return pairs;
}

/** In statue heights. */
function assertPosed(gltf, pairs, pose, limits) {
  gltf.scene.updateMatrixWorld(true);
  const [mesh] = skinnedMeshes(gltf.scene);
  const errors = pairs.map(({ twin, posed }) => {
    return mesh.getVertexPosition(twin, new Vector3()).distanceTo(posed[pose]);
  });
  // The median, since flakes that hang by the head are loose even at rest.
  const onHead = errors.filter((_, i) => pairs[i].head === 1).sort((a, b) => a - b);
  const found = {
    head: onHead[onHead.length >> 1] ?? 0,
    mean: errors.reduce((sum, error) => sum + error) / errors.length,
    worst: Math.max(...errors),
  };
  for (const [name, limit] of Object.entries(limits)) {
    assert.ok(found[name] < limit, `pose ${pose}: the ${name} error is ${found[name]}`);
  }
}

function live(statue, { gaze, seconds, damage = 0 }) {
  statue.damage = damage;
  for (let frame = 0; frame < Math.round(seconds / FRAME); frame++) {
    statue.lookAt(gaze ? { x: gaze[0], y: gaze[1] + 1e-9 * frame } : null);
    statue.update(FRAME);
  }
}

async function assertLivesAsShader(source, path, poses) {
  const pairs = pairUp(askShader(source, poses), await loadGltf(path));
  for (const [number, pose] of poses.entries()) {
    const gltf = await loadGltf(path);
    live(new Statue(gltf, { particles: 0 }), pose);
    // Joints can't swell the chest alone, and loose pieces don't rock.
    const head = pose.damage ? 0.002 : 0.0005;
    assertPosed(gltf, pairs, number, { head, mean: 0.003, worst: 0.02 });
  }
}

const LIVES = [
  { gaze: [1, 1], seconds: 0.5 },
  { gaze: [-1, -0.5], seconds: 2.6 },
  { seconds: 7 },
  { gaze: [-1, 1], seconds: 3, damage: 0.25 },
  { gaze: [1, -1], seconds: 5.5, damage: 0.55 },
  { gaze: [-0.8, 0.3], seconds: 4, damage: 1 },
];

test('head and pieces are where the shader has them, at any gaze and damage', async () => {
  await assertLivesAsShader(scene, exported, LIVES);
});

test('they are there too when compressed', async () => {
  await assertLivesAsShader(scene, exportScene(scene, '--compress'), LIVES.slice(3));
});

test('a version 1 statue and a rigid one move as the shader has them', async () => {
  const old = join(ROOT, 'tests/fixtures/version-1/statue.glb');
  await assertLivesAsShader(old, exportScene(old), LIVES.slice(0, 3));
  const rigid = makeScene('--rigid');
  await assertLivesAsShader(rigid, exportScene(rigid), LIVES.slice(2, 5));
});

test('an export that names no wounded side idles to both sides alike', async () => {
  const [unnamed, even] = await Promise.all([loadGltf(exported), loadGltf(exported)]);
  delete unnamed.scene.userData.gaze.wounded_side;
  even.scene.userData.gaze.wounded_side = 0;
  const [found, expected] = [unnamed, even].map((gltf) => {
    const statue = new Statue(gltf, { particles: 0 });
    live(statue, { seconds: 7 });
    return facing(statue);
  });
  assert.ok(found.distanceTo(expected) < 1e-6, `it faces ${found.toArray()}`);
});

test('the clips alone play the breath, the idling and the break', async () => {
  const poses = [{}, { seconds: 2.5 }, { seconds: 13 }, { damage: 0.35 }, { damage: 1 }];
  const gltf = await loadGltf(exported);
  const pairs = pairUp(askShader(scene, poses), gltf);
  const mixer = new AnimationMixer(gltf.scene);
  const actions = gltf.animations.map((clip) => mixer.clipAction(clip).play());
  for (const [number, { seconds = 0, damage = 0 }] of poses.entries()) {
    actions.forEach((action) => {
      const { name, duration } = action.getClip();
      action.time = name === 'break' ? damage : seconds % duration;
    });
    mixer.update(0);
    // The clip leaves out the drift of loose pieces, which is up to 0.011.
    assertPosed(gltf, pairs, number, damage ? { mean: 0.009, worst: 0.016 } : { head: 0.0005, mean: 0.003 });
  }
  for (const { values, times } of gltf.animations.slice(0, 2).flatMap(({ tracks }) => tracks)) {
    const size = values.length / times.length;
    const jumps = values.slice(0, size).map((value, i) => Math.abs(value - values.at(i - size)));
    assert.ok(Math.max(...jumps) < 1e-6, 'the loop closes');
  }
});

function facing(statue) {
  const { face_angle } = statue.extras.gaze;
  const head = statue.object.getObjectByName('head');
  head.updateWorldMatrix(true, false);
  const ahead = new Vector3(Math.sin(face_angle), 0, Math.cos(face_angle));
  return ahead.transformDirection(head.matrixWorld);
}

test('it faces a point in the world, wherever it stands', async () => {
  const statue = new Statue(await loadGltf(exported));
  const stand = new Group().add(statue.object);
  stand.position.set(5, 1, -2);
  stand.rotation.y = 2;
  stand.scale.setScalar(3);
  stand.updateMatrixWorld(true);
  const face = new Vector3(...statue.extras.landmarks.face);
  statue.object.getObjectByName('root').localToWorld(face);
  const point = new Vector3();
  statue.lookAt(point);
  for (const place of [new Vector3(0.7, 1.1, 4), new Vector3(-0.8, 0.5, 4)]) {
    stand.localToWorld(point.copy(place));
    Array.from({ length: 40 }, () => statue.update(0.2));
    assert.ok(facing(statue).angleTo(point.clone().sub(face)) < 0.02);
  }
});

test('a pointer on the face is looked straight at, and a lost one does no harm', async () => {
  const [statue, other] = [await loadGltf(exported), await loadGltf(exported)].map((gltf) => {
    return new Statue(gltf);
  });
  const camera = new PerspectiveCamera(30);
  camera.position.set(0.3, 0.5, 2);
  camera.updateMatrixWorld();
  const face = new Vector3(...statue.extras.landmarks.face);
  const { x, y } = statue.object.getObjectByName('root').localToWorld(face).project(camera);
  other.lookAt({ x: NaN, y: NaN });
  other.update(NaN);
  statue.lookAt({ x, y }, camera);
  for (const one of [statue, other]) {
    Array.from({ length: 10 }, () => one.update(0.2));
  }
  assert.ok(facing(statue).angleTo(facing(other)) < 1e-4);
});

function snapshot({ scene: object }) {
  const all = [];
  object.traverse((part) => all.push(part.visible, ...part.position, ...part.quaternion));
  return all;
}

test('under reduced motion nothing moves, breaks or smokes', async () => {
  const setting = { matches: true };
  globalThis.matchMedia = () => setting;
  const gltf = await loadGltf(exported);
  const statue = new Statue(gltf);
  delete globalThis.matchMedia;
  const before = snapshot(gltf);
  live(statue, LIVES.at(-1));
  assert.deepEqual(snapshot(gltf), before);
  assert.equal(gltf.scene.getObjectByName('smoke').visible, false);
  setting.matches = false;
  statue.update(FRAME);
  assert.notDeepEqual(snapshot(gltf), before);
});

test('it frees all that it made, and nothing else', async () => {
  const gltf = await loadGltf(exported);
  const statue = new Statue(gltf);
  live(statue, LIVES[0]);
  const [smoke, shards] = ['smoke', 'shards'].map((name) => gltf.scene.getObjectByName(name));
  assert.ok(smoke.geometry.attributes.position.array.every(Number.isFinite));
  assert.ok(shards.instanceMatrix.array.every(Number.isFinite));
  const partsOf = ({ geometry, material }) => [geometry, material, material.map ?? []].flat();
  const made = [shards, ...[smoke, shards].flatMap(partsOf)];
  const freed = new Set();
  for (const part of [...made, ...skinnedMeshes(gltf.scene).flatMap(partsOf)]) {
    part.addEventListener('dispose', () => freed.add(part));
  }
  statue.dispose();
  assert.deepEqual([freed.size, made.every((part) => freed.has(part))], [made.length, true]);
  assert.deepEqual([smoke.parent, shards.parent], [null, null]);
});

test('a scene file in place of its export is refused with the command to run', async () => {
  const gltf = await loadGltf(scene);
  assert.throws(() => new Statue(gltf), /quarry export/);
});
