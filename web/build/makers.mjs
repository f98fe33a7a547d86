// Usage: makers.mjs FOLDER [browser|node], after runtime.mjs FOLDER. Builds the whole command as
// WebAssembly, and fills FOLDER/makers as the npm package holds it. The part for Node adds to that
// for browsers.
import { build } from 'esbuild';
import { chmodSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { needLibraries } from './libraries.mjs';
import { optionTypes } from './option_types.mjs';
import { buildWasm, ROOT, run } from './tools.mjs';

const SOURCE = join(ROOT, 'web/node');
const BANNER = '/*! Quarry, MIT-licensed. The licences of its libraries are in licences/. */';
const folder = resolve(process.argv[2]);
const tree = join(folder, 'wasm-makers');
const outdir = join(folder, 'makers');

/** Emscripten leaves unknown functions for JavaScript to give, so the linker can't refuse them. */
function checkImports(module) {
  const isAnswered = /^(__syscall_|abort$|_abort_js$|exit$|__assert_fail$|memory$)/;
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
  const memory = createMemory(true);
  const program = instantiate(module, memory, () => 0);
  start(program);
  return new Heap(memory).text(program.makers_describe());
}

/** `entries` maps the names of scripts to their sources. */
function bundle(platform, entries) {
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
    alias: { 'makers:tables': join(tree, 'tables.json') },
  });
}

function link() {
  const libraries = needLibraries();
  const settings = {
    CMAKE_BUILD_TYPE: 'Release',
    QUARRY_MAKERS: libraries,
    QUARRY_SITE_FILES: join(folder, 'site_files.c'),
  };
  buildWasm(ROOT, tree, settings);
  cpSync(join(libraries, 'licences'), join(outdir, 'licences'), { recursive: true });
  // Emscripten's notice covers its C and C++ libraries.
  for (const name of ['emscripten', 'libcglm-dev', 'libstb-dev']) {
    cpSync(`/usr/share/doc/${name}/copyright`, join(outdir, 'licences', `${name}.txt`));
  }
  cpSync(join(tree, 'makers.wasm'), join(outdir, 'makers.wasm'));
}

async function buildForBrowsers() {
  link();
  const tables = await readTables();
  writeFileSync(join(tree, 'tables.json'), tables);
  writeFileSync(join(outdir, 'options.d.ts'), optionTypes(JSON.parse(tables)));
  await bundle('browser', { browser: 'browser/index.ts', 'makers-worker': 'browser/worker.ts' });
}

async function buildWindow() {
  run('cmake', '--build', join(folder, 'wasm'), '--target', 'window');
  cpSync(join(folder, 'wasm/programs/window/window.wasm'), join(outdir, 'window/window.wasm'));
  cpSync(join(SOURCE, 'window/index.html'), join(outdir, 'window/index.html'));
  await bundle('browser', { 'window/page': 'window/page.ts' });
}

async function buildForNode() {
  await buildWindow();
  await bundle('node', {
    node: 'host/index.ts',
    quarry: 'host/command.ts',
    thread: 'host/thread.ts',
    'gpu-probe': 'host/gpu_probe.ts',
  });
  chmodSync(join(outdir, 'quarry.js'), 0o755);
}

const part = process.argv[3];
if (part !== 'node') {
  await buildForBrowsers();
}
if (part !== 'browser') {
  await buildForNode();
}
