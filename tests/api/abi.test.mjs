// A program that was linked against other structs must fail to load, not misread them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { QUARRY, ROOT } from '../support/command.mjs';

/** The soname's number, and the digest of the structs that it stands for. Raise the first with
 * the second, unless no release has had this number yet. */
const PINNED = { soversion: '1', structs: '91b87e2cca37d881' };

function digestOfStructs() {
  const folder = join(ROOT, 'include/quarry');
  const text = readdirSync(folder)
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('')
    .replace(/\/\*.*?\*\//gs, '');
  const structs = text.match(/typedef struct \w+ \{.*?\}/gs).join('');
  return createHash('sha256').update(structs.replace(/\s/g, '')).digest('hex').slice(0, 16);
}

test('the soname changes whenever a public struct does', () => {
  for (const library of ['libquarry.so', 'libquarry-rock.so']) {
    const headers = execFileSync('objdump', ['-p', join(dirname(QUARRY), 'lib', library)]);
    const soversion = /SONAME.*\.so\.(\d+)/.exec(headers)[1];
    assert.deepEqual({ soversion, structs: digestOfStructs() }, PINNED);
  }
});
