// Exporting the demo's statue as ordinary glTF: the time and the file's size.
import { statSync } from 'node:fs';
import { FIGURE, measure, median, quarry, row, run, scratch } from './support.mjs';

const scene = scratch('export-scene.glb');
const output = scratch('export-statue.glb');
run(quarry, ['statue', FIGURE, '-o', scene, '--quiet']);

for (const flags of [[], ['--compress']]) {
  const args = ['export', scene, '-o', output, '--threads', '2', '--quiet', ...flags];
  const ms = median([1, 2, 3].map(() => measure(quarry, args).ms));
  const what = `\`${['export', ...flags].join(' ')}\` of the demo's statue`;
  row({ what, quarry: ms, unit: 'ms', limit: 5000 });
  const limit = flags.length > 0 ? 2000 : undefined;
  row({ what: `${what}, size`, quarry: statSync(output).size / 1000, unit: 'KB', limit });
}
