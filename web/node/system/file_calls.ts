// The calls that src/system/wasm/files.c makes, and those of WASI that the C library makes.
import { fail } from './errors.js';
import type { FileSystem, OpenFile, Status } from './files.js';
import { type Heap, packTexts } from './heap.js';
import type { Calls } from './program.js';

const STANDARD_STREAMS = 3;
const NANOSECONDS = 1_000_000_000n;
const WASI = { terminal: 2, file: 4, statusSize: 24, vectorSize: 8 };

export interface Streams {
  write(stream: number, bytes: Uint8Array): Promise<void> | undefined;
  isTerminal(stream: number): boolean;
}

function andThen(work: Promise<void> | undefined, next: () => void) {
  return work ? work.then(next) : next();
}

/** `closeAll` closes what the program has left open. */
export function fileCalls(heap: Heap, files: FileSystem, streams: Streams) {
  const open = new Map<number, { file: OpenFile; position: number }>();
  let lastNumber = STANDARD_STREAMS;
  const opened = (number: number) => open.get(number) ?? fail('EBADF');
  const text = (address: number) => heap.text(address);

  function putStatus(address: number, { mode, size, mtimeNs, dev, ino }: Status) {
    const time = [mtimeNs / NANOSECONDS, mtimeNs % NANOSECONDS];
    const halves = [dev, ino, ino >> 32n].map((value) => BigInt.asUintN(32, value));
    heap.putDoubles(address, [mode, size, ...time, ...halves].map(Number));
  }

  function vectors(address: number, count: number): Uint8Array[] {
    return Array.from({ length: count }, (_, i) => address + i * WASI.vectorSize).map((vector) => {
      return heap.bytes(heap.word(vector), heap.word(vector + 4));
    });
  }

  function transfer(way: 'read' | 'write', number: number, parts: Uint8Array[]): number {
    const entry = opened(number);
    const start = entry.position;
    for (const part of parts.filter(({ length }) => length > 0)) {
      const count = entry.file[way](part, entry.position);
      entry.position += count;
      if (count < part.length) {
        break;
      }
    }
    return entry.position - start;
  }

  function close(number: number) {
    const { file } = opened(number);
    open.delete(number);
    file.close();
  }

  const calls: Calls = {
    open(path, flags, mode) {
      open.set(++lastNumber, { file: files.open(text(path), flags, mode), position: 0 });
      return lastNumber;
    },
    stat: (path, follows, status) => putStatus(status, files.stat(text(path), follows !== 0)),
    fstat: (number, status) => putStatus(status, opened(number).file.stat()),
    fchmod: (number, mode) => opened(number).file.chmod(mode),
    lock: (number) => opened(number).file.lock(),
    access: (path, mode) => files.access(text(path), mode),
    mkdir: (path) => files.mkdir(text(path)),
    rmdir: (path) => files.rmdir(text(path)),
    unlink: (path) => files.unlink(text(path)),
    rename: (from, to) => files.rename(text(from), text(to)),
    exchange: (first, second) => files.exchange(text(first), text(second)),
    realpath: (path, into, size) => heap.putText(into, size, files.realpath(text(path))),
    readlink: (path, into, size) => heap.putText(into, size, files.readlink(text(path))),
    list: (path, into, size) => heap.putText(into, size, packTexts(files.list(text(path)))),

    fd_close: close,
    fd_sync: (number) => opened(number).file.sync(),
    fd_read(number, address, count, result) {
      heap.putWord(result, transfer('read', number, vectors(address, count)));
    },
    fd_write(number, address, count, result) {
      const parts = vectors(address, count);
      if (number >= STANDARD_STREAMS) {
        return heap.putWord(result, transfer('write', number, parts));
      }
      const bytes = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
      parts.reduce((start, part) => (bytes.set(part, start), start + part.length), 0);
      return andThen(streams.write(number, bytes), () => heap.putWord(result, bytes.length));
    },
    fd_seek(number, offset, whence, result) {
      const entry = opened(number);
      const origins = [0, entry.position, Number(entry.file.stat().size)];
      entry.position = (origins[whence] ?? fail('EINVAL')) + Number(offset);
      heap.view(result).setBigInt64(0, BigInt(entry.position), true);
    },
    fd_fdstat_get(number, result) {
      const isTerminal = number < STANDARD_STREAMS && streams.isTerminal(number);
      heap.bytes(result, WASI.statusSize).fill(0)[0] = isTerminal ? WASI.terminal : WASI.file;
    },
  };
  return { calls, closeAll: () => [...open.keys()].forEach(close) };
}
