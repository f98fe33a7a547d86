// The calls of src/host/native/wasm/window.c: serves a scene to web/node/window's page.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Heap } from '../system/heap.js';
import type { Listing } from '../window/listing.js';
import { openInBrowser } from './open.js';
import type { Service } from './threads.js';

const PAGE_FILES = {
  'index.html': 'text/html; charset=utf-8',
  'page.js': 'text/javascript',
  'window.wasm': 'application/wasm',
};
/** A page that has been away for longer than this was closed, not reloaded. */
const RELOAD_MILLISECONDS = 3000;

export function windowService(heap: Heap): Service {
  const listing: Listing = { title: '', kind: 0, meshes: [], images: [], numbers: [] };
  const files = new Map<string, { type: string; bytes: Uint8Array | string }>();
  let server: Server | undefined;
  let [openPages, closesAt] = [0, Infinity];

  /** The program keeps its arrays while the window is open, so they need no copy. */
  function addArray(address: number, size: number): string {
    const name = `array-${files.size}`;
    files.set(name, { type: 'application/octet-stream', bytes: heap.bytes(address, size) });
    return name;
  }

  function respond(name: string, response: ServerResponse): void {
    const file = files.get(name || 'index.html');
    if (name === 'presence') {
      openPages++;
      response.setHeader('Content-Type', 'text/event-stream').flushHeaders();
      response.on('close', () => {
        openPages--;
        closesAt = performance.now() + RELOAD_MILLISECONDS;
      });
    } else if (file) {
      response.setHeader('Content-Type', file.type).end(file.bytes);
    } else {
      response.writeHead(404).end();
    }
  }

  const calls: Service['calls'] = {
    window_add_array(mesh, name, data, size) {
      (listing.meshes[mesh] ??= {})[heap.text(name)] = addArray(data, size);
    },
    window_add_image(name, pixels, width, height, isExact) {
      const file = addArray(pixels, 4 * width * height);
      listing.images.push({ name: heap.text(name), file, width, height, isExact: isExact !== 0 });
    },
    window_add_numbers(name, values, count) {
      const floats = new Float32Array(heap.memory.buffer, values >>> 0, count);
      listing.numbers.push([heap.text(name), [...floats]]);
    },
    async window_open(title, kind, into, size) {
      const bytes = JSON.stringify({ ...listing, title: heap.text(title), kind });
      files.set('listing.json', { type: 'application/json', bytes });
      for (const [name, type] of Object.entries(PAGE_FILES)) {
        files.set(name, { type, bytes: readFileSync(new URL(`window/${name}`, import.meta.url)) });
      }
      // Other users of this machine can reach the port, but can't guess this.
      const folder = `/${randomUUID()}/`;
      const { createServer } = await import('node:http');
      server = createServer(({ url = '' }, response) => {
        respond(url.startsWith(folder) ? url.slice(folder.length) : 'missing', response);
      });
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${folder}`;
      heap.putText(into, size, url);
      await openInBrowser(url);
    },
    async window_wait(milliseconds) {
      await sleep(milliseconds);
      return Number(openPages === 0 && performance.now() > closesAt);
    },
  };
  function close(): void {
    server?.close();
    server?.closeAllConnections?.();
  }
  return { calls, close };
}
