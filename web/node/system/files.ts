// A file system as the program needs it. Failures are thrown, with Node's codes.

/** The flags of open(), as the C library numbers them. */
export const OPEN = { write: 1, readWrite: 2, create: 0o100, exclusive: 0o200, truncate: 0o1000 };
export const REGULAR_FILE = 0o100000;
export const FOLDER = 0o40000;

export interface Status {
  mode: bigint;
  size: bigint;
  mtimeNs: bigint;
  dev: bigint;
  ino: bigint;
}

export interface OpenFile {
  read(into: Uint8Array, position: number): number;
  write(bytes: Uint8Array, position: number): number;
  stat(): Status;
  chmod(mode: number): void;
  sync(): void;
  /** Keeps other runs from locking the same file until this one is closed. */
  lock(): Promise<void> | undefined;
  close(): void;
}

export interface FileSystem {
  open(path: string, flags: number, mode: number): OpenFile;
  stat(path: string, followsLinks: boolean): Status;
  access(path: string, mode: number): void;
  list(folder: string): string[];
  mkdir(path: string): void;
  rmdir(path: string): void;
  unlink(path: string): void;
  rename(from: string, to: string): void;
  exchange(first: string, second: string): void;
  realpath(path: string): string;
  readlink(path: string): string;
}
