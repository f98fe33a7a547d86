// Usage: use_command.mjs FOLDER [FIGURE.glb], where FOLDER has the npm package installed. Uses its
// command as a new user would, and leaves the results there. It needs nothing but Node, so that it
// runs on any system.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';

const SEGMENTS = 48;
const home = resolve(process.argv[2]);
const cwd = join(home, 'Mes modèles 石');
const installed = join(home, 'node_modules/quarry-scene');
const { bin, scripts, version } = JSON.parse(fs.readFileSync(join(installed, 'package.json'), 'utf8'));
const command = join(installed, bin.quarry);

function quarry(args, status = 0) {
  const result = spawnSync(process.execPath, [command, ...args], { cwd, encoding: 'utf8' });
  assert.equal(result.status, status, `quarry ${args.join(' ')}\n${result.stderr}`);
  return result;
}

/** An OBJ of a chest, a neck, a head and a nose, which overlap. */
function bust() {
  const ellipsoids = [
    [0, 0, 0, 0.22, 0.2, 0.12],
    [0, 0.22, 0, 0.05, 0.1, 0.05],
    [0, 0.36, 0.01, 0.08, 0.11, 0.095],
    [0, 0.345, 0.1, 0.015, 0.028, 0.025],
  ];
  const lines = [];
  for (const [x, y, z, width, height, depth] of ellipsoids) {
    const corner = (row, column) => {
      const [down, round] = [row, 2 * (column % SEGMENTS)].map((i) => (Math.PI * i) / SEGMENTS);
      const ring = row % SEGMENTS ? Math.sin(down) : 0;
      const [across, ahead] = [width * ring * Math.sin(round), depth * ring * Math.cos(round)];
      return `v ${x + across} ${y + height * Math.cos(down)} ${z + ahead}`;
    };
    for (let row = 0; row < SEGMENTS; row++) {
      for (let i = 0; i < SEGMENTS; i++) {
        lines.push(corner(row, i), corner(row + 1, i), corner(row + 1, i + 1), corner(row, i + 1));
        lines.push('f -4 -3 -2 -1');
      }
    }
  }
  return `${lines.join('\n')}\n`;
}

const read = (...names) => fs.readFileSync(join(cwd, ...names));
const figure = join('entrée', process.argv[3] ? 'tête.glb' : 'tête.obj');
fs.mkdirSync(join(cwd, 'entrée'), { recursive: true });
fs.writeFileSync(join(cwd, figure), process.argv[3] ? fs.readFileSync(process.argv[3]) : bust());

assert.equal(scripts, undefined, 'nothing runs at an install');
assert.equal(quarry(['--version']).stdout.trim(), `quarry ${version}`);
assert.match(quarry(['info', 'égaré.glb'], 1).stderr, /^quarry: égaré\.glb: /);

console.log('A site, from a relative path to a whole one');
quarry(['statue', figure, '--triangles', '8000', '-o', join(home, 'site') + sep]);
for (const name of ['index.html', 'scene.glb', 'poster.webp', 'quarry.js', 'quarry.wasm']) {
  assert.ok(fs.statSync(join(home, 'site', name)).size > 0, name);
}

console.log('A solid, from a whole path into new folders');
quarry(['clean', join(cwd, figure), '-o', join('sortie', 'très propre', 'solide.glb')]);
const solid = JSON.parse(quarry(['info', 'sortie/très propre/solide.glb', '--json']).stdout);
assert.equal(solid.closed, true);
assert.match(quarry(['convert', figure, '-o', join(cwd, figure)], 1).stderr, /input/);

console.log('A rock, over a file that is open');
fs.writeFileSync(join(cwd, 'rock.glb'), 'old');
const reader = fs.openSync(join(cwd, 'rock.glb'), 'r');
quarry(['rock', '--seed', '7', '--texture', '256', '-o', 'rock.glb']);
assert.equal(fs.readFileSync(reader, 'utf8'), 'old');
fs.closeSync(reader);
assert.deepEqual(fs.readdirSync(cwd).sort(), ['entrée', 'rock.glb', 'sortie']);
fs.writeFileSync(join(home, 'rock.glb'), read('rock.glb'));

console.log('The same rock from the API');
fs.writeFileSync(join(home, 'api.mjs'), "export * from 'quarry-scene/makers';");
const { rock } = await import(pathToFileURL(join(home, 'api.mjs')));
assert.ok(read('rock.glb').equals((await rock({ seed: 7, texture: 256 })).bytes));

console.log('The studio, without the scripts for Node');
quarry(['studio', '-o', join(home, 'studio') + sep]);
const isWritten = (name) => fs.existsSync(join(home, 'studio', name));
const names = ['index.html', 'index.js', 'makers/makers.wasm', 'makers/quarry.js'];
assert.deepEqual(names.map(isWritten), [true, true, true, false]);

console.log('The site, served');
const server = spawn(process.execPath, [command, 'serve', 'site', '--port', '0'], { cwd: home });
try {
  const [line] = await once(server.stdout, 'data');
  const [url] = String(line).match(/http:\S+/);
  // Under Wine, Node can listen but not connect.
  if (!process.env.WINEPREFIX) {
    assert.match(await (await fetch(url)).text(), /<quarry-scene/);
  }
} finally {
  server.kill();
}
console.log('The command works.');
