// The whole model in clay, from the front and the side, with handles for its tilt and its cut.
import type { TargetedPointerEvent } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { arrowStep, follow, type Pixel } from '../../controls/hooks';
import { clay, radians, vectorAt, type Vector } from '../surface/vector';
import { cutFraction, MOST_CUT, setCut, setTilt, standing, tilt } from './edits';

const SIDE = 400;
/** Of the picture, which leaves room for the handles. */
const FILL = 0.8;
const HANDLE_RADIUS = 0.46 * SIDE;

/** Points and normals in pixels about the picture's middle, with y up. */
interface Stood {
  values: Float32Array;
  height: number;
}

function stand(points: Float32Array, angles: Vector): Stood {
  const turn = standing(angles);
  const rows = [turn([1, 0, 0]), turn([0, 1, 0]), turn([0, 0, 1])] as const;
  const values = new Float32Array(points.length);
  const [least, most] = [
    [Infinity, Infinity, Infinity],
    [-Infinity, -Infinity, -Infinity],
  ];
  for (let i = 0; i < points.length; i += 3) {
    const [x, y, z] = vectorAt(points, i);
    for (const axis of [0, 1, 2] as const) {
      const value = (values[i + axis] = x * rows[0][axis] + y * rows[1][axis] + z * rows[2][axis]);
      if (i % 6 === 0) {
        least[axis] = Math.min(least[axis] as number, value);
        most[axis] = Math.max(most[axis] as number, value);
      }
    }
  }
  const size = vectorAt(most.map((value, axis) => value - (least[axis] as number)));
  const scale = (FILL * SIDE) / Math.max(...size);
  for (let i = 0; i < values.length; i += 6) {
    for (const axis of [0, 1, 2] as const) {
      const fromLeast = (values[i + axis] as number) - (least[axis] as number);
      values[i + axis] = scale * (fromLeast - size[axis] / 2);
    }
  }
  return { values, height: scale * size[1] };
}

/** From the side, the figure's front is on the right. */
function draw(canvas: HTMLCanvasElement, { values }: Stood, isSide: boolean): void {
  const picture = new ImageData(SIDE, SIDE);
  const pixels = new Uint32Array(picture.data.buffer);
  const nearest = new Float32Array(SIDE * SIDE).fill(-Infinity);
  const seen = (at: number): Vector => {
    const [x, y, z] = vectorAt(values, at);
    return isSide ? [z, y, -x] : [x, y, z];
  };
  for (let i = 0; i < values.length; i += 6) {
    const [x, y, z] = seen(i);
    const corner = Math.floor(SIDE / 2 - y) * SIDE + Math.floor(SIDE / 2 + x);
    for (const pixel of [corner, corner + 1, corner + SIDE, corner + SIDE + 1]) {
      if (z > (nearest[pixel] as number)) {
        nearest[pixel] = z;
        pixels[pixel] = clay(...seen(i + 3));
      }
    }
  }
  canvas.getContext('2d')?.putImageData(picture, 0, 0);
}

function slider(
  label: string,
  value: number,
  range: [number, number],
  nudge: (by: number) => void,
) {
  return {
    role: 'slider' as const,
    tabindex: 0,
    'aria-label': label,
    'aria-valuenow': value,
    'aria-valuemin': range[0],
    'aria-valuemax': range[1],
    onKeyDown(event: KeyboardEvent) {
      const step = arrowStep(event);
      return step && nudge(step[0] - step[1]);
    },
  };
}

interface Pose {
  angles: Vector;
  cut: number;
}

interface ViewProps extends Pose {
  stood: Stood;
  isSide: boolean;
  /** Shows a pose that is still in the hand. */
  preview(pose: Partial<Pose>): void;
}

function View({ stood, isSide, angles, cut, preview }: ViewProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = useRef<SVGSVGElement>(null);
  useLayoutEffect(() => draw(canvas.current as HTMLCanvasElement, stood, isSide), [stood]);

  // Leaning to the right is a turn about +X from the side, and about -Z from the front.
  const [axis, sign] = isSide ? ([0, 1] as const) : ([2, -1] as const);
  const lean = sign * angles[axis];
  const withAngle = (which: number, angle: number) =>
    vectorAt(angles.map((old, i) => (i === which ? Math.round(angle) % 360 || 0 : old)));
  const bottom = stood.height / 2;

  /** `moved` is given places in the picture's own pixels, from its middle. */
  const dragging = (moved: (at: Pixel, from: Pixel) => Partial<Pose>) => {
    return (press: TargetedPointerEvent<Element>) => {
      const { width = 1, height = 1 } = frame.current?.getBoundingClientRect() ?? {};
      const scale = SIDE / Math.min(width, height);
      const own = ([x, y]: Pixel): Pixel => [scale * (x - width / 2), scale * (y - height / 2)];
      let pose: Partial<Pose> = {};
      follow(press, frame.current, {
        move: (at, from) => preview((pose = moved(own(at), own(from)))),
        end() {
          preview({});
          return pose.angles ? setTilt(pose.angles) : setCut(pose.cut ?? cut);
        },
      });
    };
  };
  const spin = dragging((at, from) => ({
    angles: withAngle(1, angles[1] + (at[0] - from[0]) / 2),
  }));
  const tip = dragging(([x, y]) => ({
    angles: withAngle(axis, (sign * Math.atan2(x, -y)) / radians(1)),
  }));
  const saw = dragging(([, y]) => ({
    cut: Math.min(Math.max((bottom - y) / stood.height, 0), MOST_CUT),
  }));
  const name = isSide ? 'Side' : 'Front';
  const cutY = bottom - cut * stood.height;

  return (
    <figure>
      <canvas ref={canvas} width={SIDE} height={SIDE} />
      <svg
        ref={frame}
        viewBox={`${-SIDE / 2} ${-SIDE / 2} ${SIDE} ${SIDE}`}
        role="group"
        aria-label={`${name} view`}
        onPointerDown={spin}
      >
        <rect class="cut-off" x={-SIDE / 2} y={cutY} width={SIDE} height={SIDE} />
        <g
          class="handle tilt"
          transform={`rotate(${lean}) translate(0 ${-HANDLE_RADIUS})`}
          onPointerDown={tip}
          {...slider(isSide ? 'Lean forward' : 'Lean right', lean, [-360, 360], (by) => {
            setTilt(withAngle(axis, sign * (lean + by)));
          })}
        >
          <circle class="reach" r={22} />
          <path d="M0 0V18M-24 1.6A184 184 0 0 1 24 1.6" />
          <circle r={7} />
        </g>
        <g
          class="handle cut"
          transform={`translate(0 ${cutY})`}
          onPointerDown={saw}
          {...slider(
            `Cut, ${name.toLowerCase()} view`,
            Math.round(100 * cut),
            [0, 100 * MOST_CUT],
            (by) => setCut(cut + by / 100),
          )}
        >
          <path class="reach" d="M-190 0H190" />
          <path d="M-190 0H190" />
          <circle cx={183} r={7} />
          <text x={-190} y={18}>
            {cut > 0.004 ? 'Cut' : 'No cut'}
          </text>
        </g>
      </svg>
      <figcaption>{isSide ? 'Side: it should face right' : 'Front'}</figcaption>
    </figure>
  );
}

export function ModelViews({ points }: { points: Float32Array }) {
  const [held, preview] = useState<Partial<Pose>>({});
  const { angles = tilt(), cut = cutFraction() } = held;
  const facing = standing([0, 0, 0])([1, 2, 3]).join();
  const stood = useMemo(() => stand(points, angles), [points, angles.join(), facing]);
  return (
    <div class="model-views">
      <View {...{ stood, angles, cut, preview }} isSide={false} />
      <View {...{ stood, angles, cut, preview }} isSide />
    </div>
  );
}
