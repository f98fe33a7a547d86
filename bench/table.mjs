// Lays out the benchmarks' rows, as docs/performance.md keeps them.
import { cpus, totalmem } from 'node:os';

const HEADINGS = ['what', 'Quarry', 'peer', 'its figure', 'ratio', 'target', 'note'];
const BYTES_PER_GIB = 2 ** 30;

function figure(value, unit = '') {
  const digits = value.toLocaleString('en', { maximumSignificantDigits: 3 });
  return `${digits} ${unit}`.trim();
}

function verdict(row, ratio) {
  const outcome = (met) => (met ? 'met' : '**missed**');
  if (row.limit !== undefined) {
    return `at most ${figure(row.limit, row.unit)}: ${outcome(row.quarry <= row.limit)}`;
  }
  return row.target === undefined ? '' : `${figure(row.target)}×: ${outcome(ratio >= row.target)}`;
}

function cells(row) {
  if (row.skipped) {
    return [row.what, 'not measured', row.peer ?? '', '', '', '', row.skipped];
  }
  const compared = row.peer_value !== undefined;
  const ratio = row.peer_value / row.quarry;
  return [
    row.what,
    figure(row.quarry, row.unit),
    row.peer ?? '',
    compared ? figure(row.peer_value, row.unit) : '',
    compared ? `${figure(ratio)}×` : '',
    verdict(row, ratio),
    row.note ?? '',
  ];
}

export function table(rows) {
  const lines = [HEADINGS, HEADINGS.map(() => '---'), ...rows.map(cells)];
  return lines.map((line) => `| ${line.join(' | ')} |`).join('\n');
}

export function machine() {
  const memory = Math.round(totalmem() / BYTES_PER_GIB);
  return `${cpus()[0]?.model ?? process.arch}, ${cpus().length} cores, ${memory} GiB, Node ${process.versions.node}.`;
}
