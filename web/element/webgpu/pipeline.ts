// Pipelines from the shaders that cmake/translate_shader.mjs writes. The tables follow the enums of
// src/render/gpu/gpu.h.

export const SAMPLES = 4;
export const CANVAS_DEPTH = 'depth24plus';
export const TEXTURE_FORMATS = [
  'rgba8unorm',
  'rgba8unorm-srgb',
  'rgba32float',
  'depth16unorm',
] as const;

const ATTRIBUTES: readonly (readonly [GPUVertexFormat, number, GPUVertexStepMode?] | undefined)[] = [
  undefined,
  ['float32', 4],
  ['float32x2', 8],
  ['float32x3', 12],
  ['float32x4', 16],
  ['unorm8x4', 4],
  ['sint16x4', 8, 'instance'],
];
const [ONTO_CANVAS, ONTO_DEPTH, ONTO_COLOR] = [0, 1, 2];
const CULL_MODES = ['none', 'back', 'front'] as const;
const COMPARISONS = ['less', 'less-equal', 'always'] as const;
const BLENDS: readonly (GPUBlendComponent | undefined)[] = [
  undefined,
  { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' },
  { srcFactor: 'one-minus-dst-alpha', dstFactor: 'one' },
];
/** Locations from here on are a fragment shader's inputs. */
const UNPAIRED = 100;

/** A quarry_gpu_pipeline_def. */
export interface PipelineDef {
  vertexShader: string;
  fragmentShader: string;
  attributes: number[];
  target: number;
  cull: number;
  depthTest: number;
  blend: number;
  keepsDepth: boolean;
  isStrip: boolean;
}

interface ShaderNames {
  bindings: string[];
  varyings: string[];
}

export interface PipelinePlan {
  descriptor: GPURenderPipelineDescriptor;
  /** For each group, what each binding is called. */
  groups: string[][];
  /** The attribute location of each vertex buffer. */
  locations: number[];
}

function namesOf(shader: string): ShaderNames {
  return JSON.parse(shader.slice('//'.length, shader.indexOf('\n'))) as ShaderNames;
}

/** OpenGL pairs varyings by name, and WebGPU by number. */
function pairVaryings(fragmentShader: string, inputs: string[], outputs: string[]): string {
  return fragmentShader.replace(/@location\((\d{3})\)/g, (_, location: string) => {
    return `@location(${outputs.indexOf(inputs[Number(location) - UNPAIRED] as string)})`;
  });
}

export function planPipeline(
  def: PipelineDef,
  canvasFormat: GPUTextureFormat,
  moduleOf: (code: string) => GPUShaderModule,
): PipelinePlan {
  const vertex = namesOf(def.vertexShader);
  const fragment = namesOf(def.fragmentShader);
  const locations: number[] = [];
  const buffers: GPUVertexBufferLayout[] = [];
  def.attributes.forEach((attribute, shaderLocation) => {
    const [format, arrayStride = 0, stepMode] = ATTRIBUTES[attribute] ?? [];
    if (format) {
      locations.push(shaderLocation);
      buffers.push({ arrayStride, stepMode, attributes: [{ format, shaderLocation, offset: 0 }] });
    }
  });

  const isCanvas = def.target === ONTO_CANVAS;
  const blend = BLENDS[def.blend];
  const color: GPUColorTargetState = {
    format: isCanvas ? canvasFormat : TEXTURE_FORMATS[0],
    blend: blend && { color: blend, alpha: blend },
  };
  const descriptor: GPURenderPipelineDescriptor = {
    layout: 'auto',
    vertex: { module: moduleOf(def.vertexShader), buffers },
    fragment: {
      module: moduleOf(pairVaryings(def.fragmentShader, fragment.varyings, vertex.varyings)),
      targets: def.target === ONTO_DEPTH ? [] : [color],
    },
    primitive: {
      topology: def.isStrip ? 'triangle-strip' : 'triangle-list',
      cullMode: CULL_MODES[def.cull],
      // Textures are drawn upside down, so that their rows lie as in OpenGL.
      frontFace: isCanvas ? 'ccw' : 'cw',
    },
    multisample: { count: isCanvas ? SAMPLES : 1 },
  };
  if (def.target !== ONTO_COLOR) {
    descriptor.depthStencil = {
      format: isCanvas ? CANVAS_DEPTH : TEXTURE_FORMATS[3],
      depthCompare: COMPARISONS[def.depthTest],
      depthWriteEnabled: !def.keepsDepth,
    };
  }
  return { descriptor, groups: [vertex.bindings, fragment.bindings], locations };
}
