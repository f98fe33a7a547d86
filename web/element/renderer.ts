// The C renderer on a canvas: a typed face for src/host/web/viewer_exports.c.
import type { Mesh, Scene } from './types';
import type { Program } from './wasm';

type Address = number;

export interface ViewerModule {
  GL: {
    registerContext(gl: WebGL2RenderingContext, settings: object): number;
    makeContextCurrent(handle: number): void;
  };
  _web_text(): Address;
  _web_add_mesh(vertices: number, triangles: number): Address;
  _web_add_pieces(): Address;
  _web_clear(): void;
  _web_add_image(width: number, height: number): Address;
  _web_add_numbers(count: number): Address;
  _web_upload(): number;
  _web_unload(): void;
  _web_is_compiled(): number;
  _web_finish(): number;
  _web_configure(): void;
  _web_point(x: number, y: number, gazeX: number, gazeY: number): void;
  _web_drag(x: number, y: number, zoom: number): void;
  _web_advance(seconds: number, light: boolean, reducedMotion: boolean, paused: boolean): number;
  _web_draw(width: number, height: number): void;
  _web_focus(aspect: number): Address;
}

/** The size of a job's message. */
const TEXT_BYTES = 1024;
const COMPILE_POLL_MS = 4;

export function createContext(canvas: HTMLCanvasElement): WebGL2RenderingContext {
  const gl = canvas.getContext('webgl2');
  if (!gl) {
    throw new Error('this browser has no WebGL 2');
  }
  return gl;
}

export class Renderer {
  readonly c: ViewerModule;
  readonly #memory: WebAssembly.Memory;

  constructor(
    program: Program<ViewerModule>,
    readonly gl: WebGL2RenderingContext,
  ) {
    this.c = program.module;
    this.#memory = program.memory;
  }

  /** Call for a new or restored context, which has no extensions enabled. */
  adoptContext(): void {
    const settings = { majorVersion: 2, enableExtensionsByDefault: true };
    this.c.GL.makeContextCurrent(this.c.GL.registerContext(this.gl, settings));
  }

  /** Replaces the scene. */
  fill({ meshes, images, numbers }: Scene): void {
    this.c._web_clear();
    meshes.forEach((mesh) => this.#addMesh(mesh));
    for (const [name, { width, height, data }] of images) {
      this.#name(name);
      this.#copy(this.#checked(this.c._web_add_image(width, height)), data);
    }
    for (const [name, values] of numbers) {
      this.setNumbers(name, values);
    }
  }

  setNumbers(name: string, values: readonly number[]): void {
    this.#name(name);
    this.#copy(this.#checked(this.c._web_add_numbers(values.length)), new Float32Array(values));
  }

  /** Makes the GL objects, and gives up if `isStale` comes true during the wait for shaders. */
  async upload(isStale: () => boolean): Promise<void> {
    this.#checked(this.c._web_upload());
    const canAsk = this.gl.getExtension('KHR_parallel_shader_compile');
    while (canAsk && !this.c._web_is_compiled()) {
      await new Promise((resume) => setTimeout(resume, COMPILE_POLL_MS));
      if (isStale()) {
        return;
      }
    }
    this.#checked(this.c._web_finish());
  }

  /** Where the point of interest lies, in clip space. */
  focus(aspect: number): [number, number] {
    const point = new DataView(this.#memory.buffer, this.c._web_focus(aspect));
    return [point.getFloat32(0, true), point.getFloat32(4, true)];
  }

  #addMesh({ positions, normals, shade, indices, pieces }: Mesh): void {
    const table = this.#checked(this.c._web_add_mesh(positions.length / 3, indices.length / 3));
    const addresses = new DataView(this.#memory.buffer, table);
    [positions, normals, shade, indices].forEach((array, place) => {
      this.#copy(addresses.getUint32(4 * place, true), array);
    });
    if (pieces) {
      this.#copy(this.#checked(this.c._web_add_pieces()), pieces);
    }
  }

  #text(): Uint8Array {
    return new Uint8Array(this.#memory.buffer, this.c._web_text(), TEXT_BYTES);
  }

  #name(name: string): void {
    new TextEncoder().encodeInto(name, this.#text().fill(0).subarray(0, -1));
  }

  #checked(result: number): number {
    if (!result) {
      const message = this.#text();
      throw new Error(new TextDecoder().decode(message.slice(0, message.indexOf(0))));
    }
    return result;
  }

  #copy(address: Address, array: ArrayBufferView): void {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    new Uint8Array(this.#memory.buffer).set(bytes, address);
  }
}
