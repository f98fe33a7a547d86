// Pictures of a scene, from an element that is drawn unseen.
import type { QuarrySceneElement } from '../../../index.js';
import { addScene, dress, type Appearance } from '../../controls/live_scene';
import type { Size } from '../../controls/hooks';
import type { JobSettings } from '../../state/job';

export interface Shot extends Size {
  scene: Blob;
  appearance: Appearance;
  /** Clear if not given. */
  background?: string;
}

/** Firefox gives noise instead when it resists fingerprinting. */
export function canReadCanvas(): boolean {
  const context = new OffscreenCanvas(4, 4).getContext('2d');
  return context?.getImageData(0, 0, 4, 4).data.every((byte) => byte === 0) ?? false;
}

/** Calls `use` with the first frame on the canvas. `copy` takes each later one, once it is drawn. */
export function withScene<Outcome>(
  shot: Shot,
  signal: AbortSignal,
  use: (canvas: HTMLCanvasElement, copy: () => void, scene: QuarrySceneElement) => Promise<Outcome>,
): Promise<Outcome> {
  const { width, height, background } = shot;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  let remove: () => void;
  return new Promise<Outcome>((resolve, reject) => {
    const copy = () => {
      context.fillStyle = background ?? 'transparent';
      context.fillRect(0, 0, width, height);
      const drawn = layer.element.shadowRoot?.querySelector('canvas') as HTMLCanvasElement;
      context.drawImage(drawn, 0, 0, width, height);
    };
    const layer = addScene(document.body, shot.scene, () => {
      copy();
      use(canvas, copy, layer.element).then(resolve, reject);
    });
    remove = layer.remove;
    dress(layer.element, shot.appearance);
    layer.element.style.width = `${width / devicePixelRatio}px`;
    layer.element.style.height = `${height / devicePixelRatio}px`;
    layer.element.addEventListener('error', ({ detail }) => reject(new Error(detail.message)));
    signal.addEventListener('abort', () => reject(signal.reason));
  }).finally(() => remove());
}

export function takePicture(shot: Shot, type: string, { signal }: JobSettings): Promise<Blob> {
  return withScene(shot, signal, (canvas) => {
    return new Promise((resolve, reject) => {
      const fail = () => reject(new Error("this browser can't make the picture"));
      canvas.toBlob((blob) => (blob ? resolve(blob) : fail()), type, 0.8);
    });
  });
}
