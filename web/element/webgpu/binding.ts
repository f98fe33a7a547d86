// What src/render/gpu/webgpu/webgpu.c imports. It uses no DOM, so it runs under Node as well.
import { CANVAS_DEPTH, planPipeline, SAMPLES, type PipelinePlan } from './pipeline';
import { levelOf, makeTexture, mipmapper, RENDER_ATTACHMENT, type Texture } from './textures';

type Address = number;

/** GPUBufferUsage, which Node has no global for. */
const [COPY_DST, INDEX, VERTEX, UNIFORM] = [0x08, 0x10, 0x20, 0x40];
const STD140_ALIGNMENT = 16;
const MOST_ATTRIBUTES = 8;
/** A texture's id that the program never gets. */
const BLANK = -1;
const BLOCKS = ['Frame', 'Draw'];

/** Read at each call, so a host may swap the device once the program has freed its GPU layer. */
export interface WebGpuHost {
  readonly device: GPUDevice;
  readonly memory: WebAssembly.Memory;
  /** Of the texture that `canvasTexture` gives. */
  readonly format: GPUTextureFormat;
  /** What a frame is resolved into: one sample a pixel, of that size, with RENDER_ATTACHMENT. */
  canvasTexture(width: number, height: number): GPUTexture;
  /** Pictures that the host holds, by the address that stands for their pixels. */
  readonly bitmaps?: ReadonlyMap<Address, ImageBitmap>;
  /** With this, pipelines compile in the background, and nothing may be drawn until they have. */
  onCompiling?(done: Promise<unknown>): void;
}

interface Pipeline extends PipelinePlan {
  samplers: string[];
  compiled?: GPURenderPipeline;
}

/** `key` tells resources apart, so that bind groups can be kept. */
interface Bound {
  key: string;
  resource: GPUBindingResource;
}

export function webgpuImports(host: WebGpuHost): WebAssembly.ModuleImports {
  const pipelines: Pipeline[] = [];
  const modules = new Map<string, GPUShaderModule>();
  const buffers = new Map<number, GPUBuffer>();
  const textures = new Map<number, Texture>();
  const bindGroups = new Map<string, GPUBindGroup>();
  /** Uniform buffers and the canvas's attachments, by what they are for. */
  const scratch = new Map<string, GPUBuffer | GPUTexture>();
  let makeMipmaps: ((texture: GPUTexture) => void) | undefined;
  let lastId = 0;

  // The pass under way.
  let encoder: GPUCommandEncoder;
  let pass: GPURenderPassEncoder;
  let target: GPUTexture | undefined;
  let slots: number[] = [];
  let blockCount = 0;
  const blocks = new Map<string, Bound>();

  /** Copies, because WebGPU and TextDecoder may refuse memory that threads share. */
  const bytesAt = (address: Address, size: number) => {
    return new Uint8Array(host.memory.buffer, address >>> 0, size).slice();
  };
  const wordsAt = (address: Address, count: number) => {
    return [...new Uint32Array(host.memory.buffer, address >>> 0, count)];
  };

  function textAt(address: Address): string {
    const length = new Uint8Array(host.memory.buffer, address >>> 0).indexOf(0);
    return new TextDecoder().decode(bytesAt(address, length));
  }

  function textsAt(address: Address): string[] {
    const [first] = address ? wordsAt(address, 1) : [];
    return first ? [textAt(first), ...textsAt(address + 4)] : [];
  }

  function cached<Value>(cache: Map<string, unknown>, key: string, make: () => Value): Value {
    if (!cache.has(key)) {
      cache.set(key, make());
    }
    return cache.get(key) as Value;
  }

  function destroyAll(resources: Map<unknown, { destroy(): void }>): void {
    resources.forEach((resource) => resource.destroy());
    resources.clear();
  }

  function freeTexture(id: number): void {
    textures.get(id)?.texture.destroy();
    textures.delete(id);
    bindGroups.clear();
  }

  function releaseData(): void {
    [...textures.keys()].forEach(freeTexture);
    destroyAll(buffers);
    destroyAll(scratch);
    bindGroups.clear();
  }

  function updateBuffer(id: number, data: Address, size: number): void {
    host.device.queue.writeBuffer(buffers.get(id) as GPUBuffer, 0, bytesAt(data, size));
  }

  function updateTexture(id: number, pixels: Address): void {
    const { texture } = textures.get(id) as Texture;
    const { width, height, format } = texture;
    const bytesPerRow = width * (format === 'rgba32float' ? 16 : 4);
    const bytes = bytesAt(pixels, bytesPerRow * height);
    host.device.queue.writeTexture({ texture }, bytes, { bytesPerRow }, [width, height]);
  }

  /** Writes come before the whole pass, so each block that it sets has a buffer to itself. */
  function setBlock(name: string, data: BufferSource): void {
    const size = Math.ceil(data.byteLength / STD140_ALIGNMENT) * STD140_ALIGNMENT;
    const key = `${blockCount++}:${size}`;
    const buffer = cached(scratch, key, () => {
      return host.device.createBuffer({ size, usage: UNIFORM | COPY_DST });
    });
    host.device.queue.writeBuffer(buffer, 0, data);
    blocks.set(name, { key, resource: { buffer } });
  }

  function attachment(format: GPUTextureFormat, width: number, height: number): GPUTextureView {
    const old = scratch.get(format) as GPUTexture | undefined;
    if (old && (old.width !== width || old.height !== height)) {
      old.destroy();
      scratch.delete(format);
    }
    const settings = { size: [width, height], format, sampleCount: SAMPLES };
    return cached(scratch, format, () => {
      return host.device.createTexture({ ...settings, usage: RENDER_ATTACHMENT });
    }).createView();
  }

  function describePass(width: number, height: number): GPURenderPassDescriptor {
    const storeOp = target ? 'store' : 'discard';
    const depth = (view: GPUTextureView): GPURenderPassDepthStencilAttachment => {
      return { view, depthClearValue: 1, depthLoadOp: 'clear', depthStoreOp: storeOp };
    };
    if (target) {
      const view = levelOf(target, 0);
      return target.format.startsWith('depth')
        ? { colorAttachments: [], depthStencilAttachment: depth(view) }
        : { colorAttachments: [{ view, loadOp: 'clear', storeOp }] };
    }
    const view = attachment(host.format, width, height);
    const resolveTarget = host.canvasTexture(width, height).createView();
    return {
      colorAttachments: [{ view, resolveTarget, loadOp: 'clear', storeOp }],
      depthStencilAttachment: depth(attachment(CANVAS_DEPTH, width, height)),
    };
  }

  /** Fills an empty slot, as OpenGL does by itself. */
  function blank(): Texture {
    const texture = textures.get(BLANK) ?? makeTexture(host.device, [1, 1], 0, false);
    textures.set(BLANK, texture);
    return texture;
  }

  function boundTo(name: string, { samplers }: Pipeline): Bound {
    const [sampler = '', part] = name.split('.');
    const id = slots[samplers.indexOf(sampler)] ?? 0;
    const texture = textures.get(id) ?? blank();
    const resource = part ? texture.sampler : texture.view;
    return blocks.get(name) ?? { key: `${id}`, resource };
  }

  function setBindGroups(id: number, pipeline: Pipeline, compiled: GPURenderPipeline): void {
    pipeline.groups.forEach((names, group) => {
      const entries = names.flatMap((name, binding) => {
        return name ? [{ binding, ...boundTo(name, pipeline) }] : [];
      });
      if (entries.length > 0) {
        const key = [id, group, ...entries.map((entry) => entry.key)].join();
        const layout = () => compiled.getBindGroupLayout(group);
        const make = () => host.device.createBindGroup({ layout: layout(), entries });
        pass.setBindGroup(group, cached(bindGroups, key, make));
      }
    });
  }

  /** Stands in for a missing attribute, of any format, beside these. */
  function zerosBeside(ids: number[]): GPUBuffer {
    const size = 2 * Math.max(...ids.map((id) => buffers.get(id)?.size ?? 0));
    return cached(scratch, `${size}`, () => host.device.createBuffer({ size, usage: VERTEX }));
  }

  return {
    releaseData,
    freeTexture,
    updateBuffer,
    updateTexture,
    largestTexture: () => host.device.limits.maxTextureDimension2D,

    releaseAll(): void {
      releaseData();
      pipelines.length = 0;
      modules.clear();
      makeMipmaps = undefined;
    },

    makePipeline(...words: number[]): number {
      const [vertex = 0, fragment = 0, samplers = 0, attributes = 0, ...state] = words;
      const [onto = 0, cull = 0, depthTest = 0, blend = 0, keepsDepth, isStrip] = state;
      const { device } = host;
      const def = {
        vertexShader: textAt(vertex),
        fragmentShader: textAt(fragment),
        attributes: wordsAt(attributes, MOST_ATTRIBUTES),
        target: onto,
        cull,
        depthTest,
        blend,
        keepsDepth: Boolean(keepsDepth),
        isStrip: Boolean(isStrip),
      };
      const plan = planPipeline(def, host.format, (code) => {
        return cached(modules, code, () => device.createShaderModule({ code }));
      });
      const pipeline: Pipeline = { ...plan, samplers: textsAt(samplers) };
      if (host.onCompiling) {
        const compiling = device.createRenderPipelineAsync(plan.descriptor);
        host.onCompiling(compiling.then((compiled) => (pipeline.compiled = compiled)));
      } else {
        pipeline.compiled = device.createRenderPipeline(plan.descriptor);
      }
      return pipelines.push(pipeline);
    },

    makeBuffer(isIndices: number, data: Address, size: number): number {
      const usage = (isIndices ? INDEX : VERTEX) | COPY_DST;
      buffers.set(++lastId, host.device.createBuffer({ size, usage }));
      if (data) {
        updateBuffer(lastId, data, size);
      }
      return lastId;
    },

    makeTexture(width: number, height: number, format: number, wrap: number, pixels: Address) {
      const { device, bitmaps } = host;
      const size: [number, number] = [width, height];
      const made = makeTexture(device, size, format, Boolean(wrap));
      const { texture } = made;
      textures.set(++lastId, made);
      const source = bitmaps?.get(pixels);
      if (source) {
        device.queue.copyExternalImageToTexture({ source }, { texture }, size);
      } else if (pixels) {
        updateTexture(lastId, pixels);
      }
      if (pixels) {
        (makeMipmaps ??= mipmapper(device))(texture);
      }
      return lastId;
    },

    beginPass(targetId: number, width: number, height: number): void {
      target = textures.get(targetId)?.texture;
      encoder = host.device.createCommandEncoder();
      pass = encoder.beginRenderPass(describePass(width, height));
      blockCount = 0;
      setBlock('Pass', new Float32Array([target ? -1 : 1, height]));
    },

    endPass(): void {
      pass.end();
      host.device.queue.submit([encoder.finish()]);
      if (target && target.mipLevelCount > 1) {
        (makeMipmaps ??= mipmapper(host.device))(target);
      }
    },

    setUniforms(block: number, data: Address, size: number): void {
      setBlock(BLOCKS[block] as string, bytesAt(data, size));
    },

    setTextures(address: Address, count: number): void {
      slots = wordsAt(address, count);
    },

    draw(id: number, attributes: Address, indices: number, ...range: [number, number, number]) {
      const [first, count, instances] = range;
      const pipeline = pipelines[id - 1] as Required<Pipeline>;
      pass.setPipeline(pipeline.compiled);
      setBindGroups(id, pipeline, pipeline.compiled);
      const ids = wordsAt(attributes, MOST_ATTRIBUTES);
      pipeline.locations.forEach((location, slot) => {
        pass.setVertexBuffer(slot, buffers.get(ids[location] ?? 0) ?? zerosBeside(ids));
      });
      if (indices) {
        pass.setIndexBuffer(buffers.get(indices) as GPUBuffer, 'uint32');
        pass.drawIndexed(count, instances, first);
      } else {
        pass.draw(count, instances, first);
      }
    },
  };
}
