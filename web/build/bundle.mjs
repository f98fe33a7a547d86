// From web/ and the programs in FOLDER/wasm*/programs, makes:
//   FOLDER/sites/KIND/   what a site of that kind holds, besides its scene and poster
//   FOLDER/site_files.c  the same files, for the library
//   FOLDER/package/      the scripts of the npm package
//
// A kind of scene has element/KIND/kind.ts, and in page/KIND/ site.ts (its quarry.js) and, if it
// needs them, worker.ts (its quarry-worker.js), page.css and controls.html.
import { build, transform } from 'esbuild';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const WEB = fileURLToPath(new URL('..', import.meta.url));
const LICENCES = '/*! Quarry, with parts of meshoptimizer and Emscripten. All are MIT-licensed. */';
const ELEMENT = join(WEB, 'element');
const PAGE = join(WEB, 'page');
const WEBGPU_SCRIPT = { 'quarry-webgpu': join(ELEMENT, 'webgpu/backend.ts') };
/** By the build tree that makes it. */
const VIEWERS = { wasm: 'quarry.wasm', 'wasm-webgpu': 'quarry-webgpu.wasm' };
const SCRIPT_SETTINGS = { bundle: true, minify: true, target: 'es2022', logLevel: 'error' };
/** The kinds whose generated page asks for WebGPU first. */
const WEBGPU_FIRST = ['meadow'];
const kinds = readdirSync(ELEMENT).filter((name) => existsSync(join(ELEMENT, name, 'kind.ts')));

function readText(path) {
  return existsSync(path) ? readFileSync(path, 'utf8') : '';
}

async function minifyCss(text) {
  return (await transform(text, { loader: 'css', minify: true })).code.trim();
}

/** The WebGPU back end is a script of its own, beside the one that imports it. */
const webgpuApart = {
  name: 'webgpu',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/webgpu\/backend\.js$/ }, () => {
      return { path: './quarry-webgpu.js', external: true };
    });
  },
};

const cssAsText = {
  name: 'css',
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      return { contents: await minifyCss(readText(path)), loader: 'text' };
    });
  },
};

/** `entryPoints` maps the names of scripts to their sources. */
async function bundle(folder, place, entryPoints, settings = {}) {
  const outdir = join(folder, place);
  mkdirSync(outdir, { recursive: true });
  await build({
    entryPoints,
    outdir,
    ...SCRIPT_SETTINGS,
    format: 'esm',
    banner: { js: LICENCES },
    plugins: [webgpuApart, cssAsText],
    ...settings,
  });
}

async function earlyScript() {
  const settings = { ...SCRIPT_SETTINGS, format: 'iife', write: false };
  const { outputFiles } = await build({ entryPoints: [join(PAGE, 'early.ts')], ...settings });
  return outputFiles[0].text.trim();
}

async function pageTemplate(kind) {
  const styles = ['.', kind].map((name) => readText(join(PAGE, name, 'page.css')));
  const style = await minifyCss(styles.join(''));
  const early = await earlyScript();
  return readText(join(PAGE, 'page.html'))
    .replace('{{kind}}', kind)
    .replace('{{renderer}}', WEBGPU_FIRST.includes(kind) ? 'webgpu' : 'webgl')
    .replace('{{early}}', () => early)
    .replace('{{style}}', () => style)
    .replace('{{controls}}', () => readText(join(PAGE, kind, 'controls.html')));
}

async function bundleKind(folder, kind) {
  const worker = join(PAGE, kind, 'worker.ts');
  const workers = existsSync(worker) ? { 'quarry-worker': worker } : {};
  const scripts = { quarry: join(PAGE, kind, 'site.ts'), ...WEBGPU_SCRIPT, ...workers };
  await bundle(folder, `sites/${kind}`, scripts);
  writeFileSync(join(folder, 'sites', kind, 'index.html'), await pageTemplate(kind));
  await bundle(folder, `package/${kind}`, { kind: join(ELEMENT, kind, 'kind.ts') });

  const place = (tree, program, name, destination) => {
    const path = join(folder, destination, kind, name);
    copyFileSync(join(folder, tree, 'programs', program, name), path);
    return path;
  };
  for (const [tree, name] of Object.entries(VIEWERS)) {
    place(tree, kind, name, 'sites');
    const path = place(tree, kind, name, 'package');
    writeFileSync(`${path}.js`, `export default '${readFileSync(path, 'base64')}';\n`);
  }
  if (existsSync(worker)) {
    place('wasm', 'carve', 'quarry-worker.wasm', 'sites');
  }
}

/** The package's scripts import one another as they lie in it, so a page fetches one kind. */
async function bundlePackage(folder) {
  const entries = { index: join(WEB, 'index.ts'), react: join(WEB, 'react.ts'), ...WEBGPU_SCRIPT };
  const setup = (bundler) => {
    bundler.onResolve({ filter: /(\/kind|\.wasm)\.js$/ }, ({ path }) => {
      return { path: path.replace('./element/', './'), external: true };
    });
  };
  const plugins = [{ name: 'kinds', setup }, webgpuApart, cssAsText];
  await bundle(folder, 'package', entries, { external: ['react', './index.js'], plugins });
}

/** quarry-scene/three and quarry-scene/fiber, which hold nobody else's code. */
export async function bundleThree(folder) {
  const entries = { index: join(WEB, 'three/index.ts'), fiber: join(WEB, 'three/fiber.ts') };
  const external = ['three', 'react', '@react-three/fiber', './index.js'];
  await bundle(folder, 'package/three', entries, { external, banner: {} });
}

function siteFilesSource(folder) {
  const files = kinds.flatMap((kind) => {
    const site = join(folder, 'sites', kind);
    const names = readdirSync(site).sort();
    return names.map((name) => ({ kind, name, bytes: readFileSync(join(site, name)) }));
  });
  const arrays = files.map(
    ({ bytes }, i) => `static const uint8_t file_${i}[] = {${bytes.join()}};`,
  );
  const rows = files.map(({ kind, name }, i) => {
    return `{"${kind}", "${name}", {file_${i}, sizeof file_${i}}},`;
  });
  const table = ['const quarry_site_file quarry_site_files[] = {', ...rows, '{0}};'];
  return ['#include "formats/scene/site.h"', ...arrays, ...table, ''].join('\n');
}

export async function bundleAll(folder) {
  for (const old of ['sites', 'package']) {
    rmSync(join(folder, old), { recursive: true, force: true });
  }
  await Promise.all([...kinds.map((kind) => bundleKind(folder, kind)), bundlePackage(folder)]);
  await bundleThree(folder);
  writeFileSync(join(folder, 'site_files.c'), siteFilesSource(folder));
}
