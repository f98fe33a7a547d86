// Runs `quarry generate` against a stand-in app, with a home and a token of its own.
import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { start, temporaryFolder } from '../../support/command.mjs';
import { encodePng } from '../../support/png.mjs';

export const TOKEN = 'hf_onlyForTests';

/** A strip wide enough to raise no warning. `alphaAt` gives each column's alpha. */
export function picture(alphaAt = () => 255) {
  return encodePng(256, 2, (x) => [x, 90, 40, alphaAt(x)]);
}

export function newUser(bytes = picture()) {
  const home = temporaryFolder();
  const folder = temporaryFolder();
  const user = { home, folder, picture: join(home, 'art.png'), output: join(folder, 'figure.glb') };
  user.env = { HOME: home, HF_TOKEN: TOKEN, HF_HOME: '', HF_TOKEN_PATH: '', XDG_CACHE_HOME: '' };
  writeFileSync(user.picture, bytes);
  return user;
}

export function startGenerate(app, flags = [], user = newUser()) {
  const args = ['generate', user.picture, '-o', user.output, '--server', app.url, ...flags];
  return start(args, { env: user.env });
}

export async function generate(app, flags, user) {
  const result = await startGenerate(app, flags, user).ended;
  assert.equal(result.status, 0, result.stderr);
  return result;
}

/** It must exit with 1 and a matching message, leave no file, and generate at most once. */
export async function generateFails(app, pattern, flags = [], user = newUser()) {
  const result = await startGenerate(app, flags, user).ended;
  assert.match(result.stderr, pattern);
  assert.equal(result.status, 1);
  assert.deepEqual(readdirSync(user.folder), []);
  assert.ok(app.callsTo('image_to_3d').length <= 1 && app.callsTo('extract_glb').length <= 1);
  return result;
}
