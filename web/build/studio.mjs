// Usage: studio.mjs FOLDER OUT, after runtime.mjs and makers.mjs on FOLDER. Fills OUT with
// the studio: a static page, with the element and the makers laid out as in the npm package.
import { build } from 'esbuild';
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { ROOT } from './tools.mjs';

const SOURCE = join(ROOT, 'web/studio');
/** ./run fetches it. */
const SAMPLE = join(ROOT, 'build/demo/man.off');
const MAKERS = ['browser.js', 'makers-worker.js', 'makers.wasm', 'licences'];
const FOR_FRAMEWORKS = ['react.js', 'three'];
const LIBRARIES = ['preact', '@preact/signals', 'fflate', 'idb-keyval', 'mediabunny'];
/** The package's own scripts find their WebAssembly beside them, so they stay as they are. */
const EXTERNAL = {
  '../index.js': './index.js',
  '../node/browser/index.js': './makers/browser.js',
};

const [folder, out] = process.argv.slice(2).map((path) => resolve(path));
const hasSample = existsSync(SAMPLE);
const copy = (from, to) => cpSync(from, join(out, to), { recursive: true });

/** As src/jobs/studio reads it. */
function listed(inner) {
  const entries = readdirSync(join(out, inner), { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  const folders = entries
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `${inner}${name}/`);
  return [...files, ...folders.flatMap((path) => [path, ...listed(path)])];
}

rmSync(out, { recursive: true, force: true });
const setup = (bundler) => {
  bundler.onResolve({ filter: /index\.js$/ }, ({ path, resolveDir }) => {
    return resolveDir === SOURCE ? { path: EXTERNAL[path], external: true } : undefined;
  });
};
await build({
  entryPoints: { studio: join(SOURCE, 'main.tsx') },
  outdir: out,
  bundle: true,
  minify: true,
  splitting: true,
  chunkNames: 'studio-[name]-[hash]',
  loader: { '.html': 'text' },
  format: 'esm',
  target: 'es2022',
  logLevel: 'error',
  banner: {
    js: '/*! Quarry, MIT-licensed. The licences of its libraries are in makers/licences/. */',
  },
  plugins: [{ name: 'package', setup }],
  define: {
    PICTURES: JSON.stringify(readdirSync(join(SOURCE, 'pictures')).map((name) => parse(name).name)),
    HAS_SAMPLE: `${hasSample}`,
  },
});

copy(join(SOURCE, 'index.html'), 'index.html');
copy(join(SOURCE, 'pictures'), 'pictures');
readdirSync(join(folder, 'package'))
  .filter((name) => !FOR_FRAMEWORKS.includes(name))
  .forEach((name) => copy(join(folder, 'package', name), name));
MAKERS.forEach((name) => copy(join(folder, 'makers', name), `makers/${name}`));
for (const library of LIBRARIES) {
  const installed = join(ROOT, 'node_modules', library);
  const licence = readdirSync(installed).find((name) => /^licen[cs]e/i.test(name));
  copy(join(installed, licence), `makers/licences/${library.replace(/^@(.*)\//, '$1-')}.txt`);
}
if (hasSample) {
  copy(SAMPLE, 'samples/man.off');
}
writeFileSync(join(out, 'studio.txt'), `${listed('').join('\n')}\n`);
