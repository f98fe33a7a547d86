import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { generateFails } from './client.mjs';
import { answer, GLB, PARAMETERS, startApp } from './server.mjs';

const QUOTA = 'You have exceeded your GPU quota (60s requested vs. 56s left).';

function repeatUntilClosed(response, write, milliseconds) {
  const timer = setInterval(write, milliseconds);
  response.on('close', () => clearInterval(timer));
}

/** What the server does, the message that it must cause, and any flags. */
const FAILURES = {
  'is asleep': [{ config: (response) => answer(response, 503, '<html>') }, /asleep/],
  'is no Gradio app': [{ config: (response) => answer(response, 200, '<html>') }, /not a Gradio/],
  'is private': [{ config: (response) => answer(response, 401, '') }, /HF_TOKEN/],
  'never answers': [{ config: () => {} }, /stalled/, ['--timeout', '0.2']],
  'refuses the upload': [{ upload: (response) => answer(response, 413, 'No') }, /too large/],
  'is full': [
    { join: (response) => answer(response, 503, { detail: 'Queue is full. Max size is 1' }) },
    /queue is full.*Max size is 1/,
  ],
  'has no quota left': [
    { image_to_3d: (call) => call.fail(`${QUOTA} <a href="/pro">Subscribe</a>`) },
    /60s requested vs\. 56s left\)\. Subscribe".*HF_TOKEN.*--server/,
  ],
  'fails without a reason': [{ image_to_3d: (call) => call.fail(null) }, /gives no reason/],
  'cancels the job': [
    { image_to_3d: (call) => call.complete({ success: true, output: {} }) },
    /cancelled on the server/,
  ],
  'forgets the session': [
    { image_to_3d: (call) => call.send({ msg: 'unexpected_error', message: 'Session not found' }) },
    /Session not found/,
  ],
  'ends the stream early': [{ image_to_3d: (call) => call.response.end() }, /no result/],
  'drops the stream': [{ image_to_3d: (call) => call.response.destroy() }, /broke off/],
  'garbles the stream': [
    { image_to_3d: (call) => call.response.write('data: {"msg":\n\n') },
    /not a JSON object/,
  ],
  'sends an endless line': [
    { image_to_3d: (call) => call.response.write(Buffer.alloc(65 << 20, 'x')) },
    /endless/,
  ],
  'returns no file': [{ extract_glb: (call) => call.finish([null]) }, /names no file/],
  'has deleted the file': [{ file: (response) => answer(response, 403, '') }, /no longer has/],
  'sends a page for the file': [{ glb: '<html>Please sign in</html>' }, /not a GLB/],
  'sends half a file': [{ glb: GLB.subarray(0, 2000) }, /2000 bytes of/],
};

const CHANGES = {
  'a new parameter': { extract_glb: [...PARAMETERS.extract_glb, 'remesh'] },
  'parameters in another order': { extract_glb: ['texture_size', 'decimation_target'] },
  'a parameter fewer': { image_to_3d: PARAMETERS.image_to_3d.slice(0, -1) },
};

describe('generate explains a server that', { concurrency: true }, () => {
  for (const [name, [changes, pattern, flags = ['--timeout', '10']]] of Object.entries(FAILURES)) {
    it(name, async (t) => {
      await generateFails(await startApp(t, changes), pattern, flags);
    });
  }

  it('hangs up on a call, which is not sent again', async (t) => {
    const app = await startApp(t, { join: (response) => response.destroy() });
    await generateFails(app, /can't be reached/);
    assert.equal(app.requestsTo('join').length, 1);
  });

  for (const [name, changed] of Object.entries(CHANGES)) {
    it(`has ${name}, before uploading`, async (t) => {
      const app = await startApp(t, { parameters: { ...PARAMETERS, ...changed } });
      await generateFails(app, /has changed.*No quota was spent/);
      assert.deepEqual([...app.requestsTo('upload'), ...app.calls], []);
    });
  }
});

// Beside the others, a freed port could be taken again, and any request could outlast --max-wait.
describe('generate, run alone, explains a server that', () => {
  it('is down', async (t) => {
    const app = await startApp(t);
    app.stop();
    await generateFails(app, /can't be reached/);
  });

  it('beats for ever, and cancels the job', async (t) => {
    const beat = (call) =>
      repeatUntilClosed(call.response, () => call.send({ msg: 'heartbeat' }), 50);
    const app = await startApp(t, { start_session: beat });
    await generateFails(app, /--max-wait/, ['--max-wait', '3']);
    assert.equal(app.requestsTo('cancel').length, 1);
  });
});
