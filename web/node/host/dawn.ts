// A WebGPU device from npm's package webgpu, which is Dawn.
import { codeOf } from '../system/errors.js';

/** Dawn's devices live only as long as the object that they came from. */
export interface Connection {
  gpu: GPU;
  device: GPUDevice;
}

/** Rejects with what this machine lacks. */
export async function connect(): Promise<Connection> {
  const { create } = await import('webgpu').catch((error: Error) => {
    throw new Error(
      codeOf(error) === 'ERR_MODULE_NOT_FOUND'
        ? "npm's optional package webgpu is not installed"
        : `npm's package webgpu does not load on this system (${error.message.split('\n')[0]})`,
    );
  });
  const gpu = create([]);
  const adapter = await gpu.requestAdapter();
  if (!adapter) {
    throw new Error('this machine has no GPU adapter (Metal, Direct3D 12 or Vulkan)');
  }
  const { maxTextureDimension2D, maxBufferSize } = adapter.limits;
  const requiredLimits = { maxTextureDimension2D, maxBufferSize };
  return { gpu, device: await adapter.requestDevice({ requiredLimits }) };
}
