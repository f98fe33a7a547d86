// The machine's own files. The program uses forward slashes on Windows too.
import fs from 'node:fs';
import { resolve } from 'node:path';
import { codeOf, fail } from '../system/errors.js';
import { type FileSystem, OPEN, type OpenFile } from '../system/files.js';
import { lockPath } from './lock.js';

const IS_WINDOWS = process.platform === 'win32';
const { O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_NONBLOCK = 0 } = fs.constants;
const FLAGS = [
  [OPEN.write, O_WRONLY],
  [OPEN.readWrite, O_RDWR],
  [OPEN.create, O_CREAT],
  [OPEN.exclusive, O_EXCL],
  [OPEN.truncate, O_TRUNC],
] as const;
/** Node refuses 2 GB in one call. */
const MOST_BYTES_AT_ONCE = 1 << 30;
const RETRY_MILLISECONDS = [10, 20, 50, 100, 200, 400, 800];

function openFile(path: string, flags: number, mode: number): OpenFile {
  // Without O_NONBLOCK, opening a named pipe would stop the main thread.
  const own = FLAGS.reduce((all, [theirs, ours]) => (flags & theirs ? all | ours : all), O_NONBLOCK);
  const file = fs.openSync(path, own, mode);
  let unlock: (() => void) | undefined;
  return {
    read(into, position) {
      return fs.readSync(file, into, 0, Math.min(into.length, MOST_BYTES_AT_ONCE), position);
    },
    write(bytes, position) {
      return fs.writeSync(file, bytes, 0, Math.min(bytes.length, MOST_BYTES_AT_ONCE), position);
    },
    stat: () => fs.fstatSync(file, { bigint: true }),
    chmod: (newMode) => fs.fchmodSync(file, newMode),
    sync: () => fs.fdatasyncSync(file),
    async lock() {
      unlock = await lockPath(fs.realpathSync(path));
    },
    close() {
      unlock?.();
      fs.closeSync(file);
    },
  };
}

/** On Windows a virus scanner or an indexer often holds a new file for a moment. */
function rename(from: string, to: string): void {
  for (const milliseconds of IS_WINDOWS ? RETRY_MILLISECONDS : []) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      if (!['EPERM', 'EBUSY', 'EACCES'].includes(codeOf(error) ?? '')) {
        throw error;
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
    }
  }
  fs.renameSync(from, to);
}

/**
 * Node has no call that swaps two names. Where a link can hold the old file, `second` is replaced
 * in one step. Windows refuses to replace a file that is open, but lets it be moved aside.
 */
function exchange(first: string, second: string): void {
  const aside = `${first}-old`;
  (IS_WINDOWS ? rename : fs.linkSync)(second, aside);
  try {
    rename(first, second);
  } catch (error) {
    if (IS_WINDOWS) {
      rename(aside, second);
    } else {
      fs.unlinkSync(aside);
    }
    throw error;
  }
  rename(aside, first);
}

/** The "server" of a path such as //server/share/file. */
function serverOf(path: string): string | undefined {
  return /^[\\/]{2}(?:[?.][\\/]UNC[\\/])?([^\\/]+)/i.exec(path)?.[1]?.toLowerCase();
}

/**
 * Windows sends the user's credentials to any server that a path names, so a model must not be
 * able to name one: only those of the command line and the working folder are reached.
 */
function windowsPaths(args: string[]): (path: string) => string {
  const named = [process.cwd(), ...args.map((word) => word.replace(/^(--[\w-]+=|-o)/, ''))];
  const servers = new Set(named.map(serverOf));
  return (path) => {
    // A bare "C:" is what is left above "C:/name", and would mean that drive's working folder.
    const whole = /^[a-z]:$/i.test(path) ? `${path}/` : path;
    const server = serverOf(resolve(whole));
    return !server || servers.has(server) ? whole : fail('EACCES');
  };
}

export function diskFiles(args: string[]): FileSystem {
  const own = IS_WINDOWS ? windowsPaths(args) : (path: string) => path;
  const theirs = (path: string) => {
    return IS_WINDOWS ? path.replaceAll('\\', '/').replace(/\/$/, '') : path;
  };
  const isServer = (path: string) => IS_WINDOWS && /^\/(\/[^/]*)?$/.test(path);
  return {
    open: (path, flags, mode) => openFile(own(path), flags, mode),
    stat: (path, follows) => (follows ? fs.statSync : fs.lstatSync)(own(path), { bigint: true }),
    access: (path, mode) => fs.accessSync(own(path), mode),
    list: (path) => fs.readdirSync(own(path)),
    mkdir: (path) => (isServer(path) ? fail('EEXIST') : fs.mkdirSync(own(path))),
    rmdir: (path) => fs.rmdirSync(own(path)),
    unlink: (path) => fs.unlinkSync(own(path)),
    rename: (from, to) => rename(own(from), own(to)),
    exchange: (first, second) => exchange(own(first), own(second)),
    realpath: (path) => theirs(fs.realpathSync.native(own(path))),
    readlink: (path) => theirs(fs.readlinkSync(own(path))),
  };
}
