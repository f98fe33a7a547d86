// Usage: runtime.mjs FOLDER. Builds all that browsers run; bundle.mjs lists what FOLDER then holds.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const folder = resolve(process.argv[2]);

// Debian's Emscripten finds its own packages through NODE_PATH when another Node is installed, and
// flags meant for the native compiler must not reach it.
const env = {
  ...process.env,
  NODE_PATH: '/usr/share/nodejs',
  CFLAGS: '',
  CXXFLAGS: '',
  LDFLAGS: '',
};

/** Shows a program's output only if it fails or warns. */
function run(program, ...args) {
  const { status, error, stdout, stderr } = spawnSync(program, args, { cwd: ROOT, env });
  const output = error ? `${program} can't be run: ./run build installs it` : `${stdout}${stderr}`;
  if (status !== 0 || output.includes('warning:')) {
    console.error(output);
  }
  if (status !== 0) {
    process.exit(1);
  }
}

function packagesOf(lockFile) {
  const path = join(ROOT, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

function hasPackages() {
  const installed = packagesOf('node_modules/.package-lock.json');
  return Object.entries(packagesOf('package-lock.json')).every(([path, { version, optional }]) => {
    return !path || optional || installed[path]?.version === version;
  });
}

if (!hasPackages()) {
  run('npm', 'ci', '--include=dev', '--ignore-scripts');
}
const wasm = join(folder, 'wasm');
if (!existsSync(join(wasm, 'cmake_install.cmake'))) {
  run('emcmake', 'cmake', '-S', ROOT, '-B', wasm, '-DCMAKE_BUILD_TYPE=MinSizeRel');
}
run('cmake', '--build', wasm);

// The bundler may only now have been installed.
const { bundleAll } = await import('./bundle.mjs');
await bundleAll(folder);
