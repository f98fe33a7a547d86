// Wisps: ribbons that face the camera, with a picture of folded smoke sliding up them. A stock
// material, so that every renderer, light and fog knows what to do with them.
import { BufferAttribute, DataTexture, DoubleSide, LinearFilter, MathUtils, Mesh } from 'three';
import { MeshLambertMaterial, PlaneGeometry, RepeatWrapping, Vector3 } from 'three';
import { alongStream, random, type Source, streamCount, TURN } from './streams.js';

const WISPS_A_STREAM = 2;
const SEGMENTS = 32;
const SECONDS_TO_RISE = 15;
const TEXELS = 128;

const place = new Vector3();
const toEye = new Vector3();
const across = new Vector3();

/** Smoke is a thin sheet, densest where a fold turns it edge on. */
function foldedSheet(): DataTexture {
  const texels = new Uint8Array(4 * TEXELS * TEXELS).fill(255);
  for (let i = 0; i < TEXELS * TEXELS; i++) {
    const side = (2 * (i % TEXELS)) / (TEXELS - 1) - 1;
    const along = (TURN * i) / TEXELS ** 2;
    const fromFold = side + 0.3 * Math.sin(2 * along + 2 * side) + 0.16 * Math.sin(5 * along);
    const fold = 1 / (1 + 60 * fromFold ** 2);
    const veil = Math.max(Math.tanh(20 * fromFold) * Math.sin(3 * along + side), 0);
    const patches = 0.65 + 0.35 * Math.sin(4 * along + 3 * side);
    texels[4 * i + 3] = 255 * (1 - side ** 2) ** 2 * patches * (0.2 + 0.55 * fold + 0.25 * veil);
  }
  const texture = new DataTexture(texels, TEXELS, TEXELS);
  texture.wrapT = RepeatWrapping;
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** One tall plane, whose rows at the wisps' ends are clear. */
function ribbons(count: number): PlaneGeometry {
  const geometry = new PlaneGeometry(1, 1, 1, count * (SEGMENTS + 1) - 1);
  const uvs = geometry.getAttribute('uv');
  const colors = new BufferAttribute(new Float32Array(4 * uvs.count), 4);
  for (let i = 0; i < uvs.count; i++) {
    const row = i >> 1;
    const age = (row % (SEGMENTS + 1)) / SEGMENTS;
    uvs.setY(i, age + random(Math.floor(row / (SEGMENTS + 1)), 5));
    colors.setXYZW(i, 1, 1, 1, MathUtils.smoothstep(age, 0, 0.1) * (1 - age) ** 1.5);
  }
  return geometry.setAttribute('color', colors);
}

export class Smoke {
  readonly mesh: Mesh<PlaneGeometry, MeshLambertMaterial>;
  readonly #source: Source;
  readonly #count: number;
  readonly #sheet = foldedSheet();
  readonly #eye = new Vector3(0, 0.5, 2);

  constructor(source: Source, amount: number) {
    this.#source = source;
    this.#count = Math.ceil(WISPS_A_STREAM * streamCount(source.extras) * amount);
    const material = new MeshLambertMaterial({
      color: 0xc4c4cc,
      map: this.#sheet,
      opacity: 0.7,
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    this.mesh = new Mesh(ribbons(this.#count), material);
    this.mesh.name = 'smoke';
    this.mesh.onBeforeRender = (_renderer, _scene, camera) => {
      this.mesh.worldToLocal(this.#eye.setFromMatrixPosition(camera.matrixWorld));
    };
  }

  update(seconds: number): void {
    const positions = this.mesh.geometry.getAttribute('position');
    const normals = this.mesh.geometry.getAttribute('normal');
    const streams = streamCount(this.#source.extras);
    const surge = 0.5 * Math.sin((TURN * seconds) / 17);
    for (let row = 0; row < positions.count / 2; row++) {
      const wisp = Math.floor(row / (SEGMENTS + 1));
      const age = (row % (SEGMENTS + 1)) / SEGMENTS;
      const strand = Math.floor(wisp / streams);
      const start = TURN * random(wisp % streams, 3) + surge;
      const slow = 9 * age - (TURN * seconds) / 11 + start + 0.8 * strand;
      const quick = 23 * age - (TURN * seconds) / 4.6 + 2 * start + 2.1 * strand;
      across.set(Math.sin(slow) + 0.36 * Math.sin(quick), 0.22 * Math.cos(slow), 0);
      alongStream(place, this.#source, wisp, strand, age);
      place.addScaledVector(across, 0.04 * age * (1 + age));

      toEye.subVectors(this.#eye, place).normalize();
      across.set(-toEye.z, 0, toEye.x).setLength(0.012 + 0.058 * age);
      positions.setXYZ(2 * row + 1, place.x + across.x, place.y, place.z + across.z);
      positions.setXYZ(2 * row, place.x - across.x, place.y, place.z - across.z);
      normals.setXYZ(2 * row, toEye.x, toEye.y, toEye.z);
      normals.setXYZ(2 * row + 1, toEye.x, toEye.y, toEye.z);
    }
    positions.needsUpdate = normals.needsUpdate = true;
    this.#sheet.offset.y = -((seconds / SECONDS_TO_RISE) % 1);
  }

  dispose(): void {
    this.#sheet.dispose();
  }
}
