// The page of `quarry view`, which does what the native command's window does.
import { fetchOk } from '../../element/download';
import { followGestures } from '../../element/meadow/gestures';
import { type Conditions, Player } from '../../element/player';
import { Renderer } from '../../element/renderer';
import type { Backend, Mesh, Scene, ViewerModule } from '../../element/types';
import { compileWasm, type Program, startWasm } from '../../element/wasm';
import { WebGlBackend } from '../../element/webgl/backend';
import type { Listing } from './listing';

/** Besides those of viewer_exports.c, the exports of src/host/web/window_exports.c. */
interface WindowModule extends ViewerModule {
  _web_choose_stage(kind: number): void;
  _web_add_uvs(): number;
  _web_add_tangents(): number;
  _web_set_exact(image: number, isExact: boolean): void;
}

/** A plain model has a little more than a stored scene. */
interface ShownScene extends Scene {
  meshes: (Mesh & { uvs?: Uint8Array; tangents?: Uint8Array })[];
  exact: boolean[];
}

class WindowRenderer extends Renderer {
  constructor(
    private readonly program: Program<WindowModule>,
    backend: Backend,
  ) {
    super(program, backend);
  }

  override fill(scene: ShownScene): void {
    super.fill(scene);
    const { module: c, memory } = this.program;
    const [{ uvs, tangents } = {}] = scene.meshes;
    for (const [array, add] of [
      [uvs, c._web_add_uvs],
      [tangents, c._web_add_tangents],
    ] as const) {
      const address = array && add();
      if (address) {
        new Uint8Array(memory.buffer).set(array, address);
      }
    }
    scene.exact.forEach((isExact, image) => c._web_set_exact(image, isExact));
  }
}

const ARRAY_TYPES = {
  positions: Float32Array,
  normals: Float32Array,
  indices: Uint32Array,
  pieces: Uint16Array,
};

const fetchBytes = async (file: string) => (await fetchOk(file)).arrayBuffer();

async function fetchMesh(files: Listing['meshes'][number]): Promise<Mesh> {
  const arrays = Object.entries(files).map(async ([name, file]) => {
    const Type = ARRAY_TYPES[name as keyof typeof ARRAY_TYPES] ?? Uint8Array;
    return [name, new Type(await fetchBytes(file))];
  });
  return Object.fromEntries(await Promise.all(arrays));
}

async function fetchScene({ meshes, images, numbers }: Listing): Promise<ShownScene> {
  const pictures = images.map(async ({ name, file, width, height }) => {
    const pixels = new Uint8ClampedArray(await fetchBytes(file));
    return [name, new ImageData(pixels, width, height)] as const;
  });
  return {
    meshes: await Promise.all(meshes.map(fetchMesh)),
    images: new Map(await Promise.all(pictures)),
    numbers: new Map(numbers),
    exact: images.map(({ isExact }) => isExact),
    recipe: undefined,
  };
}

const life = new AbortController();
const { signal } = life;
const canvas = document.querySelector('canvas') as HTMLCanvasElement;

function end(sentence: string): void {
  life.abort();
  canvas.remove();
  (document.querySelector('p') as HTMLElement).textContent = sentence;
}

function fail(error: unknown): void {
  end(`It can't be shown: ${error instanceof Error ? error.message : error}`);
}

let paused = false;

function conditions(): Conditions {
  const still = { lightTheme: false, reducedMotion: false, gaze: undefined, overrides: new Map() };
  return { ...still, width: innerWidth, height: innerHeight, onScreen: true, paused };
}

function followWindow(player: Player): void {
  addEventListener('resize', () => player.update(conditions()), { signal });
  const onKey = ({ key, repeat }: KeyboardEvent) => {
    if (key === 'Escape' || key === 'q') {
      end('You can close this page.');
    } else if (key === ' ' && !repeat) {
      paused = !paused;
      player.update(conditions());
    }
  };
  addEventListener('keydown', onKey, { signal });
}

async function show(): Promise<void> {
  // The command ends when this request does.
  const presence = new EventSource('presence');
  signal.addEventListener('abort', () => presence.close());
  const listing: Listing = await (await fetchOk('listing.json')).json();
  document.title = listing.title;
  const gl = canvas.getContext('webgl2');
  if (!gl) {
    throw new Error('this browser has no WebGL 2');
  }
  const backend = new WebGlBackend(canvas, gl, signal);
  const program = await startWasm<WindowModule>(await compileWasm('window.wasm'), backend.imports());
  program.module._web_choose_stage(listing.kind);
  const player = new Player(new WindowRenderer(program, backend), {
    element: document.body,
    signal,
    conditions: conditions(),
    onLive: (isLive) => canvas.toggleAttribute('data-live', isLive),
    onFailure: fail,
  });
  followGestures(player, true);
  followWindow(player);
  await player.setScene(await fetchScene(listing));
}

show().catch(fail);
