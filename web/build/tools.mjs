// What the build scripts share: running Emscripten's CMake, and fetching npm's packages.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

// Debian's Emscripten finds its own packages through NODE_PATH when another Node is installed, and
// flags meant for the native compiler must not reach it.
const env = {
  ...process.env,
  NODE_PATH: '/usr/share/nodejs',
  CFLAGS: '',
  CXXFLAGS: '',
  LDFLAGS: '',
};

/** Returns whether the program succeeded, and all that it printed. */
export function attempt(program, args, cwd = ROOT) {
  const { status, error, stdout, stderr } = spawnSync(program, args, { cwd, env, maxBuffer: 1e8 });
  const output = error ? `${program} can't be run: ./run build installs it` : `${stdout}${stderr}`;
  return { ok: status === 0, output };
}

/** Returns a program's output, and shows it only if the program fails or warns. */
export function run(program, ...args) {
  const { ok, output } = attempt(program, args);
  if (!ok || output.includes('warning:')) {
    console.error(output);
  }
  if (!ok) {
    process.exit(1);
  }
  return output;
}

/** Builds a CMake project with Emscripten. `settings` maps its variables to their values. */
export function buildWasm(source, folder, settings) {
  const defines = Object.entries(settings).map(([name, value]) => `-D${name}=${value}`);
  const stamp = join(folder, 'settings.txt');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== defines.join()) {
    rmSync(folder, { recursive: true, force: true });
    run('emcmake', 'cmake', '-G', 'Ninja', '-S', source, '-B', folder, ...defines);
    writeFileSync(stamp, defines.join());
  }
  run('cmake', '--build', folder, '--', '--quiet', '-k0');
}

function packagesOf(lockFile) {
  const path = join(ROOT, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

export function needNodeModules() {
  const installed = packagesOf('node_modules/.package-lock.json');
  const wanted = Object.entries(packagesOf('package-lock.json'));
  const hasAll = wanted.every(([path, { version, optional }]) => {
    return !path || optional || installed[path]?.version === version;
  });
  if (!hasAll) {
    run('npm', 'ci', '--include=dev', '--ignore-scripts');
  }
}
