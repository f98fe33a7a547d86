// Poses a GLB with three.js, which shares no code with Quarry.
import { AnimationMixer, Triangle, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { packGlb, readGlb } from './gltf.mjs';

/** The triangles that the file shows `seconds` into its animations, in the scene's coordinates. */
export async function posedTriangles(path, seconds = 0) {
  const { json, binary } = readGlb(path);
  // Node can't decode pictures.
  const bytes = packGlb({ json: { ...json, materials: json.materials?.map(() => ({})) }, binary });
  const gltf = await new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, '');
  const mixer = new AnimationMixer(gltf.scene);
  gltf.animations.forEach((clip) => mixer.clipAction(clip).play());
  mixer.update(seconds);
  gltf.scene.updateMatrixWorld(true);

  const triangles = [];
  gltf.scene.traverse((mesh) => {
    const index = mesh.isMesh ? mesh.geometry.index : { count: 0 };
    const corner = (i) =>
      mesh.getVertexPosition(index.getX(i), new Vector3()).applyMatrix4(mesh.matrixWorld);
    for (let i = 0; i < index.count; i += 3) {
      triangles.push(new Triangle(corner(i), corner(i + 1), corner(i + 2)));
    }
  });
  return triangles;
}

/** How far a corner or a centre of `triangles` lies from `surface`, at most. */
export function farthestFrom(surface, triangles, mostSamples = 600) {
  const step = Math.ceil(triangles.length / mostSamples);
  const nearest = new Vector3();
  const distance = (point) =>
    surface.reduce((least, one) => {
      const own = one.closestPointToPoint(point, nearest).distanceTo(point);
      return own < least ? own : least;
    }, Infinity);
  const samples = triangles.filter((_, i) => i % step === 0);
  return Math.max(...samples.flatMap((one) => [one.a, one.getMidpoint(new Vector3())]).map(distance));
}

/** How many edges have no twin that runs between the very same two points. */
export function countOpenEdges(triangles) {
  const key = (from, to) => `${from.toArray()} ${to.toArray()}`;
  const edges = triangles.flatMap(({ a, b, c }) => [
    [a, b],
    [b, c],
    [c, a],
  ]);
  const known = new Set(edges.map(([from, to]) => key(from, to)));
  return edges.filter(([from, to]) => !known.has(key(to, from))).length;
}
