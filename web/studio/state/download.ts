import { zip } from 'fflate';

/** Long enough for any browser to have started the download. */
const KEEP_MS = 30_000;

export function blobOf(bytes: Uint8Array | undefined, type = ''): Blob {
  return new Blob([(bytes ?? new Uint8Array()) as Uint8Array<ArrayBuffer>], { type });
}

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/** Zips what `folder` holds, without hidden files, which are the command's own records. */
export async function downloadZip(name: string, files: Record<string, Uint8Array>, folder: string) {
  const shown = Object.entries(files)
    .filter(([path]) => path.startsWith(folder) && !/(^|\/)\./.test(path))
    .map(([path, bytes]) => [path.slice(folder.length), bytes] as const);
  const bytes = await new Promise<Uint8Array>((resolve, reject) => {
    zip(Object.fromEntries(shown), (error, data) => (error ? reject(error) : resolve(data)));
  });
  download(name, blobOf(bytes, 'application/zip'));
}

/** A file's name without its folder and ending. */
export function stemOf(path = ''): string {
  return path.replace(/^.*\//, '').replace(/\.[^.]*$/, '');
}
