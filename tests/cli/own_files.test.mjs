// What the commands may replace, what they must leave, and what a folder run may skip.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { quarry, quarryFails, quarryJson, start, temporaryFolder } from '../support/command.mjs';
import { noisePng } from '../support/png.mjs';

const RECORD = '.quarry-files';
const SMALL_ROCK = ['rock', '--detail', '3', '--triangles', '200', '--texture', '64'];

/** A new folder, with the commands and file calls bound to it. */
function workshop() {
  const cwd = temporaryFolder();
  const at = (name) => join(cwd, name);
  const snapshot = () =>
    filesBelow(cwd).map((name) => [name, fs.readFileSync(at(name)).toString('base64')]);
  return {
    at,
    run: (...args) => quarry(args, { cwd }),
    json: (...args) => quarryJson(args, { cwd }),
    read: (name) => fs.readFileSync(at(name), 'latin1'),
    list: (name = '.') => fs.readdirSync(at(name)).sort(),
    write(name, bytes) {
      fs.mkdirSync(join(at(name), '..'), { recursive: true });
      fs.writeFileSync(at(name), bytes);
    },
    /** The command must fail with this message, and change no file. */
    refuses(pattern, ...args) {
      const before = snapshot();
      quarryFails(args, 1, pattern, { cwd });
      assert.deepEqual(snapshot(), before);
    },
  };
}

function filesBelow(folder, below = '') {
  return fs.readdirSync(join(folder, below), { withFileTypes: true }).flatMap((entry) => {
    const name = join(below, entry.name);
    return entry.isDirectory() ? filesBelow(folder, name) : [name];
  });
}

function tetrahedron(size = 1) {
  const faces = 'f 1/1 3/1 2/1\nf 1/1 2/1 4/1\nf 2/1 3/1 4/1\nf 3/1 1/1 4/1\n';
  return `v 0 0 0\nv ${size} 0 0\nv 0 1 0\nv 0 0 1\nvt 0.5 0.5\n${faces}`;
}

function writeModel(here, stem, seed = 1) {
  const name = `map${seed}`;
  const folder = join(stem, '..');
  here.write(join(folder, `${name}.png`), noisePng(8, seed));
  here.write(join(folder, `${name}.mtl`), `newmtl paint\nmap_Kd ${name}.png\n`);
  here.write(`${stem}.obj`, `mtllib ${name}.mtl\nusemtl paint\n${tetrahedron()}`);
}

test('nothing that a run read is overwritten, even with --force', () => {
  const here = workshop();
  const isInput = /would overwrite the input/;
  here.write('scan/color.png', noisePng(64, 1));
  here.refuses(isInput, 'marble', 'scan/color.png', '-o', 'scan', '--force');
  writeModel(here, 'm');
  here.refuses(isInput, 'render', 'm.obj', '-o', 'map1.png', '--size', '16x16', '--force');
  here.write('pack/manifest.json', '{"seed": 3}');
  here.refuses(isInput, ...SMALL_ROCK, '--recipe', 'pack/manifest.json', '-o', 'pack/', '--force');

  here.run('clean', 'm.obj', '-o', 'first.glb', '--explain', 'why');
  const picture = here.list('why').find((name) => name !== RECORD);
  here.write('why/m.obj', here.read('m.obj'));
  here.write('why/map1.mtl', `newmtl paint\nmap_Kd ${picture}\n`);
  const texture = here.read(`why/${picture}`);
  const explain = ['--explain', here.at('why')];
  quarryFails(['clean', here.at('why/m.obj'), '-o', here.at('second.glb'), ...explain], 1, isInput);
  assert.equal(here.read(`why/${picture}`), texture);
});

test('an edited MTL or map is replaced only with --force', () => {
  for (const name of ['out/a.mtl', 'out/a_color.png']) {
    const here = workshop();
    writeModel(here, 'm');
    here.run('convert', 'm.obj', '-o', 'out/a.obj');
    here.run('convert', 'm.obj', '-o', 'out/a.obj');
    const written = here.read(name);
    fs.appendFileSync(here.at(name), '\n');
    here.refuses(new RegExp(`${name}: .*edited.*--force`), 'convert', 'm.obj', '-o', 'out/a.obj');
    here.run('convert', 'm.obj', '-o', 'out/a.obj', '--force');
    assert.equal(here.read(name), written);
    assert.deepEqual(here.list('out'), [RECORD, 'a.mtl', 'a.obj', 'a_color.png']);
  }
});

test("someone else's file stops a rock or a pack before anything is written", () => {
  const here = workshop();
  const unreal = [...SMALL_ROCK, '--engine', 'unreal'];
  here.write('rock_LOD1.glb', 'mine');
  here.refuses(/rock_LOD1\.glb: .*--force/, ...unreal, '-o', 'rock.glb');
  here.write('app/manifest.json', '{"name": "my app"}');
  here.refuses(/manifest\.json: .*--force/, ...unreal, '--count', '2', '-o', 'app/');
  here.write('pack/boulder_2_LOD1.glb', 'mine');
  here.refuses(/boulder_2_LOD1\.glb: .*--force/, ...unreal, '--count', '2', '-o', 'pack/');
  here.run(...SMALL_ROCK, '-o', 'rock.glb');
  assert.deepEqual(here.list(), ['app', 'pack', 'rock.glb', 'rock_LOD1.glb']);
});

test('stale companions go, unless they were edited, and the record holds no path', () => {
  const here = workshop();
  const unreal = [...SMALL_ROCK, '--engine', 'unreal', '-o', here.at('out/rock.glb')];
  here.run(...unreal, '--lods', '4');
  here.write('out/rock_LOD2.glb', 'edited');
  here.run(...unreal, '--lods', '2');
  assert.deepEqual(here.list('out'), [RECORD, 'rock.glb', 'rock_LOD1.glb', 'rock_LOD2.glb']);
  assert.doesNotMatch(here.read(`out/${RECORD}`), /[/\\]|out/);

  here.write('rough/color.png', noisePng(64, 1));
  here.write('rough/roughness.png', noisePng(64, 2));
  here.write('plain/color.png', noisePng(64, 3));
  here.run('marble', 'rough', '-o', 'stone');
  assert.ok(here.list('stone').includes('roughness.png'));
  here.run('marble', 'plain', '-o', 'stone');
  assert.ok(!here.list('stone').includes('roughness.png'));
});

test('a second pack adds to the manifest, and each rock keeps its recipe and sheet', () => {
  const here = workshop();
  const manifest = () => JSON.parse(here.read('pack/manifest.json'));
  here.run(...SMALL_ROCK, '--seeds', '1,2', '--lods', '1', '-o', 'pack/');
  here.run(...SMALL_ROCK, '--seeds', '2,3', '--lods', '2', '-o', 'pack/');
  const { rocks, sheets, recipe } = manifest();
  assert.deepEqual(
    rocks.map((rock) => [rock.seed, (rock.recipe ?? recipe).lods, rock.sheet]),
    [
      [1, 1, 'contact-sheet.png'],
      [2, 2, undefined],
      [3, 2, undefined],
    ],
  );
  assert.deepEqual(sheets, ['contact-sheet.png', 'contact-sheet-2.png']);
  here.run(...SMALL_ROCK, '--count', '3', '-o', 'pack/');
  assert.equal(manifest().rocks.length, 3);
  assert.ok(!here.list('pack').includes('contact-sheet-2.png'));
});

test('runs side by side all get into the record', async () => {
  const here = workshop();
  writeModel(here, 'm');
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const convert = (name) => ['convert', here.at('m.obj'), '-o', here.at(`out/${name}.obj`)];
  await Promise.all(names.map((name) => start(convert(name)).ended));
  assert.equal(here.read(`out/${RECORD}`).match(/^\w/gm).length, 3 * names.length);
});

test('folders without a record, as the last release wrote them, still update', () => {
  const here = workshop();
  writeModel(here, 'in/m');
  here.write('scan/color.png', noisePng(64, 1));
  const commands = (seed) => [
    [...SMALL_ROCK, '--count', '2', '--engine', 'unreal', '--lods', `${5 - seed}`, '-o', 'pack/'],
    [...SMALL_ROCK, '--seed', `${seed}`, '-o', 'obj/rock.obj'],
    ['clean', 'in', '-o', 'cleaned/'],
    ['marble', 'scan', '-o', 'stone/'],
  ];
  const folders = ['pack', 'obj', 'cleaned', 'stone'];
  for (const command of commands(1)) here.run(...command);
  const before = folders.flatMap(here.list);
  for (const folder of folders) fs.rmSync(here.at(join(folder, RECORD)));
  here.write('scan/color.png', noisePng(64, 2));
  here.write('in/map1.png', noisePng(8, 2));
  for (const command of commands(2)) here.run(...command);
  assert.deepEqual(
    folders.flatMap(here.list),
    before.filter((name) => !name.includes('LOD3')),
  );

  fs.rmSync(here.at(join('obj', RECORD)));
  fs.appendFileSync(here.at('obj/rock.mtl'), 'Ks 1 1 1\n');
  here.refuses(/rock\.mtl: .*edited/, ...commands(1)[1]);
});

test('a folder run skips only what the same bytes, textures and options made', () => {
  const here = workshop();
  const outcome = (...flags) => here.json('clean', 'in', '-o', 'out/', ...flags).files[0].outcome;
  writeModel(here, 'in/m');
  assert.deepEqual([outcome(), outcome()], ['cleaned', 'skipped']);
  assert.deepEqual([outcome('--print', '50'), outcome()], ['cleaned', 'cleaned']);
  here.write('in/map1.png', noisePng(8, 2));
  assert.deepEqual([outcome(), outcome()], ['cleaned', 'skipped']);
  here.write('in/m.obj', here.read('in/m.obj').replace('v 1 0 0', 'v 2 0 0'));
  fs.utimesSync(here.at('in/m.obj'), 1, 1);
  assert.equal(outcome(), 'cleaned');
  fs.rmSync(here.at('out/m_color.png'));
  assert.deepEqual([outcome(), outcome()], ['cleaned', 'skipped']);
});

test('a result that failed its check is not skipped the next time', () => {
  const here = workshop();
  // A tangle of sheets, which so coarse a grid can't follow.
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const scrap = () => {
    const centre = [random(), random(), random()];
    const corner = () => `v ${centre.map((x) => x + 0.6 * random()).join(' ')}\n`;
    return `${corner()}${corner()}${corner()}f -1 -2 -3\n`;
  };
  here.write('in/scraps.obj', Array.from({ length: 300 }, scrap).join(''));
  const words = ['clean', 'in', '-o', 'out/', '--remesh', '--depth', '4'];
  for (let run = 0; run < 2; run++) {
    quarryFails(words, 1, /no method passed/, { cwd: here.at('.') });
    assert.ok(fs.existsSync(here.at('out/scraps.obj')));
  }
});

test('no two results share a name or an MTL', () => {
  const here = workshop();
  const width = (name) => here.json('info', name).bounds[1][0];
  here.write('in/m.off', 'OFF\n4 4 0\n0 0 0\n3 0 0\n0 1 0\n0 0 1\n3 0 2 1\n3 0 1 3\n3 1 2 3\n3 2 0 3');
  writeModel(here, 'in/my rock', 1);
  writeModel(here, 'in/my_rock', 2);
  here.run('clean', 'in', '-o', 'out/');
  here.write('wide.obj', tetrahedron(5));
  here.run('convert', 'wide.obj', '-o', 'in/m.glb');
  here.run('clean', 'in', '-o', 'out/');
  assert.deepEqual([width('out/m.glb'), width('out/m.off.glb')], [5, 3]);

  const named = (file, key) => new RegExp(`^${key} (.*)`, 'm').exec(here.read(`out/${file}`))[1];
  const mapOf = (obj) => here.read(`out/${named(named(obj, 'mtllib'), 'map_Kd')}`);
  assert.equal(mapOf('my rock.obj'), here.read('in/map1.png'));
  assert.equal(mapOf('my_rock.obj'), here.read('in/map2.png'));
});
