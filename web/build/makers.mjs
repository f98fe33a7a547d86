// Usage: makers.mjs FOLDER, after runtime.mjs FOLDER. Builds the whole command as WebAssembly, and
// fills FOLDER/makers with the command and the API as the npm package holds them.
import { build } from 'esbuild';
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { needLibraries } from './libraries.mjs';
import { optionTypes } from './option_types.mjs';
import { buildWasm, ROOT } from './tools.mjs';

const SOURCE = join(ROOT, 'web/node');
const BANNER = '/*! Quarry, MIT-licensed. The licences of its libraries are in licences/. */';
const folder = resolve(process.argv[2]);
const tree = join(folder, 'wasm-makers');
const outdir = join(folder, 'makers');

/** Emscripten leaves unknown functions for JavaScript to give, so the linker can't refuse them. */
function checkImports(module) {
  const isAnswered = /^(__syscall_|abort$|exit$|__assert_fail$|memory$)/;
  const missing = WebAssembly.Module.imports(module)
    .filter(({ module: space, name }) => space === 'env' && !isAnswered.test(name))
    .map(({ name }) => name);
  if (missing.length > 0) {
    console.error(`WebAssembly lacks ${missing.join(', ')}: see src/system/wasm, src/host/makers`);
    process.exit(1);
  }
}

async function readTables() {
  const outfile = join(tree, 'program.mjs');
  const stdin = { contents: "export * from './program'; export * from './heap';" };
  stdin.resolveDir = join(SOURCE, 'system');
  await build({ stdin, outfile, bundle: true, format: 'esm' });
  const { createMemory, Heap, instantiate, start } = await import(pathToFileURL(outfile));
  const module = await WebAssembly.compile(readFileSync(join(tree, 'makers.wasm')));
  checkImports(module);
  const memory = createMemory(false);
  const program = instantiate(module, memory, () => 0);
  start(program);
  return new Heap(memory).text(program.makers_describe());
}

/** `entries` maps the names of scripts to their sources. */
function bundle(platform, entries, tables) {
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^makers:tables$/ }, ({ path }) => ({ path, namespace: 'makers' }));
    bundler.onLoad({ filter: /./, namespace: 'makers' }, () => ({ contents: tables, loader: 'json' }));
  };
  return build({
    entryPoints: entries,
    absWorkingDir: SOURCE,
    outdir,
    platform,
    bundle: true,
    format: 'esm',
    target: ['es2022', 'node18'],
    external: ['webgpu'],
    logLevel: 'error',
    banner: { js: BANNER },
    plugins: [{ name: 'tables', setup }],
  });
}

const libraries = needLibraries();
buildWasm(ROOT, tree, {
  CMAKE_BUILD_TYPE: 'Release',
  QUARRY_MAKERS: libraries,
  QUARRY_SITE_FILES: join(folder, 'site_files.c'),
});
const tables = await readTables();

rmSync(outdir, { recursive: true, force: true });
mkdirSync(outdir);
for (const name of ['makers.wasm', 'makers-threads.wasm']) {
  cpSync(join(tree, name), join(outdir, name));
}
cpSync(join(libraries, 'licences'), join(outdir, 'licences'), { recursive: true });
writeFileSync(join(outdir, 'options.d.ts'), optionTypes(JSON.parse(tables)));
const forNode = { node: 'host/index.ts', quarry: 'host/command.ts', thread: 'host/thread.ts' };
await bundle('node', forNode, tables);
await bundle('browser', { browser: 'browser/index.ts', 'makers-worker': 'browser/worker.ts' }, tables);
chmodSync(join(outdir, 'quarry.js'), 0o755);
