// The shared libraries as built, and the C examples that use them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { QUARRY, quarry, quarryJson, ROOT, temporaryFolder } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';

const BUILD = dirname(QUARRY);
const HEADERS = join(ROOT, 'include/quarry');

function run(program, ...args) {
  return execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe' });
}

function example(name, ...args) {
  return run(join(BUILD, 'examples/c', `example_${name}`), ...args);
}

function exported(library) {
  const symbols = run('nm', '--dynamic', '--defined-only', join(BUILD, 'lib', library));
  return [...symbols.matchAll(/^\w+ [^A] (\w+)/gm)].map((match) => match[1]).sort();
}

test('libquarry exports what the headers declare, and nothing else', () => {
  const declared = readdirSync(HEADERS)
    .flatMap((file) => [...readFileSync(join(HEADERS, file), 'utf8').matchAll(/^QUARRY_API [^(]*?(\w+)\(/gm)])
    .map((match) => match[1]);
  assert.deepEqual(exported('libquarry.so'), declared.sort());
  for (const name of exported('libquarry-rock.so')) {
    assert.ok(declared.includes(name), name);
  }
});

test('the headers are plain C99 and C++11', () => {
  const strict = ['-fsyntax-only', '-Wall', '-Wextra', '-Wpedantic', '-Werror', `-I${dirname(HEADERS)}`];
  const files = readdirSync(HEADERS).map((file) => join(HEADERS, file));
  run('cc', '-xc', '-std=c99', ...strict, ...files);
  run('c++', '-xc++', '-std=c++11', ...strict, ...files);
});

test('a game gets its rock without GL, libcurl or a codec', () => {
  assert.match(example('game'), /LOD 3: \d+ triangles.*\nColour: 256 by 256.*\nCollider: \d+/);
  assert.match(example('game'), /Piece 4: 0\.\d+ cubic metres, [1-4] neighbours\n$/);
  const libraries = run('ldd', join(BUILD, 'examples/c/example_game'));
  assert.match(libraries, /libquarry-rock/);
  assert.doesNotMatch(libraries, /GL|curl|SDL|png|jpeg|draco/);
});

test('libquarry links nothing that could reach the network or open a window', () => {
  const libraries = run('ldd', join(BUILD, 'lib/libquarry.so'));
  assert.match(libraries, /libpng/);
  assert.doesNotMatch(libraries, /curl|SDL|microhttpd/);
});

test('the rock example makes the rock that the command does', () => {
  const folder = temporaryFolder();
  const [ours, theirs] = ['library.glb', 'command.glb'].map((name) => join(folder, name));
  example('rock', ours);
  const flags = '--seed 7 --preset crag --engine godot --texture 256'.split(' ');
  quarry(['rock', ...flags, '-o', theirs]);
  assert.ok(readFileSync(ours).equals(readFileSync(theirs)));
});

test('the other examples take a figure to a picture of its statue', () => {
  const folder = temporaryFolder();
  const path = (name) => join(folder, name);
  writeFigure(path('figure.ply'), 'bust');
  assert.match(example('load', path('figure.ply'), path('figure.glb')), /\d+ triangles, without/);
  example('clean', path('figure.glb'), path('solid.glb'));
  assert.equal(quarryJson(['info', path('solid.glb')]).open_edges, 0);
  example('statue', path('solid.glb'), path('scene.glb'));
  assert.ok(quarryJson(['info', path('scene.glb')]).landmarks.chin);

  example('render', path('scene.glb'), path('library.png'));
  const flags = '--size 256x256 --time 2 --pointer -0.5,0.25'.split(' ');
  quarry(['render', path('scene.glb'), ...flags, '-o', path('command.png')]);
  assert.ok(readFileSync(path('library.png')).equals(readFileSync(path('command.png'))));
  assert.throws(() => example('load', path('absent.obj'), path('x.glb')), /absent\.obj/);
});
