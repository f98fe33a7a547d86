// The calls of src/system/http/wasm/transport.c.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { ClientRequest, IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { codeOf, fail } from '../system/errors.js';
import { type Heap, packTexts } from '../system/heap.js';
import { Inbox } from './inbox.js';
import { connect } from './proxy.js';
import type { Service } from './threads.js';

const TICK_MILLISECONDS = 100;
const PIECE_BYTES = 1 << 16;
const [NOTHING_YET, ENDED] = [0, -1];

/** Wraps a file as the form field "files". */
function asForm(file: Uint8Array, name: string, headers: OutgoingHttpHeaders): Uint8Array {
  const boundary = randomUUID();
  headers['Content-Type'] = `multipart/form-data; boundary=${boundary}`;
  const quoted = name.replace(/["\r\n]/g, encodeURIComponent);
  const start =
    `--${boundary}\r\nContent-Disposition: form-data; name="files"; filename="${quoted}"\r\n` +
    'Content-Type: application/octet-stream\r\n\r\n';
  return Buffer.concat([Buffer.from(start), file, Buffer.from(`\r\n--${boundary}--\r\n`)]);
}

/** One request and its reply. */
class Exchange {
  /** The body in pieces, and then null. */
  readonly pieces = new Inbox<Uint8Array | null>();
  readonly traffic = { sent: 0, toSend: 0, received: 0, toReceive: 0 };
  reply?: IncomingMessage;
  /** Until the reply is whole, stopping is a fault. */
  fault = 'stopped';

  constructor(
    readonly url: URL,
    readonly request: ClientRequest,
    body?: Uint8Array,
  ) {
    request.on('error', (error) => this.#end(error));
    request.on('response', (reply) => this.#receive(reply));
    this.#send(body ?? new Uint8Array()).catch((error: Error) => this.#end(error));
  }

  #end(error?: Error): void {
    if (this.fault === 'stopped') {
      this.fault = error ? error.message || (codeOf(error) ?? 'failed') : '';
    }
    this.pieces.put(null);
  }

  async #send(body: Uint8Array): Promise<void> {
    this.traffic.toSend = body.length;
    for (; this.traffic.sent < body.length; ) {
      const piece = body.subarray(this.traffic.sent, this.traffic.sent + PIECE_BYTES);
      if (!this.request.write(piece)) {
        await once(this.request, 'drain');
      }
      this.traffic.sent += piece.length;
    }
    this.request.end();
  }

  #receive(reply: IncomingMessage): void {
    this.reply = reply;
    this.traffic.toReceive = Number(reply.headers['content-length'] ?? 0);
    reply.on('error', (error) => this.#end(error)).on('end', () => this.#end());
    reply.on('data', (data: Uint8Array) => {
      // No more is taken until the program has read this, so an endless reply can't fill memory.
      reply.pause();
      for (let start = 0; start < data.length; start += PIECE_BYTES) {
        this.pieces.put(data.subarray(start, start + PIECE_BYTES));
      }
    });
  }

  get redirect(): string {
    const { statusCode = 0, headers } = this.reply ?? {};
    const location = statusCode >= 300 && statusCode < 400 ? headers?.location : undefined;
    return location ? (parseUrl(location, this.url)?.href ?? location) : '';
  }
}

function parseUrl(text: string, base?: URL): URL | undefined {
  try {
    return new URL(text, base);
  } catch {
    return undefined;
  }
}

export function httpService(heap: Heap): Service {
  /** By origin and name. They only keep a run on one replica, so paths and dates don't matter. */
  const cookies = new Map<string, Map<string, string>>();
  let exchange: Exchange;

  function headersFor(url: URL, lines: number): OutgoingHttpHeaders {
    const headers: OutgoingHttpHeaders = { Accept: '*/*' };
    for (let line = lines; heap.word(line) !== 0; line += 4) {
      const [name = '', ...value] = heap.text(heap.word(line)).split(': ');
      headers[name] = value.join(': ');
    }
    const jar = cookies.get(url.origin);
    return jar?.size ? { ...headers, Cookie: [...jar.values()].join('; ') } : headers;
  }

  function keepCookies({ url, reply }: Exchange) {
    const jar = cookies.get(url.origin) ?? new Map<string, string>();
    for (const [pair = ''] of reply?.headers['set-cookie']?.map((line) => line.split(';')) ?? []) {
      jar.set(pair.split('=')[0] ?? '', pair);
    }
    cookies.set(url.origin, jar);
  }

  const calls: Service['calls'] = {
    url_split(address, into, size) {
      const text = heap.text(address);
      const url = (/^[a-z]+:\/\/\S+$/i.test(text) && parseUrl(text)) || fail('EINVAL');
      const port = url.port || (url.protocol === 'https:' ? '443' : '80');
      heap.putText(into, size, packTexts([url.protocol.slice(0, -1), url.hostname, port, url.pathname]));
      return Number(url.username !== '' || url.password !== '');
    },
    async http_start(address, lines, data, size, fileName, avoidsProxy) {
      const url = parseUrl(heap.text(address)) ?? fail('EINVAL');
      const headers = headersFor(url, lines);
      let body: Uint8Array | undefined = data ? heap.bytes(data, size).slice() : undefined;
      if (body) {
        body = fileName ? asForm(body, heap.text(fileName), headers) : body;
        headers['Content-Length'] = body.length;
      }
      const request = await connect(url, body ? 'POST' : 'GET', headers, avoidsProxy !== 0);
      exchange = new Exchange(url, request, body);
    },
    async http_read(into, size, status, traffic) {
      let piece = await exchange.pieces.take(0);
      if (piece === undefined) {
        exchange.reply?.resume();
        piece = await exchange.pieces.take(TICK_MILLISECONDS);
      }
      heap.bytes(into, size).set(piece ?? []);
      exchange.traffic.received += piece?.length ?? 0;
      heap.putWord(status, exchange.reply?.statusCode ?? 0);
      heap.putDoubles(traffic, Object.values(exchange.traffic));
      return piece === null ? ENDED : (piece?.length ?? NOTHING_YET);
    },
    http_end(redirect, redirectSize, fault, faultSize) {
      heap.putText(redirect, redirectSize, exchange.redirect);
      heap.putText(fault, faultSize, exchange.fault);
      keepCookies(exchange);
      exchange.request.destroy();
    },
  };
  return { calls, close: () => exchange?.request.destroy() };
}
