import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { IS_WASM, temporaryFolder } from '../support/command.mjs';
import { distanceFromReference, makeScenes, REFERENCES } from '../support/references.mjs';
import { BLOCKS, renderReference, TOLERANCE } from '../support/references.mjs';

const folder = temporaryFolder();
makeScenes(folder);

for (const reference of REFERENCES) {
  test(`${reference.name} looks like its reference picture`, () => {
    const picture = join(folder, `${reference.name}.png`);
    renderReference(reference, folder, picture);
    // That build draws with WebGPU.
    const block = IS_WASM ? (BLOCKS[reference.scene] ?? BLOCKS.statue) : 1;
    const distance = distanceFromReference(reference.name, readFileSync(picture), block);
    assert.ok(distance < TOLERANCE, `it is ${distance} away; if that is meant, ./run pin-look`);
  });
}
