// Runs each bench/NAME.bench.mjs, or those named, and prints their rows as one Markdown table.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import { machine, table } from './table.mjs';

const SUFFIX = '.bench.mjs';

const known = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length))
  .sort();
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is named ${unknown.join(' or ')}. There are: ${known.join(', ')}.`);
  process.exit(2);
}

/** A benchmark that fails keeps the rows that it had printed, and the others still run. */
function rowsOf(name) {
  console.error(`Measuring ${name}`);
  const script = fileURLToPath(new URL(name + SUFFIX, import.meta.url));
  const result = spawnSync(process.execPath, [script], {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const rows = result.stdout
    .split('\n')
    .filter((line) => line.startsWith('{"'))
    .map((line) => JSON.parse(line));
  if (result.status !== 0) {
    process.exitCode = 1;
    rows.push({ what: name, skipped: 'the benchmark failed' });
  }
  return rows;
}

const rows = chosen.flatMap(rowsOf);
console.log(`${machine()}\n\n${table(rows)}`);
