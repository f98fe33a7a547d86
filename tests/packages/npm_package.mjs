// Installs the npm package outside the checkout, from its tarball and from a git URL, and builds
// the examples with it. It needs the network, so `./run test-packages` runs it and CTest does not.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { quarry, ROOT, temporaryFolder } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';
import { assertStatueMoves } from './moves.mjs';
import { TARBALL } from './tarball.mjs';
import { checkThreeExamples } from './three_examples.mjs';
import { checkViteDevServer } from './vite.mjs';

const env = { ...process.env, ASTRO_TELEMETRY_DISABLED: '1', NEXT_TELEMETRY_DISABLED: '1' };
const work = temporaryFolder();
const statue = join(work, 'statue');

function run(cwd, program, ...args) {
  return execFileSync(program, args, { cwd, env, encoding: 'utf8' });
}

function copyExample(name, statuePlace) {
  const folder = temporaryFolder();
  const files = run(join(ROOT, 'examples', name), 'git', 'ls-files')
    .trim()
    .split('\n');
  for (const file of files) {
    cpSync(join(ROOT, 'examples', name, file), join(folder, file));
  }
  cpSync(statue, join(folder, statuePlace), { recursive: true });
  return folder;
}

async function checkExample(name, source, output) {
  console.log(`Building the ${name} example with ${source}`);
  const folder = copyExample(name, 'public/statue');
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', source);
  run(folder, 'node', '--input-type=module', '--eval', "import 'quarry-scene/react'");
  run(folder, 'npm', 'run', 'build');
  const html = readFileSync(join(folder, output, 'index.html'), 'utf8');
  assert.match(html, /<quarry-scene[^>]*><img[^>]*poster\.webp/, 'the server renders the poster');
  const files = readdirSync(join(folder, output), { recursive: true });
  assert.doesNotMatch(files.join('\n'), /makers/, 'the element brings none of the command');
  await assertStatueMoves(join(folder, output));
}

/** npm clones the last commit and builds it. The package's modules also run with no bundler. */
async function checkGitInstall() {
  console.log('Installing from a git URL');
  const folder = copyExample('html', 'statue');
  writeFileSync(join(folder, 'package.json'), '{}');
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', `git+${pathToFileURL(resolve(ROOT))}`);
  const page = readFileSync(join(folder, 'index.html'), 'utf8');
  const script = 'node_modules/quarry-scene/dist/index.js';
  writeFileSync(join(folder, 'index.html'), page.replace('statue/quarry.js', script));
  await assertStatueMoves(folder);
}

quarry(['statue', writeFigure(join(work, 'bust.ply'), 'bust'), '-o', `${statue}/`]);
await assertStatueMoves(copyExample('html', 'statue'));

await checkExample('astro', TARBALL, 'dist');
await checkExample('next', TARBALL, 'out');
await checkThreeExamples(TARBALL);
await checkViteDevServer(TARBALL, statue);
await checkGitInstall();
console.log('The npm package works in plain HTML, Vite, Astro, Next.js, three.js and Fiber.');
