// WebGL 2 on a canvas, through Emscripten's glue.
import type { Backend, BackendEvents, Kind, ViewerModule } from './types';
import { startWasm, type Program } from './wasm';

const COMPILE_POLL_MS = 4;

interface GlModule extends ViewerModule {
  GL: {
    registerContext(gl: WebGL2RenderingContext, settings: object): number;
    makeContextCurrent(handle: number): void;
  };
}

export class WebGlBackend implements Backend {
  readonly name = 'webgl';
  readonly bitmaps = new Map<number, ImageBitmap>();
  events: BackendEvents | undefined;
  readonly #gl: WebGL2RenderingContext;

  constructor(
    readonly canvas: HTMLCanvasElement,
    gl: WebGL2RenderingContext,
    signal: AbortSignal,
  ) {
    this.#gl = gl;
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
    return this.#gl.isContextLost();
  }

  get largestTexture(): number {
    return (this.#gl.getParameter(this.#gl.MAX_TEXTURE_SIZE) as number | null) ?? Infinity;
  }

  async start(kind: Kind, code: WebAssembly.Module): Promise<Program<ViewerModule>> {
    const program = await startWasm<ViewerModule>(kind.glue, code);
    Object.assign(program.module, { bitmaps: this.bitmaps });
    return program;
  }

  prepare(c: ViewerModule): number {
    const { GL } = c as GlModule;
    GL.makeContextCurrent(GL.registerContext(this.#gl, { majorVersion: 2 }));
    // Enabled first, since it lets the driver use threads.
    this.#canPoll();
    const result = c._web_prepare();
    this.#gl.flush();
    return result;
  }

  async compiled(c: ViewerModule, isStale: () => boolean): Promise<void> {
    while (!isStale() && this.#canPoll() && !c._web_is_compiled()) {
      await new Promise((resume) => setTimeout(resume, COMPILE_POLL_MS));
    }
  }

  #canPoll(): unknown {
    return this.#gl.getExtension('KHR_parallel_shader_compile');
  }
}
