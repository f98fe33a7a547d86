// WebGL 2 on a canvas.
import type { Backend, BackendEvents, ViewerModule } from '../types';
import { webglImports, type WebGlHost } from './binding';

const COMPILE_POLL_MS = 4;

export class WebGlBackend implements Backend, WebGlHost {
  readonly name = 'webgl';
  readonly bitmaps = new Map<number, ImageBitmap>();
  events: BackendEvents | undefined;
  memory!: WebAssembly.Memory;

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly gl: WebGL2RenderingContext,
    signal: AbortSignal,
  ) {
    // Browsers allow few contexts, and would keep this one until the next garbage collection.
    signal.addEventListener('abort', () => gl.getExtension('WEBGL_lose_context')?.loseContext());
    const onLost = (event: Event) => {
      // Without this the browser never restores the context.
      event.preventDefault();
      this.events?.onLost();
    };
    canvas.addEventListener('webglcontextlost', onLost, { signal });
    canvas.addEventListener('webglcontextrestored', () => this.events?.onRestored(), { signal });
  }

  get isLost(): boolean {
    return this.gl.isContextLost();
  }

  get largestTexture(): number {
    return (this.gl.getParameter(this.gl.MAX_TEXTURE_SIZE) as number | null) ?? Infinity;
  }

  imports(): WebAssembly.Imports {
    return { env: webglImports(this) };
  }

  prepare(c: ViewerModule): number {
    // Enabled first, since it lets the driver use threads.
    this.#canPoll();
    const result = c._web_prepare();
    this.gl.flush();
    return result;
  }

  async compiled(c: ViewerModule, isStale: () => boolean): Promise<void> {
    while (!isStale() && this.#canPoll() && !c._web_is_compiled()) {
      await new Promise((resume) => setTimeout(resume, COMPILE_POLL_MS));
    }
  }

  warmUp(c: ViewerModule): void {
    c._web_warm_up();
    this.gl.flush();
  }

  #canPoll(): unknown {
    return this.gl.getExtension('KHR_parallel_shader_compile');
  }
}
