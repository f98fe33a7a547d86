// The element's view of a statue that holds still, as src/render/statue/uniforms.c sets it up.
// tests/web/studio_camera.test.mjs holds the two together.
import type { Pixel, Size } from '../../controls/hooks';
import { blend, Raster } from './raster';
import type { Shape } from './shape';
import { along, cross, dot, normalised, radians, turned, vectorAt, type Vector } from './vector';

const TAN_HALF_VIEW = 0.267949;
/** Pixels of the page to one of the raster. */
const COARSENESS = 2;
/** A point this far behind the surface, in the statue's units, still counts as on it. */
const SKIN_DEPTH = 0.03;

export interface Seen {
  pixel: Pixel;
  /** Pixels to the statue's unit, at that distance. */
  scale: number;
  isHidden: boolean;
}

export class Camera {
  readonly #eye: Vector;
  readonly #axes: [right: Vector, up: Vector, forward: Vector];
  readonly #focalLength: number;
  readonly #pivot: Vector;
  readonly #turn: number;
  readonly #headTurn: number;
  readonly #raster: Raster;
  readonly #headWeights = new Map<string, number>();

  constructor(
    private readonly shape: Shape,
    readonly size: Size,
    orbit: number,
  ) {
    const { numbers, positions, headWeights, indices } = shape;
    const target = vectorAt(numbers.get('camera.target'));
    const offset = along(vectorAt(numbers.get('camera.eye')), target, -1);
    this.#eye = along(target, turned(offset, 1, radians(orbit)));
    const forward = normalised(along(target, this.#eye, -1));
    const right = normalised(cross(forward, [0, 1, 0]));
    this.#axes = [right, cross(right, forward), forward];
    const aspect = numbers.get('view.aspect')?.[0] ?? 1;
    this.#focalLength = Math.min(size.width / aspect, size.height) / (2 * TAN_HALF_VIEW);
    this.#pivot = vectorAt(numbers.get('landmarks.neck_pivot'));
    this.#turn = numbers.get('stance.turn')?.[0] ?? 0;
    this.#headTurn = numbers.get('stance.yaw')?.[1] ?? 0;

    const places = new Float32Array(positions.length);
    headWeights.forEach((weight, i) => {
      const [x, y, depth] = this.#project(vectorAt(positions, 3 * i), weight);
      places.set([x / COARSENESS, y / COARSENESS, depth], 3 * i);
    });
    const [width, height] = [size.width, size.height].map((side) => Math.ceil(side / COARSENESS));
    this.#raster = new Raster(width as number, height as number, places, indices);
  }

  /** The point of the statue's frame that shows at a pixel. */
  pick([x, y]: Pixel): Vector | undefined {
    const hit = this.#raster.at([x / COARSENESS, y / COARSENESS]);
    return hit && blend(this.shape.positions, hit);
  }

  see(point: Vector, radius = 0): Seen {
    const [x, y, depth] = this.#project(point, this.#headWeightAt(point));
    const nearest = this.#raster.at([x / COARSENESS, y / COARSENESS])?.depth ?? Infinity;
    const isHidden = depth > nearest + SKIN_DEPTH + radius;
    return { pixel: [x, y], scale: this.#focalLength / depth, isHidden };
  }

  #project(point: Vector, headWeight: number): Vector {
    const fromPivot = turned(along(point, this.#pivot, -1), 1, headWeight * this.#headTurn);
    const fromEye = along(turned(along(this.#pivot, fromPivot), 1, this.#turn), this.#eye, -1);
    const [right, up, forward] = this.#axes;
    const depth = dot(fromEye, forward);
    return [
      this.size.width / 2 + (this.#focalLength * dot(fromEye, right)) / depth,
      this.size.height / 2 - (this.#focalLength * dot(fromEye, up)) / depth,
      depth,
    ];
  }

  /** That of the nearest vertex, among enough of them. */
  #headWeightAt(point: Vector): number {
    const { positions, headWeights } = this.shape;
    let weight = this.#headWeights.get(point.join());
    if (weight === undefined) {
      let least = Infinity;
      for (let i = 0; i < headWeights.length; i += 8) {
        const gap = along(vectorAt(positions, 3 * i), point, -1);
        if (dot(gap, gap) < least) {
          [least, weight] = [dot(gap, gap), headWeights[i]];
        }
      }
      this.#headWeights.set(point.join(), (weight ??= 0));
    }
    return weight;
  }
}
