import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { quarry, quarryFails, quarryJson, temporaryFolder } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';

const SIDE = 64;
const home = temporaryFolder();
const scene = join(home, 'scene.glb');
quarry(['statue', writeFigure(join(home, 'bust.ply'), 'bust'), '--triangles', '4000', '-o', scene]);
const render = (flags, input = scene) => ['render', input, '--size', '64x64', ...flags.split(' ')];

/** RGBA, a buffer for each frame. */
function decode(path, decoder = []) {
  const words = ['-v', 'error', ...decoder, '-i', path, '-f', 'rawvideo', '-pix_fmt', 'rgba', '-'];
  const all = execFileSync('ffmpeg', words);
  const size = 4 * SIDE * SIDE;
  const frame = (_, i) => all.subarray(i * size, (i + 1) * size);
  return Array.from({ length: all.length / size }, frame);
}

function framesOf(flags, input) {
  const cwd = temporaryFolder();
  quarry(render(`${flags} -o f.png`, input), { cwd });
  return decode(join(cwd, readdirSync(cwd).includes('f.png') ? 'f.png' : 'f-%04d.png'));
}

/** The mean difference of the premultiplied channels, from 0 to 255. */
function distance(a, b) {
  const level = (frame, i) => frame[i] * (i % 4 === 3 ? 1 : frame[i | 3] / 255);
  return a.reduce((sum, _, i) => sum + Math.abs(level(a, i) - level(b, i)), 0) / a.length;
}

/** The step from the last frame to the first, over the larger of the steps on either side of it. */
function seam(frames) {
  const [before, last, first, after] = [-2, -1, 0, 1].map((place) => frames.at(place));
  return distance(last, first) / Math.max(distance(before, last), distance(first, after));
}

test('pointer, orbit and damage run from their starts to their ends', () => {
  const frames = framesOf('--seconds 1.5 --fps 2 --orbit -30,50 --damage 0,1');
  const stills = [
    '--time 0 --orbit -30 --damage 0',
    '--time 0.5 --orbit 10 --damage 0.5',
    '--time 1 --orbit 50 --damage 1',
  ];
  assert.deepEqual(frames, stills.flatMap((flags) => framesOf(flags)));

  const calm = '--particles none --zoom 2 --center 0,0.4';
  const glance = framesOf(`${calm} --frames 2 --fps 0.05 --pointer -1,0,1,0`);
  const [left] = framesOf(`${calm} --time 16 --pointer -1,0`);
  const [right] = framesOf(`${calm} --time 36 --pointer 1,0`);
  assert.deepEqual(glance[0], left);
  assert.ok(distance(glance[1], right) < 0.2 * distance(left, right));
});

test('a loop closes, where the same film without --loop jumps', () => {
  for (const moves of ['--damage 0.6', '--pointer -1,0,1,0 --orbit 0,40 --damage 0,1']) {
    const flags = `--seconds 2 --fps 5 ${moves}`;
    const closed = seam(framesOf(`${flags} --loop`));
    const open = seam(framesOf(flags));
    assert.ok(closed < 1.25 && open > 1.5 * closed, `${flags}: ${closed} against ${open}`);
  }
});

test('in a loop a run comes back, but a whole turn goes round', () => {
  const model = join(home, 'bust.ply');
  const at = (...angles) => angles.flatMap((angle) => framesOf(`--orbit ${angle}`, model));
  assert.deepEqual(framesOf('--frames 4 --loop --orbit 0,80', model), at(0, 40, 80, 40));
  assert.deepEqual(framesOf('--frames 4 --loop --orbit 0,360', model), at(0, 90, 180, 270));
});

const SHORT = '--seconds 1 --fps 4 --damage 0,1';

test('WebM keeps the alpha, and MP4 lies on the page of its theme', () => {
  const cwd = temporaryFolder();
  const report = quarryJson(render(`${SHORT} --quality 100 --output=-films:1/a.webm`), { cwd });
  assert.deepEqual([report.output, report.frames], ['-films:1/a.webm', 4]);
  quarry(render(`${SHORT} --quality 100 --theme light -o a.mp4`), { cwd });
  assert.deepEqual(readdirSync(cwd).sort(), ['-films:1', 'a.mp4']);

  const pairs = [
    [decode(join(cwd, report.output), ['-c:v', 'libvpx-vp9']), framesOf(SHORT)],
    [decode(join(cwd, 'a.mp4')), framesOf(`${SHORT} --theme light --background #e4e5e8`)],
  ];
  for (const [film, pictures] of pairs) {
    assert.equal(film.length, 4);
    film.forEach((frame, i) => assert.ok(distance(frame, pictures[i]) < 2, `frame ${i}`));
  }
});

/** An environment whose PATH has Node, which may be what runs the command, and no ffmpeg. */
function withoutFfmpeg() {
  const PATH = temporaryFolder();
  symlinkSync(process.execPath, join(PATH, 'node'));
  return { PATH };
}

test('WebP needs no ffmpeg, has alpha, and repeats if it is a loop', () => {
  const ALPHA = 0x10;
  for (const [flag, plays] of [['', 1], [' --loop', 0]]) {
    const cwd = temporaryFolder();
    quarry(render(`${SHORT} -o a.webp${flag}`), { cwd, env: withoutFfmpeg() });
    const file = readFileSync(join(cwd, 'a.webp'));
    const chunks = [];
    for (let at = 12, size; at < file.length; at += 8 + size + (size % 2)) {
      size = file.readUInt32LE(at + 4);
      chunks.push({ name: file.toString('latin1', at, at + 4), data: file.subarray(at + 8) });
    }
    const [header, animation, ...frames] = chunks;
    assert.ok(header.data[0] & ALPHA);
    assert.equal(animation.data.readUInt16LE(4), plays);
    const lengths = frames.map(({ name, data }) => `${name} ${data.readUIntLE(12, 3)} ms`);
    assert.deepEqual(lengths, Array(4).fill('ANMF 250 ms'));
  }
});

test('a missing or failing ffmpeg is named, and the earlier film stays', () => {
  const here = { cwd: temporaryFolder(), env: withoutFfmpeg() };
  writeFileSync(join(here.cwd, 'a.mp4'), 'earlier');
  const words = render(`${SHORT} -o a.mp4`);
  quarryFails(words, 1, /a\.mp4: .*ffmpeg, which is not on the PATH.*\.webp/, here);
  const script = '#!/bin/sh\necho "Unknown encoder" >&2\nexit 1\n';
  writeFileSync(join(here.env.PATH, 'ffmpeg'), script, { mode: 0o755 });
  quarryFails(words, 1, /ffmpeg failed \(Unknown encoder\)/, here);
  assert.deepEqual(readdirSync(here.cwd), ['a.mp4']);
  assert.equal(readFileSync(join(here.cwd, 'a.mp4'), 'utf8'), 'earlier');
});

test('flags that make no film are refused', () => {
  const cwd = temporaryFolder();
  const refusals = {
    '-o a.mp4': /a\.mp4 needs a length; add --seconds/,
    '-o a.webp --loop': /--loop needs a length/,
    '-o a.png --orbit 0,90': /--orbit with an end needs a length/,
    '-o a.webm --seconds 1 --frames 3': /not both/,
    '-o a.webm --seconds 1 --pointer 0,0,1': /X,Y,X,Y/,
    '-o a.webm --seconds 3000': /90000 frames, and the most is 9999/,
    '-o a.mp4 --seconds 1 --size 33x20': /--size 34x20/,
    '-o a.gif --seconds 1': /\.mp4, \.webm or \.webp/,
  };
  for (const [flags, message] of Object.entries(refusals)) {
    quarryFails(render(flags), 2, message, { cwd });
  }
  assert.deepEqual(readdirSync(cwd), []);
});
