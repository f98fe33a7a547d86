// The documents that are made from the option tables.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { QUARRY, quarry, ROOT } from '../support/command.mjs';

function made(kind) {
  const program = join(dirname(QUARRY), 'packaging/quarry-manual');
  return execFileSync(program, [kind], { encoding: 'utf8' });
}

function completions(...words) {
  const script = `${made('bash')}
    COMP_WORDS=(quarry "$@")
    COMP_CWORD=$#
    _quarry
    echo "\${COMPREPLY[*]}"`;
  return execFileSync('bash', ['-c', script, 'bash', ...words], { encoding: 'utf8' }).trim();
}

test('the reference is current', () => {
  const kept = readFileSync(join(ROOT, 'docs/reference.md'), 'utf8');
  assert.ok(kept === made('reference'), 'the options have changed: run ./run reference');
});

test('the manual page and the completions have every flag of the help', () => {
  const flags = quarry(['clean', '--help']).stdout.match(/(?<=^ {2}--)[a-z-]+/gm);
  const [man, zsh, fish] = ['man', 'zsh', 'fish'].map(made);
  const bash = completions('clean', '--').split(' ');
  for (const flag of flags) {
    assert.ok(man.includes(`--${flag}`.replaceAll('-', '\\-')), flag);
    assert.ok(zsh.includes(`--${flag}[`) && fish.includes(`-l ${flag} `), flag);
    assert.ok(bash.includes(`--${flag}`), flag);
  }
});

test('bash completes commands and choices, and leaves file names to itself', () => {
  assert.equal(completions('stat'), 'statue');
  assert.equal(completions('rock', '--engine', 'un'), 'unity unreal unitygltf');
  assert.equal(completions('statue', ''), '');
});
