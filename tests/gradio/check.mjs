// The client against real Gradio. `./run test-gradio` runs this; the quick tests do not.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { generate, newUser, startGenerate } from '../jobs/generate/client.mjs';
import { hostFolder, launchBrowser, openPage } from '../support/browser.mjs';
import {
  lineMatching,
  quarry,
  quarryJson,
  ROOT,
  start,
  temporaryFolder,
} from '../support/command.mjs';
import { writeShell } from './shell.mjs';

// As in app.py.
const SEED_OVER_QUOTA = '1001';
const SEED_THAT_CRASHES = '1002';
const SEED_THAT_NEVER_ENDS = '1003';

const folder = temporaryFolder();
const figure = join(folder, 'figure.glb');
const app = { log: '', errors: '' };

/** What the app's steps of this name were given. */
function stepsNamed(name) {
  const lines = app.log.split('\n').filter((line) => line.startsWith('{'));
  return lines.map((line) => JSON.parse(line)).filter(({ step }) => step === name);
}

async function failureOf(flags) {
  const { status, stderr } = await startGenerate(app, flags).ended;
  assert.equal(status, 1, stderr);
  return stderr;
}

async function assertComesAlive(t, site) {
  const [browser, host] = [await launchBrowser(), await hostFolder(site)];
  t.after(() => Promise.all([browser.close(), host.close()]));
  const page = await openPage(browser);
  await page.goto(host.url);
  await page.waitForSelector('quarry-scene .live', { state: 'attached', timeout: 120_000 });
  assert.deepEqual(page.problems, []);
}

describe('with real Gradio', () => {
  before(async () => {
    writeShell(process.env.QUARRY_DEMO_FIGURE, join(folder, 'figure.obj'));
    quarry(['convert', join(folder, 'figure.obj'), '-o', figure]);
    const settings = { GRADIO_ANALYTICS_ENABLED: 'False', GRADIO_TEMP_DIR: join(folder, 'gradio') };
    app.process = spawn(
      process.env.QUARRY_GRADIO_PYTHON,
      [join(ROOT, 'tests/gradio/app.py'), figure],
      {
        cwd: folder,
        env: { ...process.env, ...settings },
        stdio: ['ignore', 'pipe', 'pipe'],
      },
    );
    app.process.stdout.on('data', (text) => (app.log += text));
    app.process.stderr.on('data', (text) => (app.errors += text));
    const listening = lineMatching(app.process.stdout, /Listening at (http:\/\/127\.0\.0\.1:\d+)/);
    [, app.url] = await listening.catch(() => assert.fail(`the app did not start\n${app.errors}`));
  });

  after(() => app.process?.kill('SIGKILL'));

  it('the settings and the state reach each step, and the file comes back', async () => {
    const user = newUser();
    await generate(app, ['--seed', '5', '--resolution', '512', '--steps', '3,4,5'], user);
    assert.deepEqual(readFileSync(user.output), readFileSync(figure));
    assert.deepEqual(stepsNamed('image_to_3d'), [
      { step: 'image_to_3d', size: [64, 64], seed: 5, resolution: '512', steps: [3, 4, 5] },
    ]);
    assert.deepEqual(stepsNamed('extract_glb'), [
      { step: 'extract_glb', seed: 5, faces: 500000, texture: 2048 },
    ]);
  });

  it('a session can be resumed', async () => {
    const [{ session }] = stepsNamed('start_session');
    await generate(app, ['--resume', session, '--texture', '1024']);
    assert.equal(stepsNamed('extract_glb').at(-1).texture, 1024);
    assert.equal(stepsNamed('image_to_3d').length, 1);
  });

  it("a value outside the app's range costs nothing", async () => {
    assert.match(await failureOf(['--faces', '1000000']), /decimation_target/);
    assert.equal(stepsNamed('preprocess_image').length, 1);
  });

  it('a quota refusal and a crash are told apart', async () => {
    assert.match(await failureOf(['--seed', SEED_OVER_QUOTA]), /120s requested.*--server/);
    assert.match(await failureOf(['--seed', SEED_THAT_CRASHES]), /failed while generating/);
  });

  it('a second user waits in the queue until Ctrl-C cancels the first', async () => {
    const first = startGenerate(app, ['--seed', SEED_THAT_NEVER_ENDS]);
    await lineMatching(first.child.stderr, /generating: Sampling/);
    const second = startGenerate(app);
    await lineMatching(second.child.stderr, /generating: in the queue/);
    first.child.kill('SIGINT');
    assert.match((await first.ended).stderr, /job on the server is cancelled/);
    assert.equal((await second.ended).status, 0);
  });

  it('one command goes from the example picture to a working site, and again for free', async (t) => {
    const { env, folder: output } = newUser();
    const picture = join(ROOT, 'examples/concept.jpg');
    const args = ['statue', picture, '--generate', '--server', app.url, '-o', output, '--json'];
    const first = await start(args, { env }).ended;
    assert.equal(first.status, 0, first.stderr);
    const report = JSON.parse(first.stdout);
    assert.equal(report.rigid, false);
    assert.ok(report.fit > 0.8, `the picture fits the figure by only ${report.fit}`);
    assert.equal(quarryJson(['info', join(output, 'scene.glb')]).parts, 1);
    await assertComesAlive(t, output);

    const generations = stepsNamed('image_to_3d').length;
    assert.match((await start(args, { env }).ended).stderr, /Nothing is uploaded/);
    assert.equal(stepsNamed('image_to_3d').length, generations);
  });
});
