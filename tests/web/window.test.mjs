// `quarry view`, on an X server of the test's own.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { lineMatching, quarryFails, ROOT, start, temporaryFolder } from '../support/command.mjs';

const SCENE = join(ROOT, 'tests/fixtures/version-1/statue.glb');
const SIDE = 160;
const POLL_MS = 100;
const TIMEOUT_MS = 240_000;

/** Xvfb keeps its screen in an XWD file, which ends with four bytes a pixel. */
function readScreen(folder) {
  return readFileSync(join(folder, 'Xvfb_screen0')).subarray(-4 * SIDE * SIDE);
}

/** How far right of the middle the head's light lies, in pixels; NaN on an empty screen. */
function headShift(screen) {
  let [moment, weight] = [0, 0];
  for (let i = 0; i < 0.4 * SIDE * SIDE; i++) {
    const isStone = screen[4 * i + 1] > 60;
    moment += isStone * ((i % SIDE) + 0.5 - SIDE / 2);
    weight += isStone;
  }
  return moment / weight;
}

test('the window follows the pointer, pauses and closes', { timeout: TIMEOUT_MS }, async (t) => {
  const folder = temporaryFolder();
  const screen = ['-screen', '0', `${SIDE}x${SIDE}x24`, '-fbdir', folder];
  // Xvfb would start afresh whenever it has no client, and turn away any that came meanwhile.
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-noreset', ...screen]);
  t.after(() => server.kill());
  const [display] = await lineMatching(server.stdout, /\d+/);
  const env = { ...process.env, DISPLAY: `:${display}`, SDL_VIDEODRIVER: 'x11' };
  const xdotool = (...args) => execFileSync('xdotool', args.map(String), { env });
  const until = async (condition) => {
    while (!(await condition())) {
      await sleep(POLL_MS, null, { signal: t.signal });
    }
  };

  const viewer = start(['view', SCENE, '--size', `${SIDE}x${SIDE}`], { env });
  t.after(() => viewer.child.kill());
  await until(() => !Number.isNaN(headShift(readScreen(folder))));

  // The pointer keeps moving, so that the statue never starts to look about by itself.
  let nudge = 0;
  const shiftWithPointerAt = (x) => {
    xdotool('mousemove', x, 40 + (nudge++ % 2));
    return headShift(readScreen(folder));
  };
  await until(() => shiftWithPointerAt(SIDE - 2) > 0);
  const right = headShift(readScreen(folder));
  await until(() => shiftWithPointerAt(1) < right - 2);

  xdotool('key', 'space');
  await until(async () => {
    const before = readScreen(folder);
    xdotool('mousemove', SIDE - 2 - (nudge++ % 2), 40);
    await sleep(5 * POLL_MS);
    return before.equals(readScreen(folder));
  });

  xdotool('key', 'Escape');
  const { status, stderr } = await viewer.ended;
  assert.equal(status, 0, stderr);
});

test('with no display or no scene, there is a sentence and exit 1', () => {
  const env = { DISPLAY: '', WAYLAND_DISPLAY: '', SDL_VIDEODRIVER: 'offscreen' };
  quarryFails(['view', SCENE], 1, /no display.*quarry render/, { env });
  quarryFails(['view', 'nowhere.glb'], 1, /nowhere\.glb/, { env });
});
