// Writes text PLY files for tests, and reads the binary ones that Quarry writes.
import { readFileSync, writeFileSync } from 'node:fs';

const TYPES = { uchar: 'UInt8', ushort: 'UInt16LE', int: 'Int32LE', float: 'FloatLE' };
const SIZES = { uchar: 1, ushort: 2, int: 4, float: 4 };

/** Each element is [name, properties such as 'float x', rows]. A list's row has its count too. */
export function writePly(path, elements, comments = []) {
  const header = elements.flatMap(([name, properties, rows]) => [
    `element ${name} ${rows.length}`,
    ...properties.map((property) => `property ${property}`),
  ]);
  const rows = elements.flatMap((element) => element[2].map((row) => row.join(' ')));
  const lines = ['ply', 'format ascii 1.0', ...comments, ...header, 'end_header', ...rows, ''];
  writeFileSync(path, lines.join('\n'));
}

/** Returns the header's lines, and by each element's name the rows of all such, as objects. */
export function readPly(path) {
  const file = readFileSync(path);
  let at = file.indexOf('end_header\n') + 'end_header\n'.length;
  const found = { header: file.toString('utf8', 0, at).split('\n') };
  const elements = [];
  for (const [key, ...words] of found.header.map((line) => line.split(' '))) {
    if (key === 'element') elements.push({ name: words[0], length: +words[1], properties: [] });
    if (key === 'property') elements.at(-1).properties.push(words);
  }
  const next = (type) => file[`read${TYPES[type]}`]((at += SIZES[type]) - SIZES[type]);
  const valueOf = ([type, count, item]) =>
    type === 'list' ? Array.from({ length: next(count) }, () => next(item)) : next(type);
  for (const { name, length, properties } of elements) {
    const row = () => Object.fromEntries(properties.map((words) => [words.at(-1), valueOf(words)]));
    found[name] = [...(found[name] ?? []), ...Array.from({ length }, row)];
  }
  if (at !== file.length) throw new Error(`${path} has ${file.length - at} bytes too many`);
  return found;
}
