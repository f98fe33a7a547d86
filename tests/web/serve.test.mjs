import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { lineMatching, quarryFails, start, temporaryFolder } from '../support/command.mjs';

function makeSite() {
  const outside = temporaryFolder();
  const site = join(outside, 'site');
  mkdirSync(join(site, 'my art'), { recursive: true });
  mkdirSync(`${site}-private`);
  for (const name of ['index.html', 'quarry.wasm', 'my art/index.html']) {
    writeFileSync(join(site, name), name);
  }
  for (const name of ['secret.txt', 'site-private/secret.txt', 'site/.env']) {
    writeFileSync(join(outside, name), 'secret');
  }
  symlinkSync(outside, join(site, 'way-out'));
  symlinkSync(`${site}-private/secret.txt`, join(site, 'link.txt'));
  mkdirSync(join(site, '.git'));
  writeFileSync(join(site, '.git/config'), 'secret');
  symlinkSync('.env', join(site, 'settings.txt'));
  symlinkSync('.git', join(site, 'history'));
  symlinkSync('quarry.wasm', join(site, 'alias.wasm'));
  return site;
}

describe('quarry serve', () => {
  const site = makeSite();
  let server;
  let port;

  /** Sends the path as it is, where fetch would tidy it. */
  function ask(path, method = 'GET', headers = {}) {
    return new Promise((resolve, reject) => {
      const onResponse = async (response) => {
        const body = Buffer.concat(await response.toArray()).toString();
        resolve({ status: response.statusCode, headers: response.headers, body });
      };
      const options = { host: '127.0.0.1', port, path, method, headers };
      request(options, onResponse).on('error', reject).end();
    });
  }

  before(async () => {
    server = start(['serve', site, '--port', '0']);
    [, port] = await lineMatching(server.child.stdout, /http:\/\/127\.0\.0\.1:(\d+)\//);
  });
  after(() => server.child.kill());

  it('gives files with their types, and the page of a folder', async () => {
    assert.equal((await ask('/?particles=none')).body, 'index.html');
    assert.equal((await ask('/quarry.wasm')).headers['content-type'], 'application/wasm');
    assert.equal((await ask('/alias.wasm')).body, 'quarry.wasm');
    assert.equal((await ask('/my%20art/')).body, 'my art/index.html');
    assert.equal((await ask('/', 'HEAD')).headers['content-length'], '10');
    assert.equal((await ask('/', 'DELETE')).status, 405);
  });

  it('gives nothing beyond its folder, and nothing hidden', async () => {
    const paths = [
      '/missing',
      '/../secret.txt',
      '/%2e%2e%2fsecret.txt',
      '../secret.txt',
      '/../site-private/secret.txt',
      `/${site}/../secret.txt`,
      '/way-out/secret.txt',
      '/link.txt',
      '/.env',
      '/%2eenv',
      '/settings.txt',
      '/history/config',
      '/index.html%00.png',
      `/${'a'.repeat(5000)}`,
    ];
    for (const path of paths) {
      // Node's server refuses a target with no leading slash before Quarry sees it.
      const refusals = path.startsWith('/') ? [404] : [400, 404];
      assert.ok(refusals.includes((await ask(path)).status), path);
    }
  });

  it("keeps the query when it adds a folder's slash", async () => {
    assert.equal((await ask('/my%20art')).headers.location, './my%20art/');
    const query = '?damage=0.5&title=a%26b+c/d&bare';
    assert.equal((await ask(`/my%20art${query}`)).headers.location, `./my%20art/${query}`);
  });

  it('answers only to a loopback Host', async () => {
    const statusFor = async (host) => (await ask('/', 'GET', { host })).status;
    for (const host of ['localhost', `LocalHost:${port}`, `[::1]:${port}`, 'site.localhost:80']) {
      assert.equal(await statusFor(host), 200, host);
    }
    const others = ['site.test', 'localhost.site.test', '127.0.0.1.site.test', 'notlocalhost'];
    for (const host of others) {
      assert.equal(await statusFor(`${host}:${port}`), 403, host);
    }
  });

  it('listens on 127.0.0.1 alone', () => {
    const hexPort = Number(port).toString(16).toUpperCase().padStart(4, '0');
    const sockets = readFileSync(`/proc/${server.child.pid}/net/tcp`, 'utf8');
    assert.match(sockets, new RegExp(`: 0100007F:${hexPort} 00000000:0000 0A`));
  });

  it('names a port that is taken, and a folder that is not one', () => {
    quarryFails(['serve', site, '--port', port], 1, new RegExp(`port ${port} .*in use.*--port`));
    quarryFails(['serve', join(site, 'nowhere')], 1, /nowhere: there is no such folder/);
    quarryFails(['serve', join(site, 'index.html')], 1, /this is a file/);
    quarryFails(['serve', site, '--port', '70000'], 2, /65535/);
  });

  it('ends cleanly on Ctrl-C', async () => {
    server.child.kill('SIGINT');
    assert.equal((await server.ended).status, 0);
  });
});
