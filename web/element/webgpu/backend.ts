// WebGPU on a canvas. This is a script of its own, which only a page that draws with it fetches.
import type { Backend, BackendEvents, ViewerModule } from '../types';
import { webgpuImports, type WebGpuHost } from './binding';

/** A browser whose GPU process has crashed may have no adapter for a moment. */
const RESTORE_TRIES = 5;
const RESTORE_WAIT_MS = 500;

export class WebGpuBackend implements Backend, WebGpuHost {
  readonly name = 'webgpu';
  readonly bitmaps = new Map<number, ImageBitmap>();
  readonly format = navigator.gpu.getPreferredCanvasFormat();
  events: BackendEvents | undefined;
  isLost = false;
  device!: GPUDevice;
  memory!: WebAssembly.Memory;

  readonly #context: GPUCanvasContext;
  readonly #signal: AbortSignal;
  #compiling: Promise<unknown>[] = [];
  #isWatchingErrors = false;

  private constructor(
    readonly canvas: HTMLCanvasElement,
    signal: AbortSignal,
  ) {
    this.#context = canvas.getContext('webgpu') as GPUCanvasContext;
    this.#signal = signal;
    signal.addEventListener('abort', () => this.device?.destroy());
  }

  static async open(canvas: HTMLCanvasElement, adapter: GPUAdapter, signal: AbortSignal) {
    const backend = new WebGpuBackend(canvas, signal);
    await backend.#connect(adapter);
    return backend;
  }

  get largestTexture(): number {
    return this.device.limits.maxTextureDimension2D;
  }

  imports(): WebAssembly.Imports {
    return { webgpu: webgpuImports(this) };
  }

  prepare(c: ViewerModule): number {
    this.#compiling = [];
    return c._web_prepare();
  }

  onCompiling(done: Promise<unknown>): void {
    this.#compiling.push(done);
    // A failure is reported once the scene has come.
    done.catch(() => undefined);
  }

  async compiled(): Promise<void> {
    await Promise.all(this.#compiling);
  }

  async confirm(): Promise<void> {
    if (this.#isWatchingErrors) {
      this.#isWatchingErrors = false;
      const errors = await Promise.all([this.device.popErrorScope(), this.device.popErrorScope()]);
      const error = errors.find(Boolean);
      if (error) {
        throw new Error(error.message);
      }
    }
  }

  canvasTexture(): GPUTexture {
    return this.#context.getCurrentTexture();
  }

  async #connect(adapter: GPUAdapter): Promise<void> {
    const device = (this.device = await adapter.requestDevice());
    if (this.#signal.aborted) {
      device.destroy();
      return;
    }
    this.#context.configure({ device, format: this.format, alphaMode: 'premultiplied' });
    device.pushErrorScope('validation');
    device.pushErrorScope('out-of-memory');
    this.#isWatchingErrors = true;
    this.isLost = false;
    device.lost.then(() => this.#restore()).catch((error) => this.events?.onFailure(error));
  }

  async #restore(): Promise<void> {
    this.isLost = true;
    if (this.#signal.aborted) {
      return;
    }
    this.events?.onLost();
    for (let turn = 0; turn < RESTORE_TRIES; turn++) {
      await new Promise((resume) => setTimeout(resume, turn * RESTORE_WAIT_MS));
      const adapter = await navigator.gpu.requestAdapter();
      if (adapter) {
        await this.#connect(adapter);
        return this.events?.onRestored();
      }
    }
    throw new Error('the WebGPU device was lost, and the browser gave no other');
  }
}
