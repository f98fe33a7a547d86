// The calls of src/system/serve/wasm/listener.c. The program decides every answer.
import { once } from 'node:events';
import { open } from 'node:fs/promises';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { type Heap, packTexts } from '../system/heap.js';
import { Inbox } from './inbox.js';
import type { Service } from './threads.js';

const HTTP = { ok: 200, found: 302, notFound: 404 };

async function respond(response: ServerResponse, status: number, type: string, path: string) {
  const file = status === HTTP.ok ? await open(path).catch(() => undefined) : undefined;
  response.statusCode = status === HTTP.ok && !file ? HTTP.notFound : status;
  // A site that is built again shows on the next reload.
  response.setHeader('Cache-Control', 'no-cache').setHeader('Content-Type', type);
  if (file) {
    response.setHeader('Content-Length', (await file.stat()).size);
    return pipeline(file.createReadStream(), response);
  }
  if (status === HTTP.found) {
    return response.setHeader('Location', path).end();
  }
  const { STATUS_CODES } = await import('node:http');
  response.setHeader('Content-Type', 'text/plain').end(STATUS_CODES[response.statusCode]);
}

export function serverService(heap: Heap): Service {
  const requests = new Inbox<[IncomingMessage, ServerResponse]>();
  let server: Server | undefined;
  let present: ServerResponse | undefined;
  function close(): void {
    server?.close();
    server?.closeAllConnections?.();
  }
  return {
    close,
    calls: {
      async server_listen(port, idleSeconds) {
        const { createServer } = await import('node:http');
        server = createServer((...exchange) => requests.put(exchange));
        await once(server.setTimeout(1000 * idleSeconds).listen(port, '127.0.0.1'), 'listening');
        return (server.address() as AddressInfo).port;
      },
      async server_next(address, size, milliseconds) {
        const [request, response] = (await requests.take(milliseconds)) ?? [];
        present = response;
        const parts = [request?.method, request?.headers.host, request?.url];
        return request ? heap.putText(address, size, packTexts(parts.map((part) => part ?? ''))) : 0;
      },
      server_answer(status, type, path) {
        const response = present as ServerResponse;
        respond(response, status, heap.text(type), heap.text(path)).catch(() => response.destroy());
      },
      server_stop: close,
    },
  };
}
