import { Statue } from 'quarry-scene/three';
import * as THREE from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

async function createRenderer(canvas) {
  if (!new URLSearchParams(location.search).has('webgpu')) {
    const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    return { renderer, baker: new THREE.PMREMGenerator(renderer) };
  }
  const { PMREMGenerator, WebGPURenderer } = await import('three/webgpu');
  const renderer = new WebGPURenderer({ canvas, antialias: true });
  await renderer.init();
  return { renderer, baker: new PMREMGenerator(renderer) };
}

function createStage(baker) {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color('#101012');
  scene.fog = new THREE.Fog('#101012', 2.2, 4.5);
  // The glass in the wounds needs something to mirror.
  scene.environment = baker.fromScene(new RoomEnvironment(), 0.02).texture;
  scene.environmentIntensity = 0.16;

  const key = new THREE.DirectionalLight('#fff4e6', 2.8);
  key.position.set(-2.2, 2.2, 1.4);
  key.castShadow = true;
  key.shadow.mapSize.set(2048, 2048);
  key.shadow.normalBias = 0.004;
  Object.assign(key.shadow.camera, { left: -1, right: 1, top: 1.3, bottom: -0.7, near: 1, far: 6 });
  const rim = new THREE.DirectionalLight('#cfdcff', 2);
  rim.position.set(2, 1.2, -1.6);
  return scene.add(key, rim);
}

function createRing() {
  const gold = new THREE.MeshStandardMaterial({ color: '#ffc670', metalness: 1, roughness: 0.35 });
  gold.emissive.set('#a8600f');
  const ring = new THREE.Mesh(new THREE.TorusGeometry(0.52, 0.01, 12, 128), gold);
  ring.position.y = 0.5;
  ring.rotation.order = 'YXZ';
  ring.castShadow = true;
  return ring;
}

async function start(canvas) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  const statue = new Statue(await loader.loadAsync('statue.glb'));

  const { renderer, baker } = await createRenderer(canvas);
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  renderer.shadowMap.enabled = true;
  renderer.shadowMap.type = THREE.PCFSoftShadowMap;
  const ring = createRing();
  const scene = createStage(baker).add(statue.object, ring);

  const camera = new THREE.PerspectiveCamera(30, 1, 0.5, 20);
  camera.position.set(0, 0.5, 2.3);
  camera.lookAt(0, 0.63, 0);
  new ResizeObserver(() => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    camera.aspect = canvas.clientWidth / canvas.clientHeight;
    camera.updateProjectionMatrix();
  }).observe(canvas);

  addEventListener('pointermove', ({ clientX, clientY }) => {
    const x = (2 * clientX) / canvas.clientWidth - 1;
    const y = 1 - (2 * clientY) / canvas.clientHeight;
    statue.lookAt({ x, y }, camera);
  });

  const clock = new THREE.Clock();
  const stillness = matchMedia('(prefers-reduced-motion: reduce)');
  renderer.setAnimationLoop(() => {
    statue.damage = scrollY / (document.body.scrollHeight - innerHeight);
    statue.update(clock.getDelta());
    ring.rotation.set(1.9, stillness.matches ? 0.6 : 0.6 + 0.3 * clock.elapsedTime, 0);
    renderer.render(scene, camera);
  });
}

start(document.querySelector('canvas'));
