// The C renderer on a canvas: a typed face for src/host/web/viewer_exports.c.
import { SceneError } from './scene_file';
import type { Backend, BackendEvents, Mesh, Scene, ViewerModule } from './types';
import type { Program } from './wasm';
import { shrink } from './webp';

type Address = number;

/** The size of a job's message. */
const TEXT_BYTES = 1024;
/** A scene that is at hand has come, or failed, by then. */
const WARM_UP_DELAY_MS = 30;

export class Renderer {
  readonly c: ViewerModule;
  /** Told what becomes of the GPU. */
  events: BackendEvents | undefined;
  readonly #memory: WebAssembly.Memory;
  #isPrepared = false;
  #hasScene = false;

  /** Starts compiling the shaders. */
  constructor(
    program: Program<ViewerModule>,
    readonly backend: Backend,
  ) {
    this.c = program.module;
    this.#memory = backend.memory = program.memory;
    backend.events = {
      onLost: () => {
        this.unload();
        this.events?.onLost();
      },
      onRestored: () => this.events?.onRestored(),
      onFailure: (error) => this.events?.onFailure(error),
    };
    this.#prepare();
    void this.#warmUp();
  }

  /** Frees all that it has on the GPU. */
  unload(): void {
    this.#isPrepared = false;
    this.c._web_unload();
  }

  /** Uses the wait for the scene, if there is one, to draw with each shader. */
  async #warmUp(): Promise<void> {
    const isStale = () => this.#hasScene || !this.#isPrepared || this.backend.isLost;
    // A failure is reported when the scene has come.
    await this.backend.compiled(this.c, isStale).catch(() => undefined);
    setTimeout(() => isStale() || this.backend.warmUp?.(this.c), WARM_UP_DELAY_MS);
  }

  /** Shrinks the pictures that are too large for this GPU. */
  async fit({ images }: Scene): Promise<void> {
    const { largestTexture } = this.backend;
    for (const [name, image] of images) {
      if (Math.max(image.width, image.height) > largestTexture) {
        images.set(name, await shrink(image, largestTexture));
      }
    }
  }

  /** Replaces the scene. */
  fill({ meshes, images, numbers }: Scene): void {
    const { bitmaps } = this.backend;
    this.#hasScene = true;
    bitmaps.clear();
    this.c._web_clear();
    meshes.forEach((mesh) => this.#addMesh(mesh));
    for (const [name, image] of images) {
      this.#name(name);
      if ('data' in image) {
        this.#copy(this.#checked(this.c._web_add_image(image.width, image.height)), image.data);
      } else {
        bitmaps.set(this.#checked(this.c._web_add_bitmap(image.width, image.height)), image);
      }
    }
    for (const [name, values] of numbers) {
      this.setNumbers(name, values);
    }
  }

  /** Adds to a scene that is being shown. */
  addMeshes(meshes: readonly Mesh[]): void {
    meshes.forEach((mesh) => this.#addMesh(mesh));
    if (this.#isPrepared && !this.backend.isLost) {
      this.#checked(this.c._web_upload_late());
    }
  }

  setNumbers(name: string, values: readonly number[]): void {
    this.#name(name);
    this.#copy(this.#checked(this.c._web_add_numbers(values.length)), new Float32Array(values));
  }

  /** Puts the scene on the GPU, and gives up if `isStale` comes true in the wait for shaders. */
  async upload(isStale: () => boolean): Promise<void> {
    if (this.#prepare()) {
      this.#checked(this.c._web_upload());
      await this.backend.compiled(this.c, isStale);
    }
    if (!isStale()) {
      this.#checked(this.c._web_finish(), Error);
    }
  }

  #prepare(): boolean {
    if (!this.#isPrepared && !this.backend.isLost) {
      this.#checked(this.backend.prepare(this.c), Error);
      this.#isPrepared = true;
    }
    return this.#isPrepared;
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

  #checked(result: number, Failure: new (message: string) => Error = SceneError): number {
    if (!result) {
      const message = this.#text();
      throw new Failure(new TextDecoder().decode(message.slice(0, message.indexOf(0))));
    }
    return result;
  }

  #copy(address: Address, array: ArrayBufferView): void {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    new Uint8Array(this.#memory.buffer).set(bytes, address);
  }
}
