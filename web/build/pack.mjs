// Fills dist/, which is what the npm package holds. npm runs this before it packs, and when it
// installs from a git URL.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';

// ./run package has built all of it already, and says where.
const FOLDER = process.env.QUARRY_WEB_BUILD ?? 'build/npm';
const THREE_TYPES = ['index', 'extras', 'fiber'].map((name) => `three/${name}.d.ts`);
const PUBLIC_TYPES = ['index.d.ts', 'react.d.ts', 'element/element.d.ts', ...THREE_TYPES];
const MAKERS_TYPES = ['browser/index', 'common', 'flags', 'tables', 'types'];

function node(...args) {
  execFileSync(process.execPath, args, { stdio: 'inherit' });
}

// npm also runs it after `npm ci`, which is only meant to fetch the tools.
if (process.env.npm_command !== 'ci') {
  node('web/build/runtime.mjs', FOLDER);
  node('web/build/makers.mjs', FOLDER);
  const emit = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--stripInternal'];
  node('node_modules/typescript/bin/tsc', ...emit, '--outDir', `${FOLDER}/types`);
  // The studio shares the element and the makers with the rest of the package.
  node('web/build/studio.mjs', FOLDER, 'dist');
  cpSync(`${FOLDER}/package`, 'dist', { recursive: true });
  for (const name of PUBLIC_TYPES) {
    cpSync(`${FOLDER}/types/${name}`, `dist/${name}`);
  }
  cpSync(`${FOLDER}/makers`, 'dist/makers', { recursive: true });
  for (const name of MAKERS_TYPES) {
    cpSync(`${FOLDER}/types/node/${name}.d.ts`, `dist/makers/${name}.d.ts`);
  }
}
