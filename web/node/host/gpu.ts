// The calls of src/host/native/wasm/offscreen_context.c and of the WebGPU back end, on Dawn.
import { fileURLToPath } from 'node:url';
import { webgpuImports } from '../../element/webgpu/binding.js';
import { fail } from '../system/errors.js';
import type { Heap } from '../system/heap.js';
import type { Calls } from '../system/program.js';
import { connect, type Connection } from './dawn.js';
import type { Service } from './threads.js';

const FORMAT = 'rgba8unorm';
const PIXEL_BYTES = 4;
const ROW_ALIGNMENT = 256;
/** GPUTextureUsage, GPUBufferUsage and GPUMapMode, which Node has no globals for. */
const [COPY_SRC, RENDER_ATTACHMENT] = [0x01, 0x10];
const [MAP_READ, COPY_DST] = [0x01, 0x08];
const PROBE_MILLISECONDS = 60_000;
const ERROR_FILTERS = ['validation', 'out-of-memory', 'internal'] as const;

let probed: Promise<void> | undefined;

/**
 * Where it finds no usable driver, Dawn prints its own diagnostics, and a broken driver can end the
 * process. So another process tries first.
 */
async function probe(): Promise<void> {
  const { execFile } = await import('node:child_process');
  const script = fileURLToPath(new URL('./gpu-probe.js', import.meta.url));
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  const settings = { env, timeout: PROBE_MILLISECONDS, windowsHide: true };
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [script], settings, (error, cause) => {
      return error ? reject(new Error(cause || 'the graphics driver failed to start')) : resolve();
    });
  });
}

function watchErrors(device: GPUDevice): void {
  ERROR_FILTERS.forEach((filter) => device.pushErrorScope(filter));
}

/** Throws the first error since the last check. */
async function checkErrors(device: GPUDevice): Promise<void> {
  const errors = await Promise.all(ERROR_FILTERS.map(() => device.popErrorScope()));
  watchErrors(device);
  const error = errors.find(Boolean);
  if (error) {
    throw new Error(error.message.split('\n')[0]);
  }
}

async function readPixels(device: GPUDevice, texture: GPUTexture, into: () => Uint8Array) {
  const { width, height } = texture;
  const rowBytes = PIXEL_BYTES * width;
  const bytesPerRow = Math.ceil(rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage: MAP_READ | COPY_DST });
  try {
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
    device.queue.submit([encoder.finish()]);
    await checkErrors(device);
    await buffer.mapAsync(MAP_READ);
    const [rows, pixels] = [new Uint8Array(buffer.getMappedRange()), into()];
    for (let y = 0; y < height; y++) {
      pixels.set(rows.subarray(y * bytesPerRow, y * bytesPerRow + rowBytes), y * rowBytes);
    }
  } finally {
    buffer.destroy();
  }
}

export function gpuService(heap: Heap): Service {
  let connection: Connection | undefined;
  let target: GPUTexture;
  const host = {
    get device() {
      return (connection as Connection).device;
    },
    memory: heap.memory,
    format: FORMAT,
    canvasTexture: () => target,
  } as const;

  function explain(cause: number, size: number) {
    return (error: Error) => {
      heap.putText(cause, size, error.message);
      fail('EIO');
    };
  }

  async function open(width: number, height: number) {
    if (!connection) {
      await (probed ??= probe());
      connection = await connect();
      watchErrors(connection.device);
    }
    const usage = RENDER_ATTACHMENT | COPY_SRC;
    target = host.device.createTexture({ size: [width, height], format: FORMAT, usage });
  }

  const drawing = Object.entries(webgpuImports(host)).map(([name, call]) => [`webgpu_${name}`, call]);
  const calls: Calls = {
    ...Object.fromEntries(drawing),
    offscreen_open: (width, height, cause, size) => open(width, height).catch(explain(cause, size)),
    offscreen_read(pixels, cause, size) {
      const into = () => heap.bytes(pixels, PIXEL_BYTES * target.width * target.height);
      return readPixels(host.device, target, into).catch(explain(cause, size));
    },
    offscreen_close: () => target.destroy(),
  };
  const close = () => {
    connection?.device.destroy();
    connection = undefined;
  };
  return { calls, close };
}
