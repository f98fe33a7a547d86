// Usage: runtime.mjs FOLDER. Builds all that browsers run; bundle.mjs lists what FOLDER then holds.
import { join, resolve } from 'node:path';
import { buildWasm, needNodeModules, ROOT } from './tools.mjs';

const folder = resolve(process.argv[2]);
needNodeModules();
for (const [tree, QUARRY_WEBGPU] of Object.entries({ wasm: 'OFF', 'wasm-webgpu': 'ON' })) {
  buildWasm(ROOT, join(folder, tree), { CMAKE_BUILD_TYPE: 'MinSizeRel', QUARRY_WEBGPU });
}

// The bundler may only now have been installed.
const { bundleAll } = await import('./bundle.mjs');
await bundleAll(folder);
