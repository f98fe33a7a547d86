// A scene's statue at rest, as triangles that the studio can measure.
import { useEffect, useState } from 'preact/hooks';
import { SceneFile } from '../../../element/scene_file';
import type { Mesh, Numbers } from '../../../element/types';

export interface Shape {
  positions: Float32Array;
  normals: Float32Array;
  /** Of each vertex: how much of the head's turn it takes. */
  headWeights: Float32Array;
  indices: Uint32Array;
  numbers: Numbers;
}

function joined(meshes: Mesh[], numbers: Numbers): Shape {
  const sum = (size: (mesh: Mesh) => number) => meshes.reduce((all, one) => all + size(one), 0);
  const floats = sum((mesh) => mesh.positions.length);
  const shape = {
    positions: new Float32Array(floats),
    normals: new Float32Array(floats),
    headWeights: new Float32Array(floats / 3),
    indices: new Uint32Array(sum((mesh) => mesh.indices.length)),
    numbers,
  };
  let [vertices, corners] = [0, 0];
  for (const { positions, normals, shade, indices } of meshes) {
    const weights = Float32Array.from(
      shade.filter((_, i) => i % 4 === 2),
      (byte) => byte / 255,
    );
    shape.positions.set(positions, 3 * vertices);
    shape.normals.set(normals, 3 * vertices);
    shape.headWeights.set(weights, vertices);
    shape.indices.set(
      indices.map((index) => index + vertices),
      corners,
    );
    vertices += weights.length;
    corners += indices.length;
  }
  return shape;
}

export async function readShape(scene: Blob): Promise<Shape> {
  const file = await SceneFile.open(new Response(scene), () => undefined);
  const { meshes, numbers, images } = await file.read();
  images.forEach((image) => (image as ImageBitmap).close());
  return joined(meshes, numbers);
}

/** Keeps the last shape until the next is read, so that nothing loses its focus in between. */
export function useShape(scene: Blob | undefined): Shape | undefined {
  const [shape, setShape] = useState<Shape>();
  useEffect(() => {
    let isWanted = true;
    void (scene && readShape(scene).then((read) => isWanted && setShape(read)));
    return () => void (isWanted = false);
  }, [scene]);
  return shape;
}
