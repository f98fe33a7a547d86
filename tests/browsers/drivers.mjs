// Firefox and WebKit, behind one small face. Both need a display, such as that of `xvfb-run -a`, and
// the Debian packages that scripts/setup.sh names in `browser_packages`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { temporaryFolder } from '../support/command.mjs';

const HOST = '127.0.0.1';
const PATIENCE_MS = 300_000;
const POLL_MS = 200;
const TIMEOUTS = { script: PATIENCE_MS, pageLoad: PATIENCE_MS };
/** The member that holds an element's handle, by the WebDriver standard. */
const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';

const FIREFOX_PREFERENCES = {
  'marionette.port': 0,
  'webgl.force-enabled': true,
  // With no names and no proxy it can reach only an address that it is given.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.update.enabled': false,
  'app.normandy.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.healthreport.uploadEnabled': false,
};

/** Resolves to the first result of `attempt` that is truthy. */
export async function waitFor(what, attempt) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const result = await attempt();
    if (result) {
      return result;
    }
  }
  throw new Error(`waited in vain for ${what}`);
}

// A browser has a process group of its own, which these signals don't reach.
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => process.exit(1));
}

/** Returns a function that ends the program and all that it started. */
async function start(program, args) {
  const env = { ...process.env, HOME: temporaryFolder() };
  const child = spawn(program, args, { env, stdio: 'ignore', detached: true });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  const stop = () => child.exitCode ?? child.signalCode ?? process.kill(-child.pid, 'SIGKILL');
  process.once('exit', stop);
  child.unref();
  return async () => {
    child.ref();
    stop();
    await exited;
  };
}

/** Runs in the page. */
function boxOf(selector) {
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  return [x, y, width, height].map(Math.round);
}

function crop(bytes, [x, y, width, height]) {
  const part = new PNG({ width, height });
  PNG.bitblt(PNG.sync.read(bytes), part, x, y, width, height, 0, 0);
  return PNG.sync.write(part);
}

/** `send(path, name, body)` runs a command, which WebDriver knows by path and Marionette by name. */
function browserOver(send, close) {
  const find = async (selector) => {
    const query = { using: 'css selector', value: selector };
    return (await send('element', 'FindElement', query))[ELEMENT];
  };
  const act = (...actions) => {
    return send('actions', 'PerformActions', { actions: [{ type: 'pointer', id: 'm', actions }] });
  };
  const browser = {
    close,
    goto: (url) => send('url', 'Navigate', { url }),
    /** Of the window, which may have a frame and a least size. */
    resize: (width, height) => send('window/rect', 'SetWindowRect', { width, height }),
    movePointer: (x, y) => act({ type: 'pointerMove', x, y }),

    /** Runs a function in the page, and waits for its result. JSON must be able to hold both ends. */
    async evaluate(work, ...args) {
      const script = `const done = arguments[1];
        (async () => (${work})(...JSON.parse(arguments[0])))()
          .then((result) => ({ result }), (error) => ({ failure: String(error) }))
          .then((reply) => done(JSON.stringify(reply)));`;
      const body = { script, args: [JSON.stringify(args)] };
      const { result, failure } = JSON.parse(await send('execute/async', 'ExecuteAsyncScript', body));
      if (failure) {
        throw new Error(failure);
      }
      return result;
    },
    waitUntil: (work, ...args) => waitFor(`${work}`, () => browser.evaluate(work, ...args)),

    async click(selector) {
      const id = await find(selector);
      await send(`element/${id}/click`, 'ElementClick', { id });
    },
    /** Types into a field. A file input takes a path. */
    async type(selector, text) {
      const id = await find(selector);
      await send(`element/${id}/value`, 'ElementSendKeys', { id, text });
    },
    /** The window, or an element within it, as the bytes of a PNG. */
    async screenshot(selector) {
      const text = await send('GET screenshot', 'TakeScreenshot', { full: false });
      const bytes = Buffer.from(text, 'base64');
      // WebKit's own picture of an element is black.
      return selector ? crop(bytes, await browser.evaluate(boxOf, selector)) : bytes;
    },
  };
  return browser;
}

/** Marionette is WebDriver over a socket, and spares the geckodriver that Debian lacks. */
function marionette(port) {
  const socket = connect(port, HOST);
  const waiting = new Map();
  let received = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    received = Buffer.concat([received, chunk]);
    for (let start; (start = received.indexOf(':') + 1); ) {
      const end = start + parseInt(received.subarray(0, start));
      if (received.length < end) {
        return;
      }
      const { 1: id, 2: error, 3: result } = JSON.parse(received.subarray(start, end));
      received = received.subarray(end);
      waiting.get(id)?.(error, result);
    }
  });
  socket.on('error', (error) => waiting.forEach((answer) => answer(error)));
  socket.on('close', () => waiting.forEach((answer) => answer({ message: 'Firefox has ended' })));
  return (_, name, body) => {
    const message = JSON.stringify([0, waiting.size, `WebDriver:${name}`, body]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    return new Promise((resolve, reject) => {
      waiting.set(waiting.size, (error, result) => {
        return error ? reject(new Error(`${name}: ${error.message}`)) : resolve(result?.value);
      });
    });
  };
}

async function launchFirefox(preferences = {}) {
  const profile = temporaryFolder();
  const lines = Object.entries({ ...FIREFOX_PREFERENCES, ...preferences }).map(([name, value]) => {
    return `user_pref(${JSON.stringify(name)}, ${JSON.stringify(value)});\n`;
  });
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  const args = ['--marionette', '--no-remote', '--profile', profile, 'about:blank'];
  const stop = await start(process.env.FIREFOX ?? 'firefox-esr', args);
  const file = join(profile, 'MarionetteActivePort');
  const port = await waitFor('Firefox', () => existsSync(file) && Number(readFileSync(file, 'utf8')));
  const send = marionette(port);
  await send('', 'NewSession', { timeouts: TIMEOUTS });
  return browserOver(send, stop);
}

async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function launchWebKit() {
  const port = await freePort();
  const stop = await start('WebKitWebDriver', [`--port=${port}`]);
  const ask = async (method, path, body) => {
    const settings = { method, body: method === 'POST' ? JSON.stringify(body) : undefined };
    const response = await fetch(`http://${HOST}:${port}/${path}`, settings);
    const { value } = await response.json();
    if (!response.ok) {
      throw new Error(`${path}: ${value.error} ${value.message}`);
    }
    return value;
  };
  await waitFor('WebKit', () => ask('GET', 'status').catch(() => null));
  const capabilities = { alwaysMatch: { timeouts: TIMEOUTS } };
  const { sessionId } = await ask('POST', 'session', { capabilities });
  return browserOver((command, _, body) => {
    const [path, method = 'POST'] = command.split(' ').reverse();
    return ask(method, `session/${sessionId}/${path}`, body);
  }, stop);
}

/** Each resolves to a browser with one page. */
export const OTHER_BROWSERS = {
  Firefox: launchFirefox,
  'Firefox resisting fingerprinting': () => launchFirefox({ 'privacy.resistFingerprinting': true }),
  WebKit: launchWebKit,
};
