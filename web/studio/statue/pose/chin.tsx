// The chin's mark over the statue. All above it turns with the head.
import type { TargetedPointerEvent } from 'preact';
import { arrowStep, follow, type Pixel } from '../../controls/hooks';
import { adjustOptions, numbersOf, project, rounded } from '../../state/project';
import { turnView } from '../cracks/overlay';
import { latest } from '../maker';
import type { Camera } from '../surface/camera';
import { vectorAt } from '../surface/vector';

const KEY_PIXELS = 4;
const LABEL_FLIPS_AT = 0.55;

export function ChinOverlay({ camera }: { camera: Camera }) {
  const given = numbersOf(project.value.recipes.statue.chin);
  const report = latest.value?.report;
  const { pixel } = camera.see(vectorAt(given.length === 3 ? given : report?.landmarks.chin));
  const place = (at: Pixel) => {
    const point = camera.pick(at);
    return point && adjustOptions('statue', { chin: rounded(point), rigid: undefined });
  };
  const press = (event: TargetedPointerEvent<Element>) =>
    follow(event, event.currentTarget, { ...turnView(), click: place });
  const onKey = (event: KeyboardEvent) => {
    const step = arrowStep(event);
    return step && place([pixel[0] + KEY_PIXELS * step[0], pixel[1] + KEY_PIXELS * step[1]]);
  };
  // The label goes to the side that has room for it.
  const side = pixel[0] > LABEL_FLIPS_AT * camera.size.width ? -1 : 1;
  return (
    <svg class="overlay" role="group" aria-label="Landmarks" onPointerDown={press}>
      <g
        class="mark chin"
        role="button"
        aria-label="Chin. Arrow keys move it."
        tabindex={0}
        transform={`translate(${pixel.join(' ')})`}
        onKeyDown={onKey}
      >
        <path d={`M${8 * side} 0H${70 * side}`} />
        <circle r={5} />
        <text x={76 * side} y={4} text-anchor={side > 0 ? 'start' : 'end'}>
          {report?.rigid && given.length === 0 ? 'Click the chin' : 'Chin'}
        </text>
      </g>
    </svg>
  );
}
