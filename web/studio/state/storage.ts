// Keeps the history and its files in IndexedDB, so that they outlive the page.
import { signal } from '@preact/signals';
import { createStore, delMany, get, getMany, keys, setMany } from 'idb-keyval';
import { blobs, history, keysInUse, type History } from './project';

/** Studios in different folders of one host keep their work apart. */
const store = createStore(`quarry-studio ${new URL('.', location.href).pathname}`, 'project');
const HISTORY = 'history';

export const saving = signal<'saved' | 'saving' | 'failed'>('saved');

async function write(now: History): Promise<void> {
  const inUse = keysInUse(now);
  const files = [...inUse].map((key) => [key, blobs.get(key)] as const);
  const stored = new Set(await keys<string>(store));
  const entries: [string, unknown][] = [[HISTORY, now]];
  for (const [key, blob] of files) {
    // Safari's private windows refuse to store a Blob.
    if (blob && !stored.has(key)) {
      entries.push([key, await blob.arrayBuffer()]);
    }
  }
  await setMany(entries, store);
  const unused = [...stored].filter((key) => key !== HISTORY && !inUse.has(key));
  await delMany(unused, store);
}

async function save(): Promise<void> {
  if (saving.peek() === 'saving') {
    return;
  }
  saving.value = 'saving';
  try {
    for (let written; written !== history.peek();) {
      await write((written = history.peek()));
    }
    saving.value = 'saved';
  } catch {
    saving.value = 'failed';
  }
}

async function read(): Promise<void> {
  const stored = await get<History>(HISTORY, store);
  if (stored) {
    const inUse = [...keysInUse(stored)];
    const buffers = await getMany<ArrayBuffer | undefined>(inUse, store);
    buffers.forEach((buffer, i) => buffer && blobs.set(inUse[i] as string, new Blob([buffer])));
    history.value = stored;
  }
}

export async function restoreProject(): Promise<void> {
  await read().catch(() => (saving.value = 'failed'));
  const restored = history.value;
  history.subscribe((now) => now !== restored && void save());
  addEventListener('beforeunload', (event) => {
    if (saving.value !== 'saved' && history.value !== restored) {
      event.preventDefault();
    }
  });
}
