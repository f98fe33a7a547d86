// Reads the scene files of docs/scene-format.md. The limits are in src/formats/scene/limits.h.
import { MeshoptDecoder } from 'meshoptimizer/meshopt_decoder.module.js';
import { Download } from './download';
import type { Mesh, Numbers, Scene } from './types';
import { decodeWebp } from './webp';

const VERSION = 2;
const MOST_BYTES = 1 << 28;
const MOST_MESHES = 256;
const MOST_TRIANGLES = 5_000_000;
const MOST_IMAGES = 16;
const MOST_NAMES = 1024;
const LONGEST_NAME = 39;

const GLB_MAGIC = 0x46546c67;
const HEADER_BYTES = 20;
const CHUNK_HEADER_BYTES = 8;
/** Three 16-bit components and one of padding. */
const VECTOR_BYTES = 8;
const NORMAL_UNIT = 32767;

interface Range {
  byteOffset?: number;
  byteLength: number;
}

interface Stream extends Range {
  mode: string;
  filter?: string;
}

interface GltfNode {
  mesh: number;
  translation: number[];
  scale: number[];
  extras?: { late?: boolean };
}

interface Primitive {
  attributes: { POSITION: number; NORMAL: number; _PIECE?: number } & (
    | { _SHADE: number }
    | { COLOR_0: number }
  );
  indices: number;
}

interface Gltf {
  nodes: GltfNode[];
  meshes: { primitives: Primitive[] }[];
  accessors: { bufferView: number; count: number }[];
  bufferViews: (Range & { extensions: { EXT_meshopt_compression: Stream } })[];
  images?: { name: string; bufferView: number }[];
  extras?: { quarry?: { version: number; kind: string; recipe?: unknown } };
}

/** The scene is at fault, so another back end would do no better. */
export class SceneError extends Error {}

function check(sound: unknown, complaint = 'the scene is damaged'): asserts sound {
  if (!sound) {
    throw new Error(complaint);
  }
}

function item<Item>(list: readonly Item[], index: number): Item {
  const found = list[index];
  check(found !== undefined);
  return found;
}

function isCount(value: number): boolean {
  return Number.isInteger(value) && value >= 0;
}

function gatherNumbers(numbers: Numbers, name: string, value: unknown): void {
  check(name.length <= LONGEST_NAME && numbers.size <= MOST_NAMES);
  const values: unknown[] = Array.isArray(value) ? value : [value];
  if (values.every((each) => typeof each === 'number')) {
    numbers.set(name, values);
  } else if (value instanceof Object && !Array.isArray(value)) {
    for (const [key, member] of Object.entries(value)) {
      gatherNumbers(numbers, `${name}.${key}`, member);
    }
  }
}

function unpackVectors(packed: Int16Array, scale: number, origin: readonly number[]): Float32Array {
  const count = packed.byteLength / VECTOR_BYTES;
  const vectors = new Float32Array(3 * count);
  for (let axis = 0; axis < 3; axis++) {
    const start = item(origin, axis);
    for (let i = 0; i < count; i++) {
      vectors[3 * i + axis] = start + scale * (packed[4 * i + axis] as number);
    }
  }
  return vectors;
}

/** A file whose JSON has arrived. */
export class SceneFile {
  readonly kind: string;
  readonly #data: Record<string, unknown>;
  #verticesLeft = MOST_TRIANGLES;
  #trianglesLeft = MOST_TRIANGLES;

  private constructor(
    private readonly download: Download,
    private readonly gltf: Gltf,
    private readonly binary: Required<Range>,
  ) {
    const data = gltf.extras?.quarry;
    check(data, 'this is a plain model, not a scene: make one with `quarry statue`');
    check(!(data.version > VERSION), 'the scene is from a newer version of Quarry');
    check(data.version >= 1);
    this.kind = data.kind;
    this.#data = data;
  }

  /** `onProgress` is told the share of the file that has arrived. */
  static async open(response: Response, onProgress: (share: number) => void): Promise<SceneFile> {
    const download = new Download(response);
    const header = new Uint32Array((await download.read(0, HEADER_BYTES)).slice().buffer);
    const [magic, , size = 0, jsonBytes = 0] = header;
    const byteOffset = HEADER_BYTES + jsonBytes + CHUNK_HEADER_BYTES;
    check(magic === GLB_MAGIC, 'the file is not a GLB');
    check(size <= MOST_BYTES, 'the scene is too large');
    check(byteOffset <= size);
    download.watch((received) => onProgress(Math.min(received / size, 1)));

    const json = new TextDecoder().decode(await download.read(HEADER_BYTES, jsonBytes));
    const binary = { byteOffset, byteLength: size - byteOffset };
    return new SceneFile(download, JSON.parse(json) as Gltf, binary);
  }

  async read(): Promise<Scene> {
    const { nodes, images = [], bufferViews } = this.gltf;
    check(nodes.length <= MOST_MESHES && images.length <= MOST_IMAGES, 'the scene is too large');
    const { recipe } = this.#data;
    const scene: Scene = { meshes: [], images: new Map(), numbers: new Map(), recipe };
    for (const [name, value] of Object.entries(this.#data)) {
      if (name !== 'recipe' && name !== 'version') {
        gatherNumbers(scene.numbers, name, value);
      }
    }
    scene.meshes = await this.#meshes(nodes.filter((node) => !node.extras?.late));
    scene.readLate = () => this.#meshes(nodes.filter((node) => node.extras?.late));
    // Each picture is decoded while the next is still arriving.
    const decoding = new Map<string, Promise<ImageBitmap>>();
    for (const { name, bufferView } of images) {
      const bitmap = decodeWebp(await this.#bytes(item(bufferViews, bufferView)));
      bitmap.catch(() => undefined);
      decoding.set(name, bitmap);
    }
    for (const [name, bitmap] of decoding) {
      scene.images.set(name, await bitmap);
    }
    return scene;
  }

  #bytes({ byteOffset = 0, byteLength }: Range): Promise<Uint8Array<ArrayBuffer>> {
    check(isCount(byteOffset) && isCount(byteLength));
    check(byteOffset + byteLength <= this.binary.byteLength);
    return this.download.read(this.binary.byteOffset + byteOffset, byteLength);
  }

  async #decode(accessor: number, count: number, stride: number): Promise<ArrayBuffer> {
    const view = item(this.gltf.bufferViews, item(this.gltf.accessors, accessor).bufferView);
    const stream = view.extensions.EXT_meshopt_compression;
    const packed = await this.#bytes(stream);
    const unpacked = new Uint8Array(count * stride);
    await MeshoptDecoder.ready;
    MeshoptDecoder.decodeGltfBuffer(unpacked, count, stride, packed, stream.mode, stream.filter);
    return unpacked.buffer;
  }

  async #meshes(nodes: readonly GltfNode[]): Promise<Mesh[]> {
    const meshes = [];
    for (const node of nodes) {
      meshes.push(await this.#mesh(node));
    }
    return meshes;
  }

  async #mesh({ mesh, translation, scale }: GltfNode): Promise<Mesh> {
    const { attributes, indices } = item(item(this.gltf.meshes, mesh).primitives, 0);
    const vertices = item(this.gltf.accessors, attributes.POSITION).count;
    const triangles = item(this.gltf.accessors, indices).count / 3;
    check(isCount(vertices) && isCount(triangles));
    this.#verticesLeft -= vertices;
    this.#trianglesLeft -= triangles;
    check(this.#verticesLeft >= 0 && this.#trianglesLeft >= 0, 'the scene is too large');

    const positions = await this.#decode(attributes.POSITION, vertices, VECTOR_BYTES);
    const normals = await this.#decode(attributes.NORMAL, vertices, VECTOR_BYTES);
    const shade = '_SHADE' in attributes ? attributes._SHADE : attributes.COLOR_0;
    return {
      positions: unpackVectors(new Int16Array(positions), item(scale, 0), translation),
      normals: unpackVectors(new Int16Array(normals), 1 / NORMAL_UNIT, [0, 0, 0]),
      shade: new Uint8Array(await this.#decode(shade, vertices, 4)),
      indices: new Uint32Array(await this.#decode(indices, 3 * triangles, 4)),
      pieces:
        attributes._PIECE === undefined
          ? undefined
          : new Uint16Array(await this.#decode(attributes._PIECE, vertices, VECTOR_BYTES)),
    };
  }
}
