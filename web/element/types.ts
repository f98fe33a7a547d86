// What the element and each kind of scene know of one another.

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
  images: Map<string, ImageData>;
  numbers: Numbers;
  recipe: unknown;
}

/** The function that Emscripten's glue exports. */
export type Glue<Module> = (settings: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance) => void,
  ): object;
}) => Promise<Module>;

/** A scene that is being shown, as its kind's own code sees it. */
export interface View {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  /** Aborted when the scene is removed or replaced. */
  readonly signal: AbortSignal;
  /** What is kept of the scene once the renderer has it. */
  readonly scene: Pick<Scene, 'numbers' | 'recipe'>;
  /** In canvas heights, with y up. */
  drag(x: number, y: number): void;
  /** In doublings of the size on screen. */
  zoom(doublings: number): void;
  /** Shows another scene of the same kind. The motion carries on. */
  setScene(scene: Scene): Promise<void>;
}

/** The code of one kind of scene. A page fetches only the kinds that it shows. */
export interface Kind {
  glue: Glue<unknown>;
  wasm: URL;
  /** Called once for each scene, just before its `load` event. */
  attach?(view: View): void;
}

export type KindLoader = () => Kind | Promise<Kind>;
