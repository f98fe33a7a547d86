import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { start, temporaryFolder } from '../../support/command.mjs';
import { writeFigure } from '../../support/figures.mjs';
import { newUser, TOKEN } from './client.mjs';
import { startApp } from './server.mjs';

function makeStatue(app, user, ...flags) {
  const args = ['statue', user.picture, '-o', user.output, '--server', app.url, ...flags];
  return start([...args, '--cracks', 'none', '--triangles', '4000'], { env: user.env }).ended;
}

test('statue uploads only with --generate, and once for a picture and its settings', async (t) => {
  const glb = readFileSync(writeFigure(join(temporaryFolder(), 'bust.glb'), 'bust'));
  const app = await startApp(t, { glb });
  const user = newUser();
  assert.match((await makeStatue(app, user)).stderr, /--generate/);
  assert.deepEqual(app.requests, []);

  const first = await makeStatue(app, user, '--generate', '--send-token');
  assert.equal(first.status, 0, first.stderr);
  const scene = readFileSync(user.output);
  assert.ok(!scene.includes(TOKEN) && !scene.includes(app.url));
  const cache = join(user.home, '.cache/quarry/figures');
  assert.deepEqual(readFileSync(join(cache, readdirSync(cache)[0])), glb);

  const requestCount = app.requests.length;
  const second = await makeStatue(app, user, '--generate', '--steps', '12,12,12');
  assert.equal(second.status, 0, second.stderr);
  assert.equal(app.requests.length, requestCount);
});

test('a figure that makes no statue is kept all the same, under its own settings', async (t) => {
  const app = await startApp(t);
  const user = newUser();
  for (const seed of ['1', '2', '1']) {
    assert.equal((await makeStatue(app, user, '--generate', '--figure-seed', seed)).status, 1);
  }
  assert.deepEqual(
    app.callsTo('image_to_3d').map((call) => call.data[1]),
    [1, 2],
  );
});
