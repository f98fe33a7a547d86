// Turns the demo's man into what TRELLIS.2 returns: Y up, in a unit cube, with a double wall.
import { readFileSync, writeFileSync } from 'node:fs';
import { Vector3 } from 'three';

const WALL_THICKNESS = 2 / 1024;

function readOff(path) {
  const lines = readFileSync(path, 'utf8')
    .trim()
    .split(/\s*\n\s*/);
  const [[vertexCount], ...rows] = lines.slice(1).map((line) => line.split(/\s+/).map(Number));
  return {
    points: rows.slice(0, vertexCount).map(([x, y, z]) => new Vector3(x, z, -y)),
    faces: rows.slice(vertexCount).map((row) => row.slice(1, 4)),
  };
}

function fitUnitCube(points) {
  const heights = points.map((point) => point.y);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const centre = new Vector3(0, (low + high) / 2, 0);
  for (const point of points) point.sub(centre).divideScalar(high - low);
}

function innerWall(points, faces) {
  const normals = points.map(() => new Vector3());
  for (const face of faces) {
    const [a, b, c] = face.map((index) => points[index]);
    const normal = b.clone().sub(a).cross(c.clone().sub(a));
    for (const index of face) normals[index].add(normal);
  }
  return points.map((point, i) => normals[i].setLength(-WALL_THICKNESS).add(point));
}

export function writeShell(offPath, objPath) {
  const { points, faces } = readOff(offPath);
  fitUnitCube(points);
  const innerFaces = faces.map((face) => face.map((index) => index + points.length).reverse());
  const lines = [
    ...[...points, ...innerWall(points, faces)].map(({ x, y, z }) => `v ${x} ${y} ${z}`),
    ...[...faces, ...innerFaces].map((face) => `f ${face.map((index) => index + 1).join(' ')}`),
  ];
  writeFileSync(objPath, `${lines.join('\n')}\n`);
}
