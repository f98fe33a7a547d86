// A statue hero as three.js users build one: the same scene file, lights and shadow map, with a
// clearcoat material. It has no rig, triplanar stone or particles, all of which would cost it more.
// The bundler sets WEBGPU, and then takes three.js's WebGPU build for 'three'.
/* global WEBGPU */
import * as THREE from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const SHADOW_MAP_SIZE = 1024;

function addLights(scene, renderer) {
  const key = new THREE.DirectionalLight('#fff4e6', 3);
  key.position.set(-1.4, 2.4, 1.6);
  key.castShadow = true;
  key.shadow.mapSize.setScalar(SHADOW_MAP_SIZE);
  key.shadow.normalBias = 0.005;
  Object.assign(key.shadow.camera, { left: -0.9, right: 0.9, top: 1.1, bottom: -0.4 });
  scene.add(key);
  for (const [strength, ...place] of [
    [2, 2, 1.4, -2],
    [1, -2, 1, -1.5],
  ]) {
    const rim = new THREE.DirectionalLight('#cfdcff', strength);
    rim.position.set(...place);
    scene.add(rim);
  }
  scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment()).texture;
  scene.environmentIntensity = 0.2;
}

/** Projects the textures from the front, as the mesh has no UVs. */
function addPlanarUvs(mesh) {
  const positions = mesh.geometry.getAttribute('position');
  const uvs = new THREE.BufferAttribute(new Float32Array(2 * positions.count), 2);
  const point = new THREE.Vector3();
  for (let i = 0; i < positions.count; i++) {
    point.fromBufferAttribute(positions, i).multiply(mesh.scale).add(mesh.position);
    uvs.setXY(i, point.x + 0.5, 1 - point.y);
  }
  mesh.geometry.setAttribute('uv', uvs);
}

async function loadTexture(parser, name) {
  const { bufferView } = parser.json.images.find((image) => image.name === name) ?? {};
  if (bufferView === undefined) {
    return null;
  }
  const bytes = await parser.getDependency('bufferView', bufferView);
  return new THREE.CanvasTexture(await createImageBitmap(new Blob([bytes])));
}

async function loadStatue() {
  const gltf = await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).loadAsync('scene.glb');
  const [map, normalMap, clearcoatMap] = await Promise.all(
    ['stone', 'relief', 'masks'].map((name) => loadTexture(gltf.parser, name)),
  );
  map.colorSpace = THREE.SRGBColorSpace;
  const finish = { roughness: 0.4, clearcoat: 1, clearcoatRoughness: 0.03 };
  const material = new THREE.MeshPhysicalMaterial({ map, normalMap, clearcoatMap, ...finish });
  for (const mesh of gltf.scene.children) {
    addPlanarUvs(mesh);
    // Quarry draws no hidden wall while the statue is at rest.
    Object.assign(mesh, { material, visible: !mesh.userData.late });
    mesh.castShadow = mesh.receiveShadow = true;
  }
  return gltf.scene;
}

const loading = loadStatue();
const settings = { antialias: true, alpha: true };
const renderer = WEBGPU
  ? await new THREE.WebGPURenderer(settings).init()
  : new THREE.WebGLRenderer(settings);
renderer.setSize(innerWidth, innerHeight);
renderer.toneMapping = THREE.ACESFilmicToneMapping;
renderer.shadowMap.enabled = true;
renderer.shadowMap.type = THREE.PCFSoftShadowMap;
document.body.append(renderer.domElement);

const camera = new THREE.PerspectiveCamera(30, innerWidth / innerHeight, 0.5, 5);
camera.position.set(0, 0.3, 2.1);
camera.lookAt(0, 0.565, 0);
const scene = new THREE.Scene();
addLights(scene, renderer);
const statue = await loading;
scene.add(statue);

renderer.render(scene, camera);
renderer.domElement.dispatchEvent(new Event('load'));
renderer.setAnimationLoop((ms) => {
  statue.rotation.y = 0.1 * Math.sin(ms / 1000);
  renderer.render(scene, camera);
});
