// Opens a request, through the proxy that the environment names, as libcurl does natively.
import type { ClientRequest, OutgoingHttpHeaders, RequestOptions } from 'node:http';
import { isIP } from 'node:net';

function variable(name: string): string | undefined {
  return process.env[name] || process.env[name.toUpperCase()];
}

function proxyFor(url: URL): URL | undefined {
  const exempt = (variable('no_proxy') ?? '').split(/[\s,]+/).filter(Boolean);
  const isExempt = exempt.some((host) => {
    return host === '*' || `.${url.hostname}`.endsWith(`.${host.replace(/^\./, '').toLowerCase()}`);
  });
  const proxy = variable(`${url.protocol.slice(0, -1)}_proxy`) ?? variable('all_proxy');
  return proxy && !isExempt ? new URL(proxy.includes('://') ? proxy : `http://${proxy}`) : undefined;
}

function clientFor(url: URL) {
  return url.protocol === 'https:' ? import('node:https') : import('node:http');
}

function loginFor({ username, password }: URL): OutgoingHttpHeaders {
  const login = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');
  return username ? { 'Proxy-Authorization': `Basic ${login}` } : {};
}

/** Each request has a connection of its own, so that none is ever sent twice. */
export async function connect(
  url: URL,
  method: string,
  headers: OutgoingHttpHeaders,
  avoidsProxy: boolean,
): Promise<ClientRequest> {
  const client = await clientFor(url);
  const proxy = avoidsProxy ? undefined : proxyFor(url);
  if (!proxy) {
    return client.request(url, { method, headers, agent: false });
  }
  const [proxyClient, tls] = [await clientFor(proxy), await import('node:tls')];
  const toProxy = (options: RequestOptions) => {
    const all = { ...options.headers, ...loginFor(proxy), Host: url.host };
    return proxyClient.request(proxy.origin, { ...options, headers: all, agent: false });
  };
  if (url.protocol === 'http:') {
    return toProxy({ method, headers, path: url.href });
  }
  const createConnection: RequestOptions['createConnection'] = (_, done) => {
    const tunnel = toProxy({ method: 'CONNECT', path: `${url.hostname}:${url.port || 443}` });
    tunnel.on('error', done).on('connect', ({ statusCode }, socket) => {
      const host = url.hostname;
      if (statusCode === 200) {
        done(null, tls.connect({ socket, host, servername: isIP(host) ? undefined : host }));
      } else {
        done(new Error(`the proxy answers HTTP ${statusCode}`), socket.destroy());
      }
    });
    tunnel.end();
    return undefined;
  };
  return client.request(url, { method, headers, createConnection, defaultPort: 443 });
}
