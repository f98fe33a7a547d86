// Opens and checks the GLB files that the command writes.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import validator from 'gltf-validator';

const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const WARNING = 1;

/** Returns {json, binary}. */
export function readGlb(path) {
  const bytes = readFileSync(path);
  const jsonStart = HEADER_BYTES + CHUNK_HEADER_BYTES;
  const jsonEnd = jsonStart + bytes.readUInt32LE(HEADER_BYTES);
  return {
    json: JSON.parse(bytes.toString('utf8', jsonStart, jsonEnd)),
    binary: bytes.subarray(jsonEnd + CHUNK_HEADER_BYTES),
  };
}

function chunk(type, data, padding) {
  const padded = Buffer.alloc(CHUNK_HEADER_BYTES + Math.ceil(data.length / 4) * 4, padding);
  padded.writeUInt32LE(padded.length - CHUNK_HEADER_BYTES, 0);
  padded.write(type, 4);
  data.copy(padded, CHUNK_HEADER_BYTES);
  return padded;
}

/** The bytes of a GLB, from what readGlb returns. */
export function packGlb({ json, binary }) {
  const bytes = Buffer.concat([
    Buffer.alloc(HEADER_BYTES),
    chunk('JSON', Buffer.from(JSON.stringify(json)), ' '),
    chunk('BIN\0', binary, 0),
  ]);
  bytes.write('glTF', 0);
  bytes.writeUInt32LE(2, 4);
  bytes.writeUInt32LE(bytes.length, 8);
  return bytes;
}

/** The Khronos validator must find no error, and no warning but those whose codes are `allowed`. */
export async function assertValidGlb(path, allowed = []) {
  const report = await validator.validateBytes(new Uint8Array(readFileSync(path)));
  const faults = report.issues.messages.filter(({ severity, code }) => severity <= WARNING && !allowed.includes(code));
  assert.deepEqual(faults, []);
}

/** The elements of a packed accessor of floats, each as an array. */
export function floatRows({ json, binary }, index) {
  const { bufferView, count } = json.accessors[index];
  const { byteOffset, byteLength } = json.bufferViews[bufferView];
  const width = byteLength / count / 4;
  const read = (row, column) => binary.readFloatLE(byteOffset + 4 * (row * width + column));
  return Array.from({ length: count }, (_, row) =>
    Array.from({ length: width }, (_, column) => read(row, column)),
  );
}

export function imageBytes({ json, binary }, index) {
  const { byteOffset, byteLength } = json.bufferViews[json.images[index].bufferView];
  return binary.subarray(byteOffset, byteOffset + byteLength);
}
