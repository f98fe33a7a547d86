// The OpenGL ES functions that src/render/gpu/gles/gles.c imports, as far as it uses them.
// Emscripten's own binding is five times the size.

type Address = number;
type Call = (...args: never[]) => unknown;

/** These take numbers alone, and are the same in WebGL. */
const PLAIN_CALLS = `ActiveTexture BlendFunc Clear CullFace DepthFunc DepthMask Disable
  DisableVertexAttribArray DrawArraysInstanced DrawElementsInstanced Enable EnableVertexAttribArray
  GenerateMipmap TexParameteri VertexAttribDivisor VertexAttribIPointer VertexAttribPointer
  Viewport`;
/** The same, but for the arguments at these places, which name objects. */
const OBJECT_CALLS: Record<string, number[]> = {
  AttachShader: [0, 1],
  BindBuffer: [1],
  BindBufferBase: [2],
  BindFramebuffer: [1],
  BindTexture: [1],
  BindVertexArray: [0],
  CompileShader: [0],
  DeleteProgram: [0],
  DeleteShader: [0],
  FramebufferTexture2D: [3],
  LinkProgram: [0],
  Uniform1i: [0],
  UniformBlockBinding: [0],
  UseProgram: [0],
};
const OBJECT_TYPES = ['Buffer', 'Framebuffer', 'Texture', 'VertexArray'];

export interface WebGlHost {
  readonly gl: WebGL2RenderingContext;
  readonly memory: WebAssembly.Memory;
  /** Pictures that the host holds, by the address that stands for their pixels. */
  readonly bitmaps: ReadonlyMap<Address, ImageBitmap>;
}

export function webglImports(host: WebGlHost): WebAssembly.ModuleImports {
  const { gl } = host;
  const objects = new Map<number, unknown>();
  let lastId = 0;

  const keep = (object: unknown) => (objects.set(++lastId, object), lastId);
  const objectOf = (id: number) => (objects.get(id) ?? null) as WebGLProgram;
  // Views of no more than is needed: some browsers copy all that they are given.
  const bytesAt = (at: Address, size?: number) => new Uint8Array(host.memory.buffer, at, size);
  const wordsAt = (at: Address, count = 1) => new Int32Array(host.memory.buffer, at, count);
  const textAt = (at: Address) => new TextDecoder().decode(bytesAt(at, bytesAt(at).indexOf(0)));

  /** A lost context gives no objects, and some calls would throw at that. */
  function call(name: string, ...args: unknown[]): unknown {
    const method = name.charAt(0).toLowerCase() + name.slice(1);
    return gl.isContextLost() ? null : Reflect.apply(Reflect.get(gl, method) as Call, gl, args);
  }

  function putText(text: string | null, at: Address, room: number): void {
    new TextEncoder().encodeInto(text ?? '', bytesAt(at, room).fill(0).subarray(0, -1));
  }

  function pixelsAt(at: Address, width: number, height: number, type: number) {
    const Pixels = type === gl.FLOAT ? Float32Array : Uint8Array;
    return at ? new Pixels(host.memory.buffer, at, 4 * width * height) : null;
  }

  const imports: Record<string, Call> = {
    glCreateProgram: () => keep(gl.createProgram()),
    glCreateShader: (type: number) => keep(gl.createShader(type)),
    glShaderSource(shader: number, count: number, parts: Address) {
      call('ShaderSource', objectOf(shader), [...wordsAt(parts, count)].map(textAt).join(''));
    },
    glGetProgramiv(program: number, name: number, result: Address) {
      wordsAt(result)[0] = Number(call('GetProgramParameter', objectOf(program), name));
    },
    glGetUniformBlockIndex: (program: number, name: Address) => {
      return call('GetUniformBlockIndex', objectOf(program), textAt(name));
    },
    glGetUniformLocation: (program: number, name: Address) => {
      return keep(call('GetUniformLocation', objectOf(program), textAt(name)));
    },
    // Asked for a limit, or for the canvas's framebuffer, which is null.
    glGetIntegerv(name: number, result: Address) {
      wordsAt(result)[0] = Number(gl.getParameter(name));
    },
    glBufferData(target: number, size: number, data: Address, usage: number) {
      call('BufferData', target, data ? bytesAt(data, size) : size, usage);
    },
    glBufferSubData(target: number, offset: number, size: number, data: Address) {
      gl.bufferSubData(target, offset, bytesAt(data, size));
    },
    glTexImage2D(...args: number[]) {
      const [, , , width = 0, height = 0, , , type = 0, at = 0] = args;
      const pixels = host.bitmaps.get(at) ?? pixelsAt(at, width, height, type);
      call('TexImage2D', ...args.slice(0, -1), pixels);
    },
    glTexSubImage2D(...args: number[]) {
      const [, , , , width = 0, height = 0, , type = 0, at = 0] = args;
      call('TexSubImage2D', ...args.slice(0, -1), pixelsAt(at, width, height, type));
    },
  };
  for (const name of PLAIN_CALLS.split(/\s+/)) {
    imports[`gl${name}`] = (...args) => call(name, ...args);
  }
  for (const [name, places] of Object.entries(OBJECT_CALLS)) {
    imports[`gl${name}`] = (...args: number[]) => {
      return call(name, ...args.map((value, at) => (places.includes(at) ? objectOf(value) : value)));
    };
  }
  for (const type of ['Program', 'Shader']) {
    imports[`glGet${type}InfoLog`] = (id: number, room: number, _: Address, at: Address) => {
      putText(id ? (call(`Get${type}InfoLog`, objectOf(id)) as string | null) : '', at, room);
    };
  }
  for (const type of OBJECT_TYPES) {
    imports[`glGen${type}s`] = (count: number, at: Address) => {
      wordsAt(at, count).forEach((_, i, ids) => (ids[i] = keep(call(`Create${type}`))));
    };
    imports[`glDelete${type}s`] = (count: number, at: Address) => {
      for (const id of wordsAt(at, count)) {
        call(`Delete${type}`, objectOf(id));
        objects.delete(id);
      }
    };
  }
  return imports;
}
