import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { withPngText } from '../../support/png.mjs';
import { generate, generateFails, newUser, picture, startGenerate, TOKEN } from './client.mjs';
import { answer, GLB, startApp } from './server.mjs';

const hasToken = (request) => JSON.stringify(request.headers).includes(TOKEN);

describe('generate', { concurrency: true }, () => {
  it("runs each step once, in one session, and saves the server's file", async (t) => {
    const app = await startApp(t);
    const user = newUser();
    const flags = ['--seed', '9', '--resolution', '512', '--faces', '100000', '--texture', '3072'];
    const { stderr } = await generate(app, [...flags, '--steps', '4,5,6', '--guidance', '2'], user);

    assert.deepEqual(readFileSync(user.output), GLB);
    assert.ok(stderr.includes(`${user.picture} to ${app.url}`));
    assert.ok(app.requestsTo('upload')[0].body.includes(readFileSync(user.picture)));
    const [, preprocess, generation, extraction] = app.calls;
    assert.equal(app.calls.length, 4);
    assert.equal(new Set(app.calls.map((call) => call.session_hash)).size, 1);
    assert.equal(preprocess.data[0].meta._type, 'gradio.FileData');
    assert.equal(generation.data[0].path, '/prepared.png');
    const sampler = [2, 0.7, 4, 5, 2, 0.5, 5, 3, 2, 0, 6, 3];
    assert.deepEqual(generation.data.slice(1), [9, '512', ...sampler]);
    assert.deepEqual(extraction.data, [null, 100000, 3072]);
    assert.ok(app.requests.slice(1).every((request) => request.headers.cookie === 'replica=7'));
    assert.ok(!app.requests.some(hasToken));
  });

  it('uploads no metadata, and says what may become of the picture and the credit', async (t) => {
    const app = await startApp(t);
    const user = newUser(withPngText(picture(), 'Author\0at 48.8584N 2.2945E'));
    const { stderr } = await generate(app, ['--send-token'], user);
    const { body } = app.requestsTo('upload')[0];
    assert.ok(body.includes(picture()) && !body.includes('48.8584N'));
    assert.match(stderr, /may pass the picture on to another service[^]*spend its credit/);
  });

  it("shows the queue, skips others' events and takes megabytes in one", async (t) => {
    const app = await startApp(t, {
      image_to_3d(call, usual) {
        call.send({ msg: 'estimation', rank: null, queue_size: 7, rank_eta: null });
        call.send({ msg: 'estimation', rank: 2, queue_size: 7, rank_eta: 40.2 });
        call.send({ msg: 'process_completed', success: false, event_id: 'another' });
        call.send({ msg: 'progress', progress_data: [{ index: 3, length: 12, desc: 'Shape' }] });
        call.send({ msg: 'heartbeat', padding: 'x'.repeat(3 << 20) });
        usual(call);
      },
    });
    assert.match((await generate(app)).stderr, /Place 3 of 7 in the queue, about 40 s/);
  });

  it('cancels the job on the server at Ctrl-C', async (t) => {
    const user = newUser();
    const app = await startApp(t, { image_to_3d: () => run.child.kill('SIGINT') });
    const run = startGenerate(app, [], user);
    assert.notEqual((await run.ended).status, 0);
    const { session_hash, fn_index, event_id } = app.calls.at(-1);
    const cancels = app.requestsTo('cancel').map((request) => JSON.parse(request.body));
    assert.deepEqual(cancels, [{ session_hash, fn_index, event_id }]);
    assert.deepEqual(readdirSync(user.folder), []);
  });

  it('tries a failed download again, and nothing else', async (t) => {
    const attempts = [
      (response) => answer(response, 502, 'Bad Gateway'),
      (response) => response.write(GLB.subarray(0, 100), () => response.destroy()),
      (response) => response.end(GLB),
    ];
    const app = await startApp(t, { file: (response) => attempts.shift()(response) });
    const user = newUser();
    await generate(app, ['--timeout', '20'], user);
    assert.deepEqual(readFileSync(user.output), GLB);
    assert.equal(app.calls.length, 4);
  });

  it('resumes at the extraction without generating again', async (t) => {
    const attempts = [(call) => call.fail('GPU task aborted'), (call, usual) => usual(call)];
    const app = await startApp(t, { extract_glb: (call, usual) => attempts.shift()(call, usual) });
    const { stderr } = await generateFails(app, /GPU task aborted/);
    await generate(app, stderr.match(/--resume \w+/)[0].split(' '));
    assert.equal(app.callsTo('image_to_3d').length, 1);
  });

  it('checks the picture, the output and the settings before any request', async (t) => {
    const app = await startApp(t);
    await generateFails(app, /art\.png/, [], newUser(picture().subarray(0, 60)));
    await generateFails(app, /transparent throughout/, [], newUser(picture(() => 0)));
    const user = newUser();
    await generateFails(app, /art\.png/, [], { ...user, output: join(user.picture, 'a.glb') });
    assert.equal((await startGenerate(app, ['--steps', '3,4']).ended).status, 2);
    assert.deepEqual(app.requests, []);
  });

  it('uploads a cut-out as it is, and a picture with stray alpha opaque', async (t) => {
    const app = await startApp(t);
    const pictures = [picture((x) => (x < 99 ? 0 : 255)), picture((x) => (x < 99 ? 254 : 255))];
    for (const bytes of pictures) await generate(app, [], newUser(bytes));
    const unchanged = app.requestsTo('upload').map(({ body }, i) => body.includes(pictures[i]));
    assert.deepEqual(unchanged, [true, false]);
  });

  it("sends the token file's token when told to, and never prints it", async (t) => {
    const app = await startApp(t, { image_to_3d: (call) => call.fail(`No entry for ${TOKEN}`) });
    const user = newUser();
    user.env.HF_TOKEN = '';
    mkdirSync(join(user.home, '.cache/huggingface'), { recursive: true });
    writeFileSync(join(user.home, '.cache/huggingface/token'), `${TOKEN}\r\n`);
    const { stdout, stderr } = await generateFails(app, /No entry for/, ['--send-token'], user);
    assert.ok(app.requests.every(({ headers }) => headers.authorization === `Bearer ${TOKEN}`));
    assert.ok(!(stdout + stderr).includes(TOKEN));
  });

  it('follows neither a redirect nor a result to another server', async (t) => {
    const other = await startApp(t);
    const url = `${other.url}/gradio_api/file=/model.glb`;
    const app = await startApp(t, {
      extract_glb: (call) => call.finish([{ path: '/my files/model.glb', url }]),
      file: (response) => response.writeHead(302, { Location: url }).end(),
    });
    await generateFails(app, /redirects are not followed/, ['--send-token']);
    assert.equal(app.requests.at(-1).url, '/gradio_api/file=/my%20files/model.glb');
    assert.deepEqual(other.requests, []);
  });

  it('takes no server from a recipe', async (t) => {
    const [app, other] = [await startApp(t), await startApp(t)];
    const user = newUser();
    const recipe = join(user.home, 'recipe.json');
    writeFileSync(recipe, JSON.stringify({ server: other.url }));
    assert.notEqual((await startGenerate(app, ['--recipe', recipe], user).ended).status, 0);
    assert.deepEqual([...app.requests, ...other.requests], []);
  });
});
