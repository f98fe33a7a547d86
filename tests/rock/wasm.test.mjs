import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { startCarver } from '../support/wasm/carver.mjs';
import { QUARRY, quarry, temporaryFolder } from '../support/command.mjs';
import { readGlb } from '../support/gltf.mjs';

const PRESETS = ['boulder', 'slab', 'river', 'crag', 'sandstone'];
const VOLUMES = ['weathered', 'limestone', 'basalt', 'cliff'];

function arraysOf(path) {
  const { json, binary } = readGlb(path);
  const bytesOf = (accessor) => {
    const { byteOffset = 0, byteLength } = json.bufferViews[json.accessors[accessor].bufferView];
    return binary.subarray(byteOffset, byteOffset + byteLength);
  };
  const { attributes, indices } = json.meshes[0].primitives[0];
  const isShort = json.accessors[indices].componentType === 5123;
  const { buffer } = new Uint8Array(bytesOf(indices));
  const corners = isShort ? new Uint16Array(buffer) : new Uint32Array(buffer);
  return {
    positions: bytesOf(attributes.POSITION),
    normals: bytesOf(attributes.NORMAL),
    cavity: bytesOf(attributes._CAVITY),
    indices: Buffer.from(Uint32Array.from(corners).buffer),
  };
}

test('WebAssembly and the command sculpt the same bytes', async () => {
  const carver = await startCarver(QUARRY);
  const path = join(temporaryFolder(), 'rock.glb');
  for (const [preset, name] of [...PRESETS, ...VOLUMES].entries()) {
    for (const [seed, level] of [
      [preset, 3],
      [2 ** 32 - 1 - preset, VOLUMES.includes(name) ? 1 : 5],
    ]) {
      quarry(['rock', '--bare', '--preset', name, '--seed', seed, '--detail', level, '-o', path]);
      const web = carver.sculpt({ seed, preset, level });
      for (const [array, bytes] of Object.entries(arraysOf(path))) {
        assert.ok(bytes.equals(web[array]), `the ${array} of ${name} ${seed} differ`);
      }
    }
  }
});
