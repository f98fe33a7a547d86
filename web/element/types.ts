// What the element and each kind of scene know of one another.

type Address = number;

export type BackendName = 'webgl' | 'webgpu';

export interface Mesh {
  positions: Float32Array;
  normals: Float32Array;
  /** Four baked bytes a vertex. */
  shade: Uint8Array;
  indices: Uint32Array;
  /** A broken statue's: four numbers for each vertex. */
  pieces?: Uint16Array;
}

/** Lists of numbers by dotted name, such as "landmarks.chin". */
export type Numbers = Map<string, readonly number[]>;

export interface Scene {
  meshes: Mesh[];
  images: Map<string, ImageBitmap | ImageData>;
  numbers: Numbers;
  recipe: unknown;
  /** Waits for the meshes that the first frame does without. */
  readLate?: () => Promise<Mesh[]>;
}

/** The exports of src/host/web/viewer_exports.c. */
export interface ViewerModule {
  _web_text(): Address;
  _web_add_mesh(vertices: number, triangles: number): Address;
  _web_add_pieces(): Address;
  _web_clear(): void;
  _web_add_image(width: number, height: number): Address;
  _web_add_bitmap(width: number, height: number): Address;
  _web_add_numbers(count: number): Address;
  _web_prepare(): number;
  _web_warm_up(): void;
  _web_upload(): number;
  _web_upload_late(): number;
  _web_unload(): void;
  _web_is_compiled(): number;
  _web_finish(): number;
  _web_configure(): void;
  _web_point(x: number, y: number, gazeX: number, gazeY: number): void;
  _web_drag(x: number, y: number, zoom: number): void;
  _web_damage(damage: number): void;
  _web_advance(seconds: number, light: boolean, reducedMotion: boolean, paused: boolean): number;
  _web_draw(width: number, height: number): void;
  _web_focus(aspect: number): Address;
}

export interface BackendEvents {
  onLost(): void;
  onRestored(): void;
  onFailure(error: unknown): void;
}

/** A GPU API on a canvas. */
export interface Backend {
  readonly name: BackendName;
  readonly canvas: HTMLCanvasElement;
  readonly isLost: boolean;
  readonly largestTexture: number;
  /** Decoded pictures, by the address that stands for their pixels in C. */
  readonly bitmaps: Map<Address, ImageBitmap>;
  events: BackendEvents | undefined;
  /** Set once the program has started. */
  memory: WebAssembly.Memory;
  imports(): WebAssembly.Imports;
  /** Starts compiling shaders on a new or restored GPU. Returns what `web_prepare` does. */
  prepare(c: ViewerModule): number;
  compiled(c: ViewerModule, isStale: () => boolean): Promise<void>;
  /** Has the driver do now what it would put off until the first frame. */
  warmUp?(c: ViewerModule): void;
  /** Rejects if the GPU refused anything since it was opened or restored. */
  confirm?(): Promise<void>;
}

/** A scene that is being shown, as its kind's own code sees it. */
export interface View {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  /** Aborted when the scene is removed or replaced. */
  readonly signal: AbortSignal;
  /** What is kept of the scene once the renderer has it. Of the images, only a texture set's. */
  readonly scene: Pick<Scene, 'numbers' | 'recipe' | 'images'>;
  /** In canvas heights, with y up. */
  drag(x: number, y: number): void;
  /** In doublings of the size on screen. */
  zoom(doublings: number): void;
  /** Shows another scene of the same kind. The motion carries on. */
  setScene(scene: Scene): Promise<void>;
}

/** The code of one kind of scene. A page fetches only the kinds that it shows. */
export interface Kind {
  wasm: Record<BackendName, URL>;
  /** The same programs as Base64 in scripts, for a bundler that leaves the files behind. */
  inlineWasm?: Record<BackendName, () => Promise<{ default: string }>>;
  /** Called once for each scene, just before its `load` event. */
  attach?(view: View): void;
}

export type KindLoader = () => Kind | Promise<Kind>;
