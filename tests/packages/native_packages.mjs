// Uses the native packages as a new user would, outside the checkout. Run by ./run test-packages.
// The clone and FetchContent see what is committed, not the working tree.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { ROOT, temporaryFolder } from '../support/command.mjs';
import { assertStatueMoves } from './moves.mjs';

const BUILD = join(ROOT, 'build');
const REPOSITORY = pathToFileURL(ROOT).href;
const FIGURE = join(BUILD, 'demo/man.off');
// Chromium draws on the CPU here.
const FEW_TRIANGLES = '6000';
const HEAVY_LIBRARIES = /lib(EGL|GL|curl|SDL)/;

function run(program, args, options = {}) {
  return execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', ...options });
}

async function assertBuildsSite(command) {
  const folder = temporaryFolder();
  copyFileSync(FIGURE, join(folder, 'man.off'));
  run(command, ['statue', 'man.off', '--triangles', FEW_TRIANGLES, '-o', 'site/'], { cwd: folder });
  await assertStatueMoves(join(folder, 'site'));
}

/** Copies a project out of the checkout and builds it. Returns its build folder. */
function buildProject(source, ...definitions) {
  const folder = temporaryFolder();
  const build = join(folder, 'build');
  cpSync(join(ROOT, source), folder, { recursive: true });
  run('cmake', ['-S', folder, '-B', build, '-GNinja', '-DCMAKE_BUILD_TYPE=Release', ...definitions]);
  run('cmake', ['--build', build]);
  return build;
}

/** Installs under one prefix and then moves it, so that no path can be built in. */
function installAndMove() {
  const folder = temporaryFolder();
  run('cmake', ['--install', BUILD, '--prefix', join(folder, 'first')]);
  renameSync(join(folder, 'first'), join(folder, 'moved'));
  return join(folder, 'moved');
}

test('the .deb declares what it needs, and its command builds a site', async () => {
  const version = run(join(BUILD, 'quarry'), ['--version']).trim().split(' ')[1];
  const architecture = run('dpkg', ['--print-architecture']).trim();
  const deb = join(BUILD, `quarry_${version}_${architecture}.deb`);
  const depends = run('dpkg-deb', ['--field', deb, 'Depends']);
  for (const library of ['libegl-mesa0', 'libcurl', 'libsdl2', 'libmicrohttpd']) {
    assert.ok(depends.includes(library), `${library} is not in: ${depends}`);
  }
  run('apt-get', ['install', '--simulate', deb]);

  const root = temporaryFolder();
  run('dpkg-deb', ['--extract', deb, root]);
  for (const file of ['man/man1/quarry.1', 'doc/quarry/third-party.md', 'doc/quarry/copyright']) {
    assert.ok(existsSync(join(root, 'usr/share', file)), file);
  }
  await assertBuildsSite(join(root, 'usr/bin/quarry'));
});

test('find_package finds a moved prefix, and the statue example builds a site', async () => {
  const build = buildProject('examples/c', `-DCMAKE_PREFIX_PATH=${installAndMove()}`);
  run(join(build, 'example_statue'), [FIGURE, join(build, 'site')]);
  await assertStatueMoves(join(build, 'site'));
});

test('pkg-config finds a moved prefix', () => {
  const prefix = installAndMove();
  const env = { ...process.env, PKG_CONFIG_PATH: join(prefix, 'lib/pkgconfig') };
  const flags = run('pkg-config', ['--cflags', '--libs', 'quarry'], { env }).trim().split(' ');
  const program = join(prefix, 'rock');
  run('cc', [join(ROOT, 'examples/c/rock.c'), '-o', program, ...flags, `-Wl,-rpath,${prefix}/lib`]);
  run(program, [join(prefix, 'rock.glb')]);
  assert.ok(statSync(join(prefix, 'rock.glb')).size > 0);
});

test('a game builds the rock library alone with FetchContent', () => {
  const commit = run('git', ['rev-parse', 'HEAD'], { cwd: ROOT }).trim();
  const source = [`-DQUARRY_REPOSITORY=${REPOSITORY}`, `-DQUARRY_TAG=${commit}`];
  const build = buildProject('examples/c/game', ...source);
  assert.match(run(join(build, 'game'), []), /LOD 0: \d+ triangles/);
  assert.doesNotMatch(run('ldd', [join(build, 'game')]), HEAVY_LIBRARIES);
  assert.doesNotMatch(readFileSync(join(build, 'CMakeCache.txt'), 'utf8'), HEAVY_LIBRARIES);
});

test('a clone builds, and its command builds a site', async () => {
  const clone = temporaryFolder();
  run('git', ['clone', REPOSITORY, clone]);
  run('./run', ['build'], { cwd: clone });
  await assertBuildsSite(join(clone, 'build/quarry'));
});
