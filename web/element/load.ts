// Fetches a scene and its kind's code side by side, and finds a back end that can draw it.
import { fetchOk } from './download';
import { Renderer } from './renderer';
import { SceneError, SceneFile } from './scene_file';
import type { Backend, BackendName, Kind, KindLoader, Scene } from './types';
import { compileWasm, startWasm } from './wasm';
import { WebGlBackend } from './webgl/backend';

export const NO_GPU = 'this browser has no WebGL 2 and no WebGPU';

export interface LoadRequest {
  src: string;
  /** Overrules the kind's own address. */
  wasm: string;
  firstChoice: BackendName;
  kinds: ReadonlyMap<string, KindLoader>;
  /** Where the canvas goes. */
  frame: HTMLElement;
  signal: AbortSignal;
  onProgress(share: number): void;
  /** Draws the first frame. If it fails, `signal` is aborted and the other back end is tried. */
  show(kind: Kind, scene: Scene, renderer: Renderer, signal: AbortSignal): Promise<void>;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function findKind(kinds: LoadRequest['kinds'], name: string): Promise<Kind> {
  // The script of another site, which brings the kind, may still be on its way.
  if (!kinds.has(name) && document.readyState !== 'complete') {
    await new Promise((loaded) => addEventListener('load', loaded, { once: true }));
  }
  const loader = kinds.get(name);
  if (!loader) {
    throw new SceneError(`this script can't show a ${name}: use the quarry.js made with the scene`);
  }
  return loader();
}

/** Undefined if the browser lacks it. The back end itself may need a script fetched first. */
async function findBackend(name: BackendName, canvas: HTMLCanvasElement, signal: AbortSignal) {
  if (name === 'webgl') {
    const gl = canvas.getContext('webgl2');
    return gl ? { opening: new WebGlBackend(canvas, gl, signal) } : undefined;
  }
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  if (!adapter) {
    return undefined;
  }
  const script = import('./webgpu/backend.js');
  return { opening: script.then((each) => each.WebGpuBackend.open(canvas, adapter, signal)) };
}

async function compileKind(kind: Kind, backend: BackendName, address: string) {
  if (address) {
    return compileWasm(backend === 'webgl' ? address : address.replace(/\.\w+(?=$|\?)/, '-webgpu$&'));
  }
  return compileWasm(kind.wasm[backend], kind.inlineWasm?.[backend]);
}

function blameScene(error: unknown): never {
  throw new SceneError(messageOf(error), { cause: error });
}

/** The two parts of a scene, each as soon as it has arrived. */
function fetchScene({ src, signal, kinds, onProgress }: LoadRequest) {
  const file = fetchOk(src, signal)
    .then((response) => SceneFile.open(response, onProgress))
    .catch(blameScene);
  return {
    kind: file.then(({ kind }) => findKind(kinds, kind)),
    scene: file.then((opened) => opened.read().catch(blameScene)),
  };
}

async function startRenderer(
  kindComing: Promise<Kind>,
  opening: Backend | Promise<Backend>,
  name: BackendName,
  request: LoadRequest,
): Promise<Renderer> {
  const start = async (kind: Kind) => {
    const [code, backend] = await Promise.all([compileKind(kind, name, request.wasm), opening]);
    request.signal.throwIfAborted();
    return new Renderer(await startWasm(code, backend.imports()), backend);
  };
  // A site's script knows one kind, so its shaders need not wait for the scene to name it.
  const [onlyKind, ...others] = request.kinds.values();
  const guess = others.length === 0 ? await onlyKind?.() : undefined;
  const guessed = guess && start(guess);
  const settled = guessed?.catch(() => undefined);

  const kind = await kindComing;
  if (guessed && kind.wasm === guess.wasm) {
    return guessed;
  }
  (await settled)?.unload();
  return start(kind);
}

export async function load(request: LoadRequest): Promise<void> {
  const order = new Set<BackendName>([request.firstChoice, 'webgl', 'webgpu']);
  let coming: ReturnType<typeof fetchScene> | undefined;
  let firstFailure: unknown;
  for (const name of order) {
    request.signal.throwIfAborted();
    // A canvas keeps its first kind of context for life, so each try has its own.
    const canvas = request.frame.appendChild(document.createElement('canvas'));
    const attempt = new AbortController();
    const { signal } = attempt;
    signal.addEventListener('abort', () => canvas.remove());
    request.signal.addEventListener('abort', () => attempt.abort());
    try {
      // Without a back end there is no point in downloading anything.
      const found = await findBackend(name, canvas, signal);
      if (found) {
        coming ??= fetchScene(request);
        const starting = startRenderer(coming.kind, found.opening, name, request);
        const [kind, scene, renderer] = await Promise.all([coming.kind, coming.scene, starting]);
        signal.throwIfAborted();
        return await request.show(kind, scene, renderer, signal);
      }
    } catch (error) {
      if (error instanceof SceneError) {
        throw error;
      }
      firstFailure ??= error;
    }
    attempt.abort();
  }
  throw firstFailure ?? new Error(NO_GPU);
}
