// Which triangle shows at each place of a picture: for pointing at the statue, and drawing its shape.
import type { Pixel } from '../../controls/hooks';
import { along, scaled, vectorAt, type Vector } from './vector';

/** A triangle's three vertices, and the share of each. */
export interface Hit {
  corners: Vector;
  weights: Vector;
  depth: number;
}

export function blend(values: Float32Array, { corners, weights }: Hit): Vector {
  const at = (corner: 0 | 1 | 2) => vectorAt(values, 3 * corners[corner]);
  return along(along(scaled(at(0), weights[0]), at(1), weights[1]), at(2), weights[2]);
}

export class Raster {
  readonly #triangles: Int32Array;

  /** `places` holds each vertex's pixel and its depth. */
  constructor(
    readonly width: number,
    readonly height: number,
    private readonly places: Float32Array,
    private readonly indices: Uint32Array,
  ) {
    this.#triangles = new Int32Array(width * height).fill(-1);
    const depths = new Float32Array(width * height).fill(Infinity);
    for (let triangle = 0; 3 * triangle < indices.length; triangle++) {
      this.#draw(triangle, depths);
    }
  }

  at([x, y]: Pixel): Hit | undefined {
    const isInside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    const triangle = this.#triangles[Math.floor(y) * this.width + Math.floor(x)] ?? -1;
    return isInside && triangle >= 0
      ? this.#hit(triangle, Math.floor(x), Math.floor(y))
      : undefined;
  }

  #corners(triangle: number): [Vector, Vector, Vector] {
    const at = (corner: number) => {
      return vectorAt(this.places, 3 * (this.indices[3 * triangle + corner] as number));
    };
    return [at(0), at(1), at(2)];
  }

  #hit(triangle: number, x: number, y: number, [a, b, c] = this.#corners(triangle)): Hit {
    const area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
    const [dx, dy] = [x + 0.5 - a[0], y + 0.5 - a[1]];
    const second = (dx * (c[1] - a[1]) - dy * (c[0] - a[0])) / area;
    const third = (dy * (b[0] - a[0]) - dx * (b[1] - a[1])) / area;
    const first = 1 - second - third;
    return {
      corners: vectorAt(this.indices, 3 * triangle),
      weights: [first, second, third],
      depth: first * a[2] + second * b[2] + third * c[2],
    };
  }

  #draw(triangle: number, depths: Float32Array): void {
    const corners = this.#corners(triangle);
    const [a, b, c] = corners;
    const left = Math.max(Math.ceil(Math.min(a[0], b[0], c[0]) - 0.5), 0);
    const right = Math.min(Math.max(a[0], b[0], c[0]) - 0.5, this.width - 1);
    const top = Math.max(Math.ceil(Math.min(a[1], b[1], c[1]) - 0.5), 0);
    const bottom = Math.min(Math.max(a[1], b[1], c[1]) - 0.5, this.height - 1);
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const { weights, depth } = this.#hit(triangle, x, y, corners);
        const pixel = y * this.width + x;
        if (Math.min(...weights) >= -1e-5 && depth < (depths[pixel] as number)) {
          depths[pixel] = depth;
          this.#triangles[pixel] = triangle;
        }
      }
    }
  }
}
