import { Canvas, type RootState, useFrame } from '@react-three/fiber';
import { Statue } from 'quarry-scene/fiber';
import { StrictMode, Suspense, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import { type Mesh, PMREMGenerator } from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';

const stillness = matchMedia('(prefers-reduced-motion: reduce)');
const scrolled = () => scrollY / (document.body.scrollHeight - innerHeight);

function Ring() {
  const ring = useRef<Mesh>(null);
  useFrame(({ clock }) => {
    ring.current?.rotation.set(1.9, 0.6 + (stillness.matches ? 0 : 0.3 * clock.elapsedTime), 0);
  });
  return (
    <mesh ref={ring} position-y={0.5} rotation-order="YXZ" castShadow>
      <torusGeometry args={[0.52, 0.01, 12, 128]} />
      <meshStandardMaterial color="#ffc670" emissive="#a8600f" metalness={1} roughness={0.35} />
    </mesh>
  );
}

function setStage({ gl, scene, camera }: RootState) {
  // The glass in the wounds needs something to mirror.
  scene.environment = new PMREMGenerator(gl).fromScene(new RoomEnvironment(), 0.02).texture;
  scene.environmentIntensity = 0.16;
  camera.lookAt(0, 0.63, 0);
}

function App() {
  return (
    <Canvas shadows camera={{ fov: 30, near: 0.5, position: [0, 0.5, 2.3] }} onCreated={setStage}>
      <fog attach="fog" args={['#101012', 2.2, 4.5]} />
      <directionalLight
        color="#fff4e6"
        intensity={2.8}
        position={[-2.2, 2.2, 1.4]}
        castShadow
        shadow-mapSize={[2048, 2048]}
        shadow-normalBias={0.004}
      >
        <orthographicCamera attach="shadow-camera" args={[-1, 1, 1.3, -0.7, 1, 6]} />
      </directionalLight>
      <directionalLight color="#cfdcff" intensity={2} position={[2, 1.2, -1.6]} />
      <Suspense fallback={null}>
        <Statue src="statue.glb" damage={scrolled} />
        <Ring />
      </Suspense>
    </Canvas>
  );
}

createRoot(document.getElementById('stage') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
