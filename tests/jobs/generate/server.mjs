// A stand-in for TRELLIS.2's Gradio app on loopback, any part of which a test can replace.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { packGlb } from '../../support/gltf.mjs';

const SAMPLER = ['guidance_strength', 'guidance_rescale', 'sampling_steps', 'rescale_t'];
const STAGES = ['ss', 'shape_slat', 'tex_slat'];
const FIRST_ID = 4;

export const PARAMETERS = {
  start_session: [],
  preprocess_image: ['image'],
  image_to_3d: ['image', 'seed', 'resolution'].concat(
    STAGES.flatMap((stage) => SAMPLER.map((name) => `${stage}_${name}`)),
  ),
  extract_glb: ['decimation_target', 'texture_size'],
};

export const GLB = packGlb({ json: { asset: { version: '2.0' } }, binary: Buffer.alloc(5000, 7) });

export function answer(response, status, body) {
  response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
}

function describe(parameters) {
  const names = Object.keys(parameters);
  const listed = (name) => parameters[name].map((parameter) => ({ parameter_name: parameter }));
  return {
    config: { dependencies: names.map((name, i) => ({ id: FIRST_ID + i, api_name: name })) },
    info: {
      named_endpoints: Object.fromEntries(
        names.map((name) => [`/${name}`, { parameters: listed(name) }]),
      ),
    },
  };
}

function usualCalls(app, generated) {
  const file = (path) => ({ path, url: `${app.url}/gradio_api/file=${path}` });
  return {
    start_session: (call) => call.finish([]),
    preprocess_image: (call) => call.finish([file('/prepared.png')]),
    image_to_3d(call) {
      generated.add(call.session_hash);
      call.finish([null, '<img>']);
    },
    extract_glb(call) {
      if (generated.has(call.session_hash)) call.finish([file('/model.glb'), file('/model.glb')]);
      else call.fail(null);
    },
  };
}

function withStream(call, response) {
  const send = (event) => {
    response.write(`data: ${JSON.stringify({ event_id: call.event_id, ...event })}\n\n`);
  };
  const complete = (outcome) => {
    send({ msg: 'process_completed', ...outcome });
    send({ msg: 'close_stream', event_id: null });
    response.end();
  };
  return {
    ...call,
    response,
    send,
    complete,
    finish: (data) => complete({ success: true, output: { data } }),
    fail: (error) => complete({ success: false, output: { error }, title: 'Error' }),
  };
}

function usualRoutes(app, changes) {
  const { config, info } = describe(changes.parameters ?? PARAMETERS);
  const calls = usualCalls(app, new Set());
  return {
    config(response) {
      response.setHeader('Set-Cookie', 'replica=7; Path=/');
      answer(response, 200, config);
    },
    info: (response) => answer(response, 200, info),
    upload: (response) => answer(response, 200, ['/uploaded']),
    join(response, request) {
      const call = { ...JSON.parse(request.body), event_id: `event${app.calls.length}` };
      app.calls.push({ ...call, name: config.dependencies[call.fn_index - FIRST_ID].api_name });
      answer(response, 200, { event_id: call.event_id });
    },
    data(response) {
      const call = withStream(app.calls.at(-1), response);
      response.writeHead(200, { 'Content-Type': 'text/event-stream' }).flushHeaders();
      (changes[call.name] ?? calls[call.name])(call, calls[call.name]);
    },
    cancel: (response) => answer(response, 200, { success: true }),
    file: (response) => response.end(changes.glb ?? GLB),
  };
}

/**
 * Listens until the test ends. `changes` may hold `parameters`, `glb`, a route such as
 * `upload(response, request, usual)`, or an endpoint such as `image_to_3d(call, usual)`.
 */
export async function startApp(test, changes = {}) {
  const app = { requests: [], calls: [] };
  app.requestsTo = (route) => app.requests.filter((request) => request.route === route);
  app.callsTo = (name) => app.calls.filter((call) => call.name === name);
  const routes = usualRoutes(app, changes);

  const server = createServer(async (incoming, response) => {
    const route = incoming.url.split(/[?=]/)[0].split('/').at(-1);
    const { url, headers } = incoming;
    const request = { route, url, headers, body: await buffer(incoming) };
    app.requests.push(request);
    (changes[route] ?? routes[route])(response, request, routes[route]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  app.url = `http://127.0.0.1:${server.address().port}`;
  app.stop = () => {
    server.close();
    server.closeAllConnections();
  };
  test.after(app.stop);
  return app;
}
