// Usage: trim.mjs FROM TO. Rewrites utf8proc_data.c to hold only what utf8proc_decompose reads to
// fold case and take accents apart. With any other option or function, the library is then wrong.
import { readFileSync, writeFileSync } from 'node:fs';

const NONE = 'UINT16_MAX';
const PAGE = 256;
/** An index of a sequence has its length less one in the top two bits, or 3 if that comes first. */
const PLACE_BITS = 14;

const [from, to] = process.argv.slice(2);
let source = readFileSync(from, 'utf8');

const bodyOf = (name) => new RegExp(`(?<=utf8proc_${name}\\[\\] = \\{)[^;]*(?=\\};)`);
const read = (name, item) => source.match(bodyOf(name))[0].match(item);
const readNumbers = (name) => read(name, /\d+/g).map(Number);

/** Returns a function that appends items to `table`, unless it did before, and gives their place. */
function appender(table) {
  const places = new Map();
  return (items) => {
    const key = items.join();
    if (!places.has(key)) {
      places.set(key, table.length);
      table.push(...items);
    }
    return places.get(key);
  };
}

const kept = { sequences: [], properties: [], stage2table: [] };
const [addSequence, addProperty, addPage] = Object.values(kept).map(appender);
const sequences = readNumbers('sequences');

function keepSequence(index) {
  if (index === NONE) {
    return NONE;
  }
  const size = index >> PLACE_BITS;
  const start = index - (size << PLACE_BITS);
  let end = start;
  for (let left = size < 3 ? size : sequences[end++]; left >= 0; left--) {
    const isSurrogate = (sequences[end] & 0xf800) === 0xd800;
    end += isSurrogate ? 2 : 1;
  }
  return (size << PLACE_BITS) + addSequence(sequences.slice(start, end));
}

const properties = read('properties', /(?<=\{)[^}]*/g).map((row) => {
  const [, combiningClass, , compatibility, parts, folded] = row.split(/, */);
  const canonical = compatibility === '0' ? parts : NONE;
  return addProperty([
    `{.combining_class = ${combiningClass}, .decomp_seqindex = ${keepSequence(canonical)},
      .casefold_seqindex = ${keepSequence(folded)}}`,
  ]);
});
const pages = readNumbers('stage2table').map((index) => properties[index]);
kept.stage1table = readNumbers('stage1table').map((at) => addPage(pages.slice(at, at + PAGE)));

for (const [name, table] of Object.entries(kept)) {
  source = source.replace(bodyOf(name), table.join(',\n'));
}
writeFileSync(to, source);
