// Stands in for flock(), which Node lacks, with a file that holds its owner's process number.
import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../system/errors.js';

const RETRY_MILLISECONDS = 20;
/** A lock is held for a few renames, so one that lasts this long has lost its owner. */
const MOST_RETRIES = 500;

function isAbandoned(file: string): boolean {
  try {
    process.kill(Number(readFileSync(file, 'utf8')) || process.pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/** Resolves to the function that unlocks. */
export async function lockPath(path: string): Promise<() => void> {
  const file = join(tmpdir(), `quarry-lock-${createHash('sha256').update(path).digest('hex')}`);
  const unlock = () => rmSync(file, { force: true });
  for (let retries = 1; ; retries++) {
    try {
      writeFileSync(file, String(process.pid), { flag: 'wx' });
      return unlock;
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') {
        throw error;
      }
    }
    if (retries % MOST_RETRIES === 0 || isAbandoned(file)) {
      unlock();
    }
    await sleep(RETRY_MILLISECONDS);
  }
}
