// Usage: runtime.mjs FOLDER. Builds all that browsers run; bundle.mjs lists what FOLDER then holds.
import { join, resolve } from 'node:path';
import { buildWasm, needNodeModules, ROOT } from './tools.mjs';

const folder = resolve(process.argv[2]);
needNodeModules();
buildWasm(ROOT, join(folder, 'wasm'), { CMAKE_BUILD_TYPE: 'MinSizeRel' });

// The bundler may only now have been installed.
const { bundleAll } = await import('./bundle.mjs');
await bundleAll(folder);
