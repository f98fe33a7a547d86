// Chips of stone and inlay that drift from the wounds, and trail behind loose pieces.
import { Color, InstancedMesh, MathUtils, MeshStandardMaterial, Object3D } from 'three';
import { OctahedronGeometry } from 'three';
import { alongStream, random, type Source, streamCount, TURN } from './streams.js';

const SHARDS_A_STREAM = 6;
const CHIPS = 160;
const STONE_SHARE = 0.36;

const shard = new Object3D();

/** Sheared and flattened, so that no two edges are alike. */
function chipShape(): OctahedronGeometry {
  const geometry = new OctahedronGeometry();
  const positions = geometry.getAttribute('position');
  for (let i = 0; i < positions.count; i++) {
    const [x, y, z] = [positions.getX(i), positions.getY(i), positions.getZ(i)];
    positions.setXYZ(i, x + 0.3 * x * x - 0.35 * y * y, 0.6 * y + 0.2 * z + 0.2 * x * x, 0.22 * z);
  }
  geometry.computeVertexNormals();
  return geometry;
}

export class Shards {
  readonly mesh: InstancedMesh<OctahedronGeometry, MeshStandardMaterial>;
  readonly #source: Source;
  readonly #fromWounds: number;

  constructor(source: Source, amount: number) {
    const { stone_color, inlay_color, inlay_metal } = source.extras.particles;
    this.#source = source;
    this.#fromWounds = Math.ceil(SHARDS_A_STREAM * streamCount(source.extras) * amount);
    const count = this.#fromWounds + (source.rig.pieces.length && Math.ceil(CHIPS * amount));
    const material = new MeshStandardMaterial({ roughness: 0.4, metalness: 0.5 * inlay_metal });
    this.mesh = new InstancedMesh(chipShape(), material, count);
    this.mesh.name = 'shards';
    this.mesh.receiveShadow = true;
    // A chip as black as the inlays would show no facets.
    const inlay = new Color(...inlay_color).addScalar(0.02);
    const stone = new Color(...stone_color);
    for (let i = 0; i < count; i++) {
      const stoneShare = i < this.#fromWounds ? STONE_SHARE : 1 - STONE_SHARE;
      this.mesh.setColorAt(i, random(i, 0) < stoneShare ? stone : inlay);
    }
  }

  update(seconds: number): void {
    for (let i = 0; i < this.mesh.count; i++) {
      const lived = seconds / MathUtils.lerp(22, 32, random(i, 1)) + 0.618034 * i;
      const age = lived % 1;
      const chance = (which: number) => random(i + 0.37 * Math.floor(lived), which);
      let size = MathUtils.lerp(0.005, 0.014, random(i, 2) ** 2);
      const { rig } = this.#source;
      const piece = rig.pieces[Math.floor(chance(3) * rig.pieces.length)];
      if (i < this.#fromWounds || !piece) {
        alongStream(shard.position, this.#source, i, Math.floor(16 * chance(3)), age);
      } else {
        shard.position.lerpVectors(piece.home, piece.place, 0.3 + 0.85 * chance(4));
        rig.carry(shard.position, piece.head).y -= 0.05 * age * age;
        size *= 0.65 * piece.loose;
      }
      shard.position.x += 0.16 * age * (chance(5) - 0.5);
      shard.position.z += 0.08 * age * chance(6);
      shard.rotation.set(TURN * age * (1 + 2 * chance(7)), i, TURN * (age + chance(8)));
      // It grows out of the stone, and wears away at the end.
      size *= MathUtils.smoothstep(age, 0, 0.04) * (1 - MathUtils.smoothstep(age, 0.7, 1));
      shard.scale.set(1, 0.6 + random(i, 9), 1).multiplyScalar(size + 1e-6);
      shard.updateMatrix();
      this.mesh.setMatrixAt(i, shard.matrix);
    }
    this.mesh.instanceMatrix.needsUpdate = true;
  }

  dispose(): void {
    this.mesh.dispose();
  }
}
