// Textures, with the mipmaps that WebGPU leaves to its users.
import { TEXTURE_FORMATS } from './pipeline';

/** GPUTextureUsage, which Node has no global for. */
const [COPY_DST, TEXTURE_BINDING] = [0x02, 0x04];
export const RENDER_ATTACHMENT = 0x10;

const HALVING_SHADER = `
@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
struct Corner { @builtin(position) place: vec4f, @location(0) uv: vec2f }
@vertex fn corner(@builtin(vertex_index) i: u32) -> Corner {
  let uv = 2 * vec2f(vec2(i & 1, i >> 1));
  return Corner(vec4(2 * uv.x - 1, 1 - 2 * uv.y, 0, 1), uv);
}
@fragment fn halve(corner: Corner) -> @location(0) vec4f {
  return textureSample(larger, linear, corner.uv);
}`;

export interface Texture {
  texture: GPUTexture;
  view: GPUTextureView;
  sampler: GPUSampler;
}

export function levelOf(texture: GPUTexture, baseMipLevel: number): GPUTextureView {
  return texture.createView({ baseMipLevel, mipLevelCount: 1 });
}

/** `format` is a quarry_gpu_format. */
export function makeTexture(
  device: GPUDevice,
  [width, height]: [number, number],
  formatIndex: number,
  repeats: boolean,
): Texture {
  const format = TEXTURE_FORMATS[formatIndex] as GPUTextureFormat;
  const isDepth = format.startsWith('depth');
  const texture = device.createTexture({
    size: [width, height],
    format,
    mipLevelCount: format.startsWith('rgba8') ? 32 - Math.clz32(Math.max(width, height)) : 1,
    usage: COPY_DST | TEXTURE_BINDING | RENDER_ATTACHMENT,
  });
  const addressMode = repeats ? 'repeat' : 'clamp-to-edge';
  const sampler = device.createSampler({
    addressModeU: addressMode,
    addressModeV: addressMode,
    magFilter: 'linear',
    minFilter: 'linear',
    mipmapFilter: 'linear',
    compare: isDepth ? 'less-equal' : undefined,
  });
  return { texture, view: texture.createView(), sampler };
}

/** Returns a function that fills a texture's smaller levels from its first. */
export function mipmapper(device: GPUDevice): (texture: GPUTexture) => void {
  const module = device.createShaderModule({ code: HALVING_SHADER });
  const sampler = device.createSampler({ minFilter: 'linear', magFilter: 'linear' });
  const pipelines: Partial<Record<GPUTextureFormat, GPURenderPipeline>> = {};
  return (texture) => {
    const { format, mipLevelCount } = texture;
    const encoder = device.createCommandEncoder();
    for (let level = 1; level < mipLevelCount; level++) {
      const pipeline = (pipelines[format] ??= device.createRenderPipeline({
        layout: 'auto',
        vertex: { module },
        fragment: { module, targets: [{ format }] },
      }));
      const entries = [levelOf(texture, level - 1), sampler].map((resource, binding) => {
        return { resource, binding };
      });
      const layout = pipeline.getBindGroupLayout(0);
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view: levelOf(texture, level), loadOp: 'clear', storeOp: 'store' }],
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
      pass.draw(3);
      pass.end();
    }
    device.queue.submit([encoder.finish()]);
  };
}
