import { fail } from './errors.js';
import { type FileSystem, FOLDER, OPEN, type OpenFile, REGULAR_FILE } from './files.js';
import type { Status } from './files.js';

interface Entry {
  number: bigint;
  /** A folder has none. */
  bytes?: Uint8Array;
  size: number;
}

/** The root is also the working folder. */
function resolve(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..') {
      parts.pop();
    } else if (part && part !== '.') {
      parts.push(part);
    }
  }
  return parts.join('/');
}

function folderOf(name: string): string {
  return name.slice(0, Math.max(name.lastIndexOf('/'), 0));
}

function statusOf({ bytes, size, number }: Entry): Status {
  const mode = BigInt(bytes ? REGULAR_FILE | 0o644 : FOLDER | 0o755);
  return { mode, size: BigInt(size), mtimeNs: 0n, dev: 1n, ino: number };
}

function openEntry(entry: Entry): OpenFile {
  const contents = () => entry.bytes ?? fail('EISDIR');
  return {
    read(into, position) {
      const part = contents().subarray(position, Math.min(entry.size, position + into.length));
      into.set(part);
      return part.length;
    },
    write(bytes, position) {
      const end = position + bytes.length;
      if (end > contents().length) {
        const larger = new Uint8Array(Math.max(end, 2 * entry.size));
        larger.set(contents());
        entry.bytes = larger;
      }
      contents().set(bytes, position);
      entry.size = Math.max(entry.size, end);
      return bytes.length;
    },
    stat: () => statusOf(entry),
    chmod() {},
    sync() {},
    lock: () => undefined,
    close() {},
  };
}

/** Files that never touch a disk, for the API. */
export class MemoryFiles implements FileSystem {
  readonly #entries = new Map<string, Entry>([['', { number: 0n, size: 0 }]]);
  #lastNumber = 0n;
  readonly #lastGiven: bigint;

  constructor(files: Record<string, Uint8Array>) {
    for (const [path, bytes] of Object.entries(files)) {
      const name = resolve(path);
      for (let folder = folderOf(name); !this.#entries.has(folder); folder = folderOf(folder)) {
        this.#add(folder);
      }
      this.#add(name, bytes);
    }
    this.#lastGiven = this.#lastNumber;
  }

  /** All that the program wrote, less its hidden records. */
  written(): Record<string, Uint8Array> {
    const files = [...this.#entries].flatMap(([name, { bytes, size, number }]) => {
      const isResult = bytes && number > this.#lastGiven && !/(^|\/)\.quarry-/.test(name);
      return isResult ? [[name, size < bytes.length ? bytes.slice(0, size) : bytes] as const] : [];
    });
    return Object.fromEntries(files.sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  #add(name: string, bytes?: Uint8Array): Entry {
    const entry = { number: ++this.#lastNumber, bytes, size: bytes?.length ?? 0 };
    this.#entries.set(name, entry);
    return entry;
  }

  /** Where something can be made. */
  #place(path: string): string {
    const name = resolve(path);
    return name && this.#find(`/${folderOf(name)}`).bytes ? fail('ENOTDIR') : name;
  }

  #find(path: string): Entry {
    return (path && this.#entries.get(this.#place(path))) || fail('ENOENT');
  }

  open(path: string, flags: number): OpenFile {
    const name = this.#place(path);
    if (flags & OPEN.exclusive && this.#entries.has(name)) {
      fail('EEXIST');
    }
    const isNew = flags & OPEN.truncate || (flags & OPEN.create && !this.#entries.has(name));
    return openEntry(isNew ? this.#add(name, new Uint8Array()) : this.#find(path));
  }

  stat(path: string): Status {
    return statusOf(this.#find(path));
  }

  access(path: string): void {
    this.#find(path);
  }

  list(path: string): string[] {
    const folder = this.#find(path).bytes ? fail('ENOTDIR') : resolve(path);
    const names = [...this.#entries.keys()].filter((name) => name && folderOf(name) === folder);
    return names.map((name) => name.slice(name.lastIndexOf('/') + 1));
  }

  mkdir(path: string): void {
    const name = this.#place(path);
    this.#add(this.#entries.has(name) ? fail('EEXIST') : name);
  }

  rmdir(path: string): void {
    this.#entries.delete(this.list(path).length > 0 ? fail('ENOTEMPTY') : resolve(path));
  }

  unlink(path: string): void {
    this.#entries.delete(this.#find(path).bytes ? resolve(path) : fail('EISDIR'));
  }

  rename(from: string, to: string): void {
    const [entry, name] = [this.#find(from), this.#place(to)];
    this.unlink(from);
    this.#entries.set(name, entry);
  }

  exchange(first: string, second: string): void {
    const other = this.#find(second);
    this.rename(first, second);
    this.#entries.set(resolve(first), other);
  }

  realpath(path: string): string {
    this.#find(path);
    return `/${resolve(path)}`;
  }

  readlink(): string {
    return fail('EINVAL');
  }
}
