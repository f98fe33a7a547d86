// What every command shares: help, usage errors and recipes.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { quarry, quarryFails, temporaryFolder } from '../support/command.mjs';

test('every command has help with examples', () => {
  const overview = quarry(['--help']).stdout;
  const names = [...overview.matchAll(/^ {2}([a-z]+) {2,}[A-Z]/gm)].map((match) => match[1]);
  assert.ok(names.includes('statue') && names.includes('render'));
  for (const name of names) {
    const help = quarry([name, '--help']).stdout;
    assert.match(help, new RegExp(`Usage: quarry ${name}[^]*Examples:\\n +.*quarry `));
    const flags = [...help.matchAll(/^ {2}(?:-., )?(--[a-z-]+)/gm)].map((match) => match[1]);
    assert.equal(new Set(flags).size, flags.length, `${name} lists a flag twice`);
  }
});

test('a bad command line exits with 2 and suggests the way out', () => {
  quarryFails([], 2, /Usage/);
  quarryFails(['rendr'], 2, /did you mean "render"/);
  quarryFails(['rock', '--sed=3'], 2, /did you mean --seed/);
  quarryFails(['rock', '--seed'], 2, /--seed needs a value/);
  quarryFails(['rock'], 2, /say where to write/);
  quarryFails(['render', '-o', 'a.png'], 2, /SCENE.glb is missing/);
  quarryFails(['info', 'a', 'b'], 2, /too many/);
  quarryFails(['statue', 'a.obj', '-o', 'a.glb', '--particles', 'fire'], 2, /drift,bursts/);
});

test('a recipe stands for flags, and flags win', () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'r.json'), JSON.stringify({ seed: 7, detail: 2, bare: true }));
  const rock = (...args) => {
    quarry(['rock', '-o', 'rock.glb', ...args], { cwd });
    return readFileSync(join(cwd, 'rock.glb'));
  };
  const flags = ['--bare', '--detail', '2', '--seed'];
  assert.deepEqual(rock('--recipe', 'r.json'), rock(...flags, '7'));
  assert.deepEqual(rock('--seed', '8', '--recipe', 'r.json'), rock(...flags, '8'));
  assert.notDeepEqual(rock(...flags, '7'), rock(...flags, '8'));
});

test('a bad recipe is a bad input, named with its cause', () => {
  const cwd = temporaryFolder();
  const args = ['rock', '-o', 'rock.glb', '--recipe', 'r.json'];
  quarryFails(args, 1, /r\.json/, { cwd });
  writeFileSync(join(cwd, 'r.json'), '{"presett": "slab"}');
  quarryFails(args, 1, /r\.json: unknown key "presett"; did you mean "preset"/, { cwd });
});

test('the command to run next is quoted for the shell, and --quiet is silent', () => {
  const cwd = temporaryFolder();
  const args = ['rock', '--bare', '--detail', '1', '-o', "it's $HOME.glb"];
  assert.ok(quarry(args, { cwd }).stdout.includes(String.raw`'it'\''s $HOME.glb'`));
  const quiet = quarry([...args, '--quiet'], { cwd });
  assert.equal(quiet.stdout + quiet.stderr, '');
});
