// Turns what was dropped or picked (files, folders, zips) into files by path.
import { unzip, type Unzipped } from 'fflate';

export type Dropped = Record<string, Blob>;

/** Well past what WebAssembly's memory can make anything of. */
const MOST_BYTES = 2 ** 30;
const MOST_FILES = 2000;

/** Hidden files, and the twins that macOS adds to a zip. */
function isClutter(path: string): boolean {
  return path.split('/').some((name) => name.startsWith('.') || name === '__MACOSX' || !name);
}

class Budget {
  #files = 0;
  #bytes = 0;

  spend(name: string, bytes: number): true {
    if (++this.#files > MOST_FILES || (this.#bytes += bytes) > MOST_BYTES) {
      throw new Error(`${name}: the studio takes up to 1 GB in ${MOST_FILES} files at once`);
    }
    return true;
  }
}

/** A copy, since a File can't be read once it has changed on disk. */
async function copyAll(files: [path: string, file: File][]): Promise<Dropped> {
  const budget = new Budget();
  const wanted = files.filter(([path, file]) => !isClutter(path) && budget.spend(path, file.size));
  const copies = wanted.map(async ([path, file]) => [path, new Blob([await file.arrayBuffer()])]);
  return Object.fromEntries(await Promise.all(copies)) as Dropped;
}

export function picked(files: Iterable<File>): Promise<Dropped> {
  return copyAll([...files].map((file) => [file.webkitRelativePath || file.name, file]));
}

async function walk(entry: FileSystemEntry, found: [string, File][], budget: Budget) {
  const path = entry.fullPath.slice(1);
  if (isClutter(path)) {
    return;
  }
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    budget.spend(path, file.size);
    found.push([path, file]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const read = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
  for (let batch = await read(); batch.length > 0; batch = await read()) {
    for (const child of batch) {
      await walk(child, found, budget);
    }
  }
}

/** Must be called within the drop event, after which its items are gone. */
export async function transferred({ items, files }: DataTransfer): Promise<Dropped> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) {
    return picked(files);
  }
  const [found, budget]: [[string, File][], Budget] = [[], new Budget()];
  for (const entry of entries) {
    await walk(entry, found, budget);
  }
  return copyAll(found);
}

export async function unzipped(name: string, zip: Blob): Promise<Dropped> {
  const bytes = new Uint8Array(await zip.arrayBuffer());
  const budget = new Budget();
  const entries = await new Promise<Unzipped>((resolve, reject) => {
    const filter = (entry: { name: string; originalSize: number }) =>
      !isClutter(entry.name) && budget.spend(name, entry.originalSize);
    unzip(bytes, { filter }, (error, files) => {
      return error
        ? reject(new Error(`${name}: a damaged zip (${error.message})`))
        : resolve(files);
    });
  });
  const blobs = Object.entries(entries).map(([path, data]) => {
    return [path.replaceAll('\\', '/'), new Blob([data as Uint8Array<ArrayBuffer>])];
  });
  return Object.fromEntries(blobs) as Dropped;
}
