// Puts small glTF documents together for tests.
import { writeFileSync } from 'node:fs';
import { packGlb } from './gltf.mjs';

const SHAPES = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };
const TYPES = new Map([
  [Uint8Array, 5121],
  [Uint16Array, 5123],
  [Float32Array, 5126],
]);

export class GltfMaker {
  json = { asset: { version: '2.0' }, scene: 0, scenes: [{ nodes: [] }] };
  binary = Buffer.alloc(0);

  /** Appends to a top-level list, and returns the index. */
  add(list, item) {
    return (this.json[list] ??= []).push(item) - 1;
  }

  addRoot(node) {
    const index = this.add('nodes', node);
    this.json.scenes[0].nodes.push(index);
    return index;
  }

  view(bytes) {
    const view = { buffer: 0, byteOffset: this.binary.length, byteLength: bytes.length };
    this.binary = Buffer.concat([this.binary, bytes, Buffer.alloc(-bytes.length & 3)]);
    return this.add('bufferViews', view);
  }

  /** `rows` is an array of equally long arrays of numbers. */
  accessor(rows, Type = Float32Array) {
    const values = Type.from(rows.flat());
    const width = rows[0].length;
    const column = (c) => values.filter((_, i) => i % width === c);
    return this.add('accessors', {
      bufferView: this.view(Buffer.from(values.buffer)),
      componentType: TYPES.get(Type),
      count: rows.length,
      type: SHAPES[width],
      min: rows[0].map((_, c) => Math.min(...column(c))),
      max: rows[0].map((_, c) => Math.max(...column(c))),
    });
  }

  texture(bytes, mimeType, more = {}) {
    const source = this.add('images', { bufferView: this.view(bytes), mimeType });
    return this.add('textures', { source, ...more });
  }

  /** `attributes` maps a name to a function of a vertex, and so does each of `targets`. */
  primitive({ vertices, triangles }, { attributes = {}, targets, ...more } = {}) {
    const store = (functions) =>
      Object.fromEntries(
        Object.entries(functions).map(([name, valueAt]) => [
          name,
          this.accessor(vertices.map(valueAt), name.startsWith('JOINTS') ? Uint8Array : undefined),
        ]),
      );
    const corners = triangles.flat().map((corner) => [corner]);
    return {
      attributes: store({ POSITION: (vertex) => vertex.position, ...attributes }),
      indices: this.accessor(corners, Uint16Array),
      targets: targets?.map(store),
      ...more,
    };
  }

  mesh(shape, options) {
    return this.add('meshes', { primitives: [this.primitive(shape, options)] });
  }

  /** Adds a channel to the one animation, with a key for each second. */
  animate(node, path, keys) {
    const [animation] = (this.json.animations ??= [{ name: 'act', samplers: [], channels: [] }]);
    const input = this.accessor(keys.map((_, second) => [second]));
    const sampler = animation.samplers.push({ input, output: this.accessor(keys) }) - 1;
    animation.channels.push({ sampler, target: { node, path } });
  }

  save(path) {
    const json = { ...this.json, buffers: [{ byteLength: this.binary.length }] };
    writeFileSync(path, packGlb({ json, binary: this.binary }));
    return path;
  }
}

/**
 * An ellipsoid as {vertices, triangles}, less the squares that `skip` names. A vertex has a
 * position, a normal, a uv, and the `tag` that it was given.
 */
export function ellipsoid(radii, { centre = [0, 0, 0], skip = () => false, tag } = {}) {
  const [RINGS, SEGMENTS] = [16, 16];
  const shape = { vertices: [], triangles: [] };
  for (let ring = 0; ring <= RINGS; ring++) {
    for (let segment = 0; segment <= SEGMENTS; segment++) {
      const across = ring % RINGS === 0 ? 0 : Math.sin((Math.PI * ring) / RINGS);
      const turn = (2 * Math.PI * (segment % SEGMENTS)) / SEGMENTS;
      const y = -Math.cos((Math.PI * ring) / RINGS);
      const normal = [across * Math.sin(turn), y, across * Math.cos(turn)];
      const position = normal.map((value, axis) => centre[axis] + radii[axis] * value);
      shape.vertices.push({ position, normal, uv: [segment / SEGMENTS, ring / RINGS], tag });
      if (ring === RINGS || segment === SEGMENTS || skip(ring, segment)) continue;
      const low = shape.vertices.length - 1;
      const high = low + SEGMENTS + 1;
      if (ring > 0) shape.triangles.push([low, low + 1, high + 1]);
      if (ring < RINGS - 1) shape.triangles.push([low, high + 1, high]);
    }
  }
  return shape;
}

export function joinShapes(...shapes) {
  const all = { vertices: [], triangles: [] };
  for (const { vertices, triangles } of shapes) {
    all.triangles.push(...triangles.map((corners) => corners.map((i) => i + all.vertices.length)));
    all.vertices.push(...vertices);
  }
  return all;
}
