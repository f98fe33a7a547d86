// Fetches a scene and its kind's code side by side.
import { fetchOk } from './download';
import { createContext, Renderer, type ViewerModule } from './renderer';
import { SceneFile } from './scene_file';
import type { Kind, KindLoader, Scene } from './types';
import { compileWasm, startWasm } from './wasm';

export interface LoadRequest {
  src: string;
  /** Overrules the kind's own address. */
  wasm: string;
  kinds: ReadonlyMap<string, KindLoader>;
  canvas: HTMLCanvasElement;
  signal: AbortSignal;
  onProgress(share: number): void;
}

async function findKind(kinds: LoadRequest['kinds'], name: string): Promise<Kind> {
  // The script of another site, which brings the kind, may still be on its way.
  if (!kinds.has(name) && document.readyState !== 'complete') {
    await new Promise((loaded) => addEventListener('load', loaded, { once: true }));
  }
  const loader = kinds.get(name);
  if (!loader) {
    throw new Error(`this script can't show a ${name}: use the quarry.js made with the scene`);
  }
  return loader();
}

async function startKind(name: string, request: LoadRequest) {
  const kind = await findKind(request.kinds, name);
  const code = await compileWasm(request.wasm || kind.wasm);
  request.signal.throwIfAborted();
  return { kind, program: await startWasm<ViewerModule>(kind.glue, code) };
}

/** Browsers allow few contexts, and would keep this one until the next garbage collection. */
function createOwnedContext({ canvas, signal }: LoadRequest): WebGL2RenderingContext {
  const gl = createContext(canvas);
  signal.addEventListener('abort', () => gl.getExtension('WEBGL_lose_context')?.loseContext());
  // Without this the browser never restores a lost context.
  canvas.addEventListener('webglcontextlost', (event) => event.preventDefault(), { signal });
  return gl;
}

export async function load(
  request: LoadRequest,
): Promise<{ kind: Kind; scene: Scene; renderer: Renderer }> {
  // Without a context there is no point in downloading anything.
  const gl = createOwnedContext(request);
  const response = await fetchOk(request.src, request.signal);
  const file = await SceneFile.open(response, request.onProgress);
  const [scene, { kind, program }] = await Promise.all([
    file.read(),
    startKind(file.kind, request),
  ]);
  request.signal.throwIfAborted();
  return { kind, scene, renderer: new Renderer(program, gl) };
}
