// Vite's dev server, which moves a package's scripts away from its other files.
import { execFileSync, spawn } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { temporaryFolder } from '../support/command.mjs';
import { assertStatueMovesAt } from './moves.mjs';

const PAGE = `<!doctype html><link rel="icon" href="data:,">
<script type="module">import 'quarry-scene';</script>
<quarry-scene src="/statue/scene.glb"></quarry-scene>`;

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const [address] = line.match(/http:\/\/127\.0\.0\.1:\d+\//) ?? [];
    if (address) {
      return address;
    }
  }
  throw new Error('Vite did not start');
}

/** `source` is the package, as npm takes it, and `statue` a site. There is no configuration. */
export async function checkViteDevServer(source, statue) {
  console.log("Starting Vite's dev server");
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'package.json'), '{}');
  writeFileSync(join(cwd, 'index.html'), PAGE);
  cpSync(join(statue, 'scene.glb'), join(cwd, 'public/statue/scene.glb'));
  execFileSync('npm', ['install', '--no-audit', '--no-fund', 'vite@7', source], { cwd });
  const args = ['node_modules/vite/bin/vite.js', '--host', '127.0.0.1'];
  const server = spawn(process.execPath, args, { cwd, env: { ...process.env, NO_COLOR: '1' } });
  try {
    await assertStatueMovesAt(await addressOf(server));
  } finally {
    server.kill();
  }
}
