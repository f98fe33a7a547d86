// Concept art over the figure, seen as tracing sees it: straight from the front.
import { signal } from '@preact/signals';
import type { TargetedPointerEvent } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { arrowStep, follow, useObjectUrl, type Pixel } from '../../controls/hooks';
import { adjustOptions, filesOf, numbersOf, project, setOptions } from '../../state/project';
import { latest } from '../maker';
import { blend, Raster } from '../surface/raster';
import type { Shape } from '../surface/shape';
import { clay, normalised } from '../surface/vector';

const HEIGHT = 640;
const KEY_PIXELS = 2;
const GROWTH = 1.02;

export const isAligning = signal(false);

/** The masks are one unit tall, and square unless the figure is wider. */
function widthOf({ positions }: Shape): number {
  const reach = positions.reduce((most, x, i) => (i % 3 ? most : Math.max(most, Math.abs(x))), 0.5);
  return Math.round(2 * reach * HEIGHT);
}

function drawFront(canvas: HTMLCanvasElement, shape: Shape): void {
  const { width, height } = canvas;
  const places = shape.positions.map((value, i) => {
    return [width / 2 + value * height, (1 - value) * height, -value][i % 3] as number;
  });
  const raster = new Raster(width, height, places, shape.indices);
  const picture = new ImageData(width, height);
  const pixels = new Uint32Array(picture.data.buffer);
  for (let i = 0; i < pixels.length; i++) {
    const hit = raster.at([i % width, Math.floor(i / width)]);
    pixels[i] = hit ? clay(...normalised(blend(shape.normals, hit))) : 0;
  }
  canvas.getContext('2d')?.putImageData(picture, 0, 0);
}

/** From the masks' u and v to shares of the picture, as --align says. */
function alignment(): DOMMatrix {
  const given = numbersOf(project.value.recipes.statue.align);
  const [left = 0, top = 0, right = 1, bottom = 1] = given;
  const ofBox = [right - left, 0, left, 0, top - bottom, bottom];
  const six = { 4: ofBox, 6: given }[given.length] ?? latest.value?.report.align ?? ofBox;
  return new DOMMatrix([0, 3, 1, 4, 2, 5].map((i) => six[i] ?? 0));
}

export function ConceptOverlay({ shape }: { shape: Shape }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = useRef<SVGSVGElement>(null);
  const [opacity, setOpacity] = useState(0.55);
  const [held, setHeld] = useState(new DOMMatrix());
  const { attachments, recipes } = project.value;
  const url = useObjectUrl(filesOf(attachments)[String(recipes.statue.concept)]);
  const width = widthOf(shape);
  useEffect(() => drawFront(canvas.current as HTMLCanvasElement, shape), [shape]);

  const fromMasks = new DOMMatrix([width, 0, 0, -HEIGHT, 0, HEIGHT]);
  const placed = fromMasks.multiply(alignment().inverse());
  /** `change` acts on the picture as it lies over the figure. */
  const apply = (change: DOMMatrix, set = adjustOptions) => {
    const { a, b, c, d, e, f } = change.multiply(placed).inverse().multiply(fromMasks);
    set('statue', { align: [a, c, e, b, d, f].map((value) => Number(value.toFixed(5))) });
  };
  const shift = ([x, y]: Pixel) => new DOMMatrix().translate(x, y);
  const grow = (times: number) =>
    apply(new DOMMatrix().scale(times, times, 1, width / 2, HEIGHT / 2));
  const press = (event: TargetedPointerEvent<Element>) => {
    const scale = frame.current?.getScreenCTM()?.a ?? 1;
    let change = new DOMMatrix();
    follow(event, frame.current, {
      move(at, from) {
        setHeld((change = shift([(at[0] - from[0]) / scale, (at[1] - from[1]) / scale])));
      },
      end() {
        setHeld(new DOMMatrix());
        apply(change, setOptions);
      },
    });
  };
  const onKey = (event: KeyboardEvent) => {
    const step = arrowStep(event);
    return step && apply(shift([KEY_PIXELS * step[0], KEY_PIXELS * step[1]]));
  };

  return (
    <div class="aligner">
      <div>
        <canvas ref={canvas} width={width} height={HEIGHT} />
        <svg
          ref={frame}
          viewBox={`0 0 ${width} ${HEIGHT}`}
          role="application"
          aria-label="The concept over the figure. Arrow keys move it."
          tabindex={0}
          onPointerDown={press}
          onKeyDown={onKey}
        >
          <image
            href={url}
            width={1}
            height={1}
            opacity={opacity}
            preserveAspectRatio="none"
            transform={held.multiply(placed).toString()}
          />
        </svg>
      </div>
      <div class="bar">
        <label>
          Picture
          <input
            type="range"
            {...{ min: 0, max: 1, step: 0.05, value: opacity }}
            onInput={(event) => setOpacity(Number(event.currentTarget.value))}
          />
        </label>
        <button type="button" onClick={() => grow(1 / GROWTH)}>
          Smaller
        </button>
        <button type="button" onClick={() => grow(GROWTH)}>
          Larger
        </button>
        <button
          type="button"
          disabled={!recipes.statue.align}
          onClick={() => setOptions('statue', { align: undefined })}
        >
          Automatic
        </button>
        <button type="button" class="primary" onClick={() => (isAligning.value = false)}>
          Done
        </button>
      </div>
    </div>
  );
}
