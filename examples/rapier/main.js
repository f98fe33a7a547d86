import RAPIER from '@dimforge/rapier3d-compat';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import { addBody, loadPieces } from './debris.js';

// In sizes of the model, so that any file falls alike.
const DROP = 0.8;
const GRAVITY = 5;
const MOST_STEPS_A_FRAME = 4;

const [gltf] = await Promise.all([new GLTFLoader().loadAsync('pieces.glb'), RAPIER.init()]);
const pieces = await loadPieces(gltf);
const scene = new THREE.Scene().add(...pieces.map(({ node }) => node));
const bounds = new THREE.Box3().setFromObject(scene);
const size = Math.max(...bounds.getSize(new THREE.Vector3()));
const lift = bounds.getCenter(new THREE.Vector3()).negate().setY(DROP * size - bounds.min.y);
const starts = pieces.map(({ node }) => node.position.clone().add(lift));

const floor = new THREE.Mesh(
  new THREE.CircleGeometry(40 * size).rotateX(-Math.PI / 2),
  new THREE.MeshStandardMaterial({ color: 0xb8b2a6 }),
);
const sun = new THREE.DirectionalLight(0xfff4e0, 3);
sun.position.set(2, 4, 1.5).multiplyScalar(size);
sun.castShadow = true;
sun.shadow.mapSize.setScalar(2048);
sun.shadow.normalBias = 0.005 * size;
const reach = 2.5 * size;
Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: size, far: 9 * size });
scene.add(floor, sun, new THREE.HemisphereLight(0xdde8ff, 0x8a8070, 1.4));
scene.background = new THREE.Color(0xd8dde4);
scene.traverse((node) => node.isMesh && Object.assign(node, { castShadow: node !== floor, receiveShadow: true }));

const camera = new THREE.PerspectiveCamera(35, 1, 0.05 * size, 100 * size);
camera.position.set(0, 1.7, 3.6).multiplyScalar(size);
camera.lookAt(0, 0.5 * size, 0);
const canvas = document.querySelector('canvas');
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;

let world, bodies;
function drop() {
  world?.free();
  world = new RAPIER.World({ x: 0, y: -GRAVITY * size, z: 0 });
  world.lengthUnit = size;
  world.createCollider(RAPIER.ColliderDesc.cuboid(40 * size, size, 40 * size).setTranslation(0, -size, 0));
  pieces.forEach(({ node }, i) => node.position.copy(starts[i]));
  bodies = pieces.map((piece) => addBody(world, piece));
}
drop();
canvas.addEventListener('click', drop);

function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
resize();
addEventListener('resize', resize);

let simulated = 0;
renderer.setAnimationLoop((milliseconds) => {
  const now = milliseconds / 1000;
  simulated = Math.max(simulated, now - MOST_STEPS_A_FRAME * world.timestep);
  for (; simulated < now; simulated += world.timestep) world.step();
  pieces.forEach(({ node }, i) => {
    const { x, y, z, w } = bodies[i].rotation();
    node.position.copy(bodies[i].translation());
    node.quaternion.set(x, y, z, w);
  });
  renderer.render(scene, camera);
});
