// `quarry trace` and `quarry marble`, as a user runs them.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { quarryFails, quarryJson, ROOT, run, temporaryFolder, visibleFiles } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';
import { encodePng } from '../support/png.mjs';

const CONCEPT = join(ROOT, 'examples/concept.jpg');
const UPRIGHT = ['--up', 'y', '--front', 'z'];
const cwd = temporaryFolder();
const figure = writeFigure(join(cwd, 'figure.ply'));

test('the example concept is traced onto another man, and each step is explained', () => {
  const args = ['trace', figure, CONCEPT, '-o', 'masks.png', '--explain', 'why', ...UPRIGHT];
  const report = quarryJson(args, { cwd });
  // Below 0.78 the command itself calls a fit poor.
  assert.ok(report.fit > 0.78 && report.fit < 0.97, `fit ${report.fit}`);
  assert.ok(report.inlays >= 3 && report.continuations >= 3, JSON.stringify(report));
  assert.equal(report.align.length, 6);
  assert.equal(readFileSync(join(cwd, 'masks.png')).readUInt32BE(20), 1024);
  const pictures = readdirSync(join(cwd, 'why')).join();
  for (const step of ['alignment', 'inlays', 'veins', 'continuations']) {
    assert.match(pictures, new RegExp(`trace-${step}`));
  }
});

test('a concept of quite another shape is warned of', () => {
  const wide = writeFigure(join(cwd, 'wide.ply'), 't-pose');
  const result = run(['trace', wide, CONCEPT, '-o', 'wide.png', '--quiet', ...UPRIGHT], { cwd });
  assert.equal(result.status, 0, result.stderr);
  assert.match(result.stderr, /fits the figure poorly.*--align/s);
});

test('a refused picture is still explained', () => {
  const bar = encodePng(300, 100, (x, y) => (Math.abs(x / 3 - y) < 6 ? [240, 240, 240, 255] : [20, 20, 20, 255]));
  writeFileSync(join(cwd, 'bar.png'), bar);
  const args = ['trace', figure, 'bar.png', '-o', 'bar-masks.png', '--explain', 'refused', ...UPRIGHT];
  quarryFails(args, 1, /bar\.png: no figure.*--explain/s, { cwd });
  assert.match(readdirSync(join(cwd, 'refused')).join(), /trace-alignment/);
});

test('bad pictures and outputs are named, and nothing is written', () => {
  const blank = encodePng(64, 64, () => [40, 40, 40, 255]);
  writeFileSync(join(cwd, 'blank.png'), blank);
  writeFileSync(join(cwd, 'cut.jpg'), readFileSync(CONCEPT).subarray(0, 9000));
  const tracing = (picture, output) => ['trace', figure, picture, '-o', output, ...UPRIGHT];
  quarryFails(tracing('blank.png', 'none.png'), 1, /blank\.png: no figure/, { cwd });
  quarryFails(tracing('cut.jpg', 'none.png'), 1, /cut\.jpg: .*cut off/, { cwd });
  quarryFails(tracing(CONCEPT, 'none.jpg'), 2, /without loss/, { cwd });
  quarryFails(tracing('blank.png', 'blank.png'), 1, /overwrite the input/, { cwd });
  assert.ok(!existsSync(join(cwd, 'none.png')));
});

test('marble prepares a scan, and refuses a folder with no colour map', () => {
  const scan = temporaryFolder();
  const output = join(cwd, 'stone');
  quarryFails(['marble', scan, '-o', output], 1, /no colour map/);
  assert.ok(!existsSync(output));

  const cracked = encodePng(128, 128, (_, y) => (y === 40 ? [80, 80, 80, 255] : [230, 230, 230, 255]));
  writeFileSync(join(scan, 'Marble_1K-PNG_Color.png'), cracked);
  const report = quarryJson(['marble', scan, '-o', output]);
  assert.deepEqual([report.cracks, report.specks, report.relief_from], [1, 0, 'color']);
  assert.deepEqual(visibleFiles(output), ['color.png', 'cracks.png', 'normal_gl.png']);
});
