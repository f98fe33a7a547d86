// The marks over the statue, and the presses that make and move them.
import type { TargetedPointerEvent } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { arrowStep, follow, type Drag, type Pixel } from '../../controls/hooks';
import type { Camera } from '../surface/camera';
import { along, vectorAt, type Vector } from '../surface/vector';
import { addMark, marksOf, pointsOf, putMark, RADII, selected, tool, TOOLS } from './marks';
import { viewOrbit, withRadius, type MarkKind } from './marks';

type Press = TargetedPointerEvent<Element>;

/** A mark in the hand, which the recipe hears of when it is let go. */
interface Held {
  kind: MarkKind;
  index: number;
  mark: number[];
}

interface MarkProps extends Held {
  camera: Camera;
  drag(press: Press, moved: (at: Pixel, from: Pixel) => number[] | undefined): void;
}

const KEY_PIXELS = 8;
const KEY_GROWTH: Record<string, number> = { '+': 1.1, '=': 1.1, '-': 1 / 1.1 };
/** In the statue's units, between the points of a drawn crack. */
const CRACK_STEP = 0.03;
const MOST_CRACK_POINTS = 24;
const DEGREES_A_PIXEL = 0.5;

/** What makes a mark a button, which Delete removes. */
function asButton({ kind, index }: Held, onKey?: (event: KeyboardEvent) => void) {
  const isSelected = selected.value?.kind === kind && selected.value.index === index;
  return {
    class: `mark ${kind} ${isSelected ? 'selected' : ''}`,
    role: 'button' as const,
    tabindex: tool.value === kind ? 0 : -1,
    'aria-label': `${kind === 'spare' ? 'Spared place' : TOOLS[kind]} ${index + 1}`,
    onFocus: () => (selected.value = { kind, index }),
    onKeyDown: (event: KeyboardEvent) =>
      ['Delete', 'Backspace'].includes(event.key) ? putMark(kind, index) : onKey?.(event),
  };
}

function Ring(props: MarkProps) {
  const { kind, index, mark, camera, drag } = props;
  const radius = mark[3] ?? RADII.usual;
  const { pixel, scale, isHidden } = camera.see(vectorAt(mark), radius);
  const [x, y] = pixel;
  const movedBy = (dx: number, dy: number) => {
    const point = camera.pick([x + dx, y + dy]);
    return point && [...point, radius];
  };
  const onKey = (event: KeyboardEvent) => {
    const [step, growth] = [arrowStep(event), KEY_GROWTH[event.key]];
    const next = step
      ? movedBy(KEY_PIXELS * step[0], KEY_PIXELS * step[1])
      : growth && withRadius(mark, growth * radius);
    return next && putMark(kind, index, next, true);
  };
  const move = (press: Press) =>
    drag(press, (at, from) => movedBy(at[0] - from[0], at[1] - from[1]));
  const resize = (press: Press) =>
    drag(press, (at) => withRadius(mark, Math.hypot(at[0] - x, at[1] - y) / scale));
  const reach = radius * scale;
  if (isHidden || Number.isNaN(x)) {
    return null;
  }
  return (
    <g {...asButton(props, onKey)} transform={`translate(${x} ${y})`}>
      <circle class="body" r={reach} onPointerDown={move} />
      <g transform={`translate(${reach} 0)`} class="grip" onPointerDown={resize}>
        <circle r={16} class="reach" />
        <circle r={5} />
      </g>
    </g>
  );
}

function Line(props: MarkProps) {
  const seen = pointsOf(props.mark).map((point) => props.camera.see(point));
  const steps = seen.map(({ pixel, isHidden }, i) => {
    return isHidden ? '' : `${seen[i - 1]?.isHidden === false ? 'L' : 'M'}${pixel.join(' ')}`;
  });
  const path = steps.join('');
  if (!path.includes('L')) {
    return null;
  }
  return (
    <g {...asButton(props)}>
      <path d={path} class="reach" />
      <path d={path} />
    </g>
  );
}

export function turnView(): Drag {
  const start = viewOrbit.value;
  const move = (at: Pixel, from: Pixel) => {
    const angle = start - DEGREES_A_PIXEL * (at[0] - from[0]);
    viewOrbit.value = Math.round(angle - 360 * Math.round(angle / 360));
  };
  return { move };
}

function thinned(points: Vector[]): number[] {
  const count = Math.min(points.length, MOST_CRACK_POINTS);
  const at = (i: number) => points[Math.round((i * (points.length - 1)) / (count - 1 || 1))] ?? [];
  return Array.from({ length: count }, (_, i) => at(i)).flat();
}

export function CrackOverlay({ camera }: { camera: Camera }) {
  const frame = useRef<SVGSVGElement>(null);
  const [held, setHeld] = useState<Held>();

  /** Follows a press, with `moved` saying what the mark has become. */
  const hold = (kind: MarkKind, index: number, moved: Parameters<MarkProps['drag']>[1]): Drag => {
    let mark: number[] | undefined;
    return {
      move(at, from) {
        mark = moved(at, from) ?? mark;
        setHeld(mark && { kind, index, mark });
      },
      end() {
        setHeld(undefined);
        return mark && putMark(kind, index, mark);
      },
    };
  };

  const drawCrack = (start: Vector): Drag => {
    const points = [start];
    return hold('crack-line', marksOf('crack-line').length, (at) => {
      const point = camera.pick(at);
      if (point && Math.hypot(...along(point, points.at(-1) ?? start, -1)) > CRACK_STEP) {
        points.push(point);
      }
      return points.length > 1 ? thinned(points) : undefined;
    });
  };

  const press = (event: Press) => {
    const box = event.currentTarget.getBoundingClientRect();
    const point = camera.pick([event.clientX - box.left, event.clientY - box.top]);
    const kind = tool.value;
    if (kind === 'crack-line' && point) {
      follow(event, frame.current, drawCrack(point));
    } else {
      const click = () =>
        point ? addMark(kind, [...point, RADII.usual]) : (selected.value = undefined);
      follow(event, frame.current, { ...turnView(), click });
    }
  };

  const marks = (kind: MarkKind) => {
    const list = marksOf(kind);
    if (held?.kind === kind) {
      list[held.index] = held.mark;
    }
    const Mark = kind === 'crack-line' ? Line : Ring;
    return list.map((mark, index) => {
      const drag: MarkProps['drag'] = (event, moved) =>
        follow(event, frame.current, hold(kind, index, moved));
      return <Mark key={`${kind} ${index}`} {...{ kind, index, mark, camera, drag }} />;
    });
  };

  return (
    <svg
      ref={frame}
      class={`overlay with-${tool}`}
      role="group"
      aria-label="Marks on the statue"
      onPointerDown={press}
    >
      {marks('crack-line')}
      {marks('spare')}
      {marks('wound')}
    </svg>
  );
}
