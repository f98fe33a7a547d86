// Brings a statue from `quarry export` to life in a three.js scene.
import { MathUtils, REVISION, Sphere, Vector2, Vector3 } from 'three';
import type { AnimationClip, Camera, MeshPhysicalMaterial, Object3D, SkinnedMesh } from 'three';
import type { StatueExtras } from './extras.js';
import { Gaze } from './gaze.js';
import { Rig } from './rig.js';
import { Shards } from './shards.js';
import { Smoke } from './smoke.js';
import { streamCount } from './streams.js';

export type { StatueExtras };

export interface StatueOptions {
  /** How much smoke and how many shards, against the scene's own. 0 makes none. */
  particles?: number;
  /** Whether to stand still. By default the visitor's setting decides. */
  reducedMotion?: boolean;
}

/** After a longer pause, such as a hidden tab's, the statue goes on from where it was. */
const LONGEST_STEP = 0.25;
/** Round the statue's middle, with room for the cloud of pieces. */
const BOUNDS = new Sphere(new Vector3(0, 0.5, 0), 1.5);

const AHEAD = new Vector2();
const way = new Vector3();

/** WebGPURenderer skins a tangent into the normal in r182 and before, and rightly by this one. */
const SKINS_TANGENTS = 188;

/** three then derives them in the shader, with y the other way, as its loader knows. */
function dropTangents({ geometry, material }: SkinnedMesh): void {
  geometry.deleteAttribute('tangent');
  const { normalScale, clearcoatNormalScale } = material as Partial<MeshPhysicalMaterial>;
  for (const scale of [normalScale, clearcoatNormalScale]) {
    scale?.setY(-Math.abs(scale.y));
  }
}

/** The walls end level with the skin, where a rasteriser's rounding would show a dotted seam. */
function pushBack(object: Object3D): void {
  const offset = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
  Object.assign((object as Partial<SkinnedMesh>).material ?? {}, offset);
}

export class Statue {
  /** The glTF's own scene, to add to yours. */
  readonly object: Object3D;
  readonly extras: StatueExtras;
  /** From 0, whole, to 1, a cloud of pieces. It starts where the scene rests. */
  damage: number;

  readonly #rig: Rig;
  readonly #gaze = new Gaze();
  readonly #particles: (Smoke | Shards)[] = [];
  readonly #inside: Object3D | undefined;
  readonly #stillness: { readonly matches: boolean } | undefined;
  readonly #pointer = new Vector2(NaN, NaN);
  #point: Vector3 | undefined;
  #hasMoved = false;

  constructor(
    gltf: { scene: Object3D; animations: AnimationClip[] },
    { particles = 1, reducedMotion }: StatueOptions = {},
  ) {
    this.object = gltf.scene;
    const extras = (this.extras = gltf.scene.userData as StatueExtras);
    const meshes = gltf.scene.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[];
    if (!extras.gaze || !meshes[0]) {
      throw new Error('This glTF is no exported statue: run `quarry export scene.glb -o FILE.glb`');
    }
    for (const mesh of meshes) {
      mesh.castShadow = mesh.receiveShadow = true;
      mesh.boundingSphere = BOUNDS.clone();
      if (parseInt(REVISION) < SKINS_TANGENTS) {
        dropTangents(mesh);
      }
    }
    this.damage = extras.damage;
    this.#gaze.woundedSide = extras.gaze.wounded_side ?? 0;
    this.#inside = gltf.scene.getObjectByName('inside');
    this.#inside?.traverse(pushBack);
    this.#rig = new Rig(meshes[0].skeleton, gltf.animations, extras);
    this.#stillness =
      reducedMotion === undefined
        ? globalThis.matchMedia?.('(prefers-reduced-motion: reduce)')
        : { matches: reducedMotion };
    this.#addParticles(particles * extras.particles.amount);
    this.update(0);
  }

  /**
   * Turns the head. A point in the world is followed, wherever it is moved, until the next call.
   * A pointer runs from -1 to 1 with y up, and is measured from the face if there is a `camera`;
   * once it has lain still for a few seconds the statue idles, as it does after `null`.
   */
  lookAt(target: Vector3 | { x: number; y: number } | null, camera?: Camera): void {
    this.#point = target && 'z' in target ? target : undefined;
    if (!target || this.#point || this.#pointer.equals(target as Vector2)) {
      return;
    }
    this.#pointer.copy(target);
    way.fromArray(this.extras.landmarks.face);
    const face = camera ? this.#rig.root.localToWorld(way).project(camera) : AHEAD;
    this.#gaze.target.set(target.x - face.x, target.y - face.y);
    this.#hasMoved = true;
  }

  /** Lets `seconds` pass, and poses the statue. Call it before each frame. */
  update(seconds: number): void {
    const isStill = this.#stillness?.matches ?? false;
    const damage = isStill ? this.extras.damage : MathUtils.clamp(this.damage || 0, 0, 1);
    const gaze = this.#gaze;
    if (isStill) {
      this.#rig.pose(AHEAD, AHEAD, 0, damage);
    } else {
      this.#aim();
      gaze.advance(MathUtils.clamp(seconds || 0, 0, LONGEST_STEP), this.#hasMoved || !!this.#point);
      this.#hasMoved = false;
      this.#rig.pose(gaze.head, gaze.torso, gaze.seconds, damage);
    }
    if (this.#inside) {
      this.#inside.visible = damage > 0;
    }
    for (const particles of this.#particles) {
      particles.mesh.visible = !isStill;
      particles.update(gaze.seconds);
    }
  }

  /** Frees the smoke and the shards, and leaves the glTF at rest. Its own data stays yours. */
  dispose(): void {
    for (const particles of this.#particles.splice(0)) {
      particles.mesh.removeFromParent();
      particles.mesh.geometry.dispose();
      particles.mesh.material.dispose();
      particles.dispose();
    }
    this.#rig.pose(AHEAD, AHEAD, 0, this.extras.damage);
    if (this.#inside) {
      this.#inside.visible = true;
    }
  }

  #aim(): void {
    const { target } = this.#gaze;
    if (this.#point) {
      const [x, y, z] = this.extras.landmarks.face;
      this.#rig.root.worldToLocal(way.copy(this.#point));
      this.#rig.gazeAlong(target, way.sub({ x, y, z }));
    }
    // The pointer of a canvas with no size is not a number, and would stay in the spring for ever.
    target.set(target.x || 0, target.y || 0).clampScalar(-1, 1);
  }

  #addParticles(amount: number): void {
    const source = { extras: this.extras, rig: this.#rig };
    const { smoke, shards } = this.extras.particles;
    const streams = streamCount(this.extras);
    if (amount > 0 && smoke && streams > 0) {
      this.#particles.push(new Smoke(source, amount));
    }
    if (amount > 0 && shards && streams + this.#rig.pieces.length > 0) {
      this.#particles.push(new Shards(source, amount));
    }
    for (const { mesh } of this.#particles) {
      mesh.frustumCulled = false;
      mesh.raycast = () => undefined;
      this.#rig.root.add(mesh);
    }
  }
}
