// The npm package's command and API, as the build leaves them.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BUILD } from '../command.mjs';

export const MAKERS = join(BUILD, 'web/makers');
const COMMAND = join(MAKERS, 'quarry.js');

/** Environments for WebGPU: Chromium's software driver, and none. */
export const SOFTWARE_GPU = { VK_ICD_FILENAMES: '/usr/lib/chromium/vk_swiftshader_icd.json' };
export const NO_GPU = { VK_ICD_FILENAMES: join(MAKERS, 'no-driver.json') };

export function importApi() {
  return import(pathToFileURL(join(MAKERS, 'node.js')));
}

/** The command must exit with `status`. Returns {stdout, stderr}. */
export function wasmQuarry(args, { cwd, env, status = 0 } = {}) {
  const options = { cwd, env: { ...process.env, ...env }, encoding: 'utf8' };
  const result = spawnSync(process.execPath, [COMMAND, ...args], options);
  assert.equal(result.status, status, `quarry ${args.join(' ')}\n${result.stderr}`);
  return result;
}

export function startWasmQuarry(args, env) {
  return spawn(process.execPath, [COMMAND, ...args], { env: { ...process.env, ...env } });
}
