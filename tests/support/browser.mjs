// Headless Chromium, and a static host for it to visit.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { delimiter, extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';

/** Drawing in software on a busy machine can outlast Playwright's usual 30 seconds. */
const PATIENCE_MS = 240_000;
const POLL_MS = 100;
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
  '.webp': 'image/webp',
};

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? paths.find(existsSync);
  if (!path) {
    throw new Error('Chromium is not on the PATH: install it, or set CHROMIUM');
  }
  return path;
}

/** Chromium's flags for WebGPU without a GPU. */
export const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];

/** Starting costs seconds, so a test file shares one browser. */
export function launchBrowser(args = []) {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--enable-unsafe-swiftshader', ...args],
  });
}

/**
 * A page in a context of its own; `options` are Playwright's. `page.problems` gathers uncaught
 * exceptions and whatever is logged as an error, and `page.warnings` the warnings.
 */
export async function openPage(browser, options = {}) {
  const page = await browser.newPage({ viewport: { width: 320, height: 240 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  page.problems = [];
  page.warnings = [];
  page.on('pageerror', (error) => page.problems.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') {
      page.problems.push(message.text());
    } else if (message.type() === 'warning') {
      page.warnings.push(message.text());
    }
  });
  return page;
}

/** Whether a page or a locator comes to look other than its screenshot `before`. */
export async function comesToDiffer(target, before) {
  for (const end = performance.now() + PATIENCE_MS; performance.now() < end; await sleep(POLL_MS)) {
    if (!before.equals(await target.screenshot())) {
      return true;
    }
  }
  return false;
}

/**
 * Presses a copy button, and returns its {answer} and the {copied} text. The answer shows so
 * briefly that polling could miss it.
 */
export function pressToCopy(locator) {
  return locator.evaluate(async (button) => {
    await new Promise((answered) => {
      new MutationObserver(answered).observe(button, { childList: true });
      button.click();
    });
    return { answer: button.textContent, copied: await navigator.clipboard.readText() };
  });
}

/**
 * Serves `folder` on loopback. Returns {url, requests, routes, close}: `requests` lists the paths
 * asked for, and `routes` maps a path to the {body, status, headers} that override its file's.
 * A route that `hangs` is never answered.
 */
export async function hostFolder(folder, { gzip = false } = {}) {
  const requests = [];
  const routes = new Map();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    requests.push(pathname);
    const file = pathname.endsWith('/') ? `${pathname}index.html` : pathname;
    const route = routes.get(pathname) ?? {};
    if (route.hangs) {
      return;
    }
    const found = route.body ?? (await readFile(join(folder, file)).catch(() => null));
    const body = gzip ? gzipSync(found ?? '') : Buffer.from(found ?? '');
    response.writeHead(route.status ?? (found === null ? 404 : 200), {
      'content-type': TYPES[extname(file)] ?? 'application/octet-stream',
      'content-length': body.length,
      ...(gzip && { 'content-encoding': 'gzip' }),
      ...route.headers,
    });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${server.address().port}/`, requests, routes, close };
}
