// Pictures and films of a scene, from an element that is drawn unseen.
import { addScene, dress, type Appearance } from '../../controls/live_scene';
import type { Size } from '../../controls/hooks';
import type { JobSettings } from '../../state/job';

const FILM = { seconds: 8, frameRate: 30, fewestFrames: 8, bitsPerSecond: 12e6 };
const FILM_TYPES = ['video/mp4;codecs=avc1', 'video/webm'];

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

/** Calls `use` with the first frame on the canvas. `copy` takes each later one. */
function withScene<Outcome>(
  shot: Shot,
  signal: AbortSignal,
  use: (
    canvas: HTMLCanvasElement,
    copy: () => void,
    style: CSSStyleDeclaration,
  ) => Promise<Outcome>,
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
      use(canvas, copy, layer.element.style).then(resolve, reject);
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

function noFilm(cause: string): Error {
  return new Error(`No film, since ${cause}. \`quarry render scene.glb -o film.mp4\` makes one.`);
}

/** The statue falls apart and mends, filmed as it plays. */
export function takeFilm(shot: Shot, rest: number, settings: JobSettings): Promise<Blob> {
  const mimeType = FILM_TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));
  if (!mimeType || matchMedia('(prefers-reduced-motion: reduce)').matches) {
    throw noFilm(mimeType ? 'your system asks for reduced motion' : "this browser can't record");
  }
  return withScene(shot, settings.signal, async (canvas, copy, style) => {
    const recorder = new MediaRecorder(canvas.captureStream(FILM.frameRate), {
      mimeType,
      videoBitsPerSecond: FILM.bitsPerSecond,
    });
    const film = new Promise<Blob>(
      (resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)),
    );
    // From a later task, our frames are asked for after the element's, and find its picture drawn.
    await new Promise((resolve) => setTimeout(resolve));
    recorder.start();
    const start = performance.now();
    let frames = 0;
    for (let share = 0; share < 1 && !settings.signal.aborted; frames++) {
      style.setProperty('--quarry-damage', `${rest + (1 - rest) * Math.sin(Math.PI * share) ** 4}`);
      settings.onProgress('Filming', share);
      share = ((await new Promise(requestAnimationFrame)) - start) / (1000 * FILM.seconds);
      copy();
    }
    recorder.stop();
    if (frames < FILM.fewestFrames || (await film).size === 0) {
      throw noFilm('this browser draws too slowly');
    }
    return film;
  });
}
