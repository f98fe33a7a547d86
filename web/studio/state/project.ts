// All that the user has decided, as one immutable value, and its history.
import { computed, signal } from '@preact/signals';

export type Command = 'statue' | 'clean' | 'rock';

/** As a recipe holds it. */
export type Setting = boolean | number | string | readonly (number | string)[];
export type Recipe = Readonly<Record<string, Setting>>;
export type Changes = Record<string, Setting | undefined>;

/** Files by path. Each is the key of its bytes in `blobs`, so that a project stays plain JSON. */
export type FileKeys = Readonly<Record<string, string>>;

export interface Model {
  path: string;
  /** With the textures and buffers that came with it. */
  files: FileKeys;
  /** The nodes and materials that can be left out. */
  parts: readonly string[];
}

/** The page that the statue is tried on. */
export interface Page {
  backdrop: 'dark' | 'light' | 'own';
  color: string;
  frame: 'desktop' | 'phone' | 'alone';
}

export interface Project {
  model?: Model;
  /** The files that options name. */
  attachments: FileKeys;
  recipes: Readonly<Record<Command, Recipe>>;
  page: Page;
}

export interface History {
  projects: readonly Project[];
  at: number;
}

const MOST_STEPS = 100;
/** Undo reaches back over this many models, so that memory stays flat however many are tried. */
const MOST_MODELS = 3;
/** Edits of one option that follow each other this closely are one step, as when dragging. */
const GESTURE_MS = 700;

const EMPTY: Project = {
  attachments: {},
  recipes: { statue: {}, clean: {}, rock: {} },
  page: { backdrop: 'dark', color: '#1d2b3a', frame: 'desktop' },
};

export const blobs = new Map<string, Blob>();
export const history = signal<History>({ projects: [EMPTY], at: 0 });
export const project = computed(() => history.value.projects[history.value.at] ?? EMPTY);
export const canUndo = computed(() => history.value.at > 0);
export const canRedo = computed(() => history.value.at < history.value.projects.length - 1);

let gesture = { name: '', endsAt: 0 };

export function keysInUse({ projects }: History): Set<string> {
  const lists = projects.flatMap((each) => [each.attachments, each.model?.files ?? {}]);
  return new Set(lists.flatMap((files) => Object.values(files)));
}

function trimmed(projects: Project[]): Project[] {
  const models = new Set<string | undefined>();
  let first = projects.length;
  for (const { model } of [...projects].reverse()) {
    if (model && models.add(model.files[model.path]).size > MOST_MODELS) {
      break;
    }
    first--;
  }
  return projects.slice(first).slice(-MOST_STEPS);
}

/** Makes `next` a step of the history, or a part of the last one if that was of `gestureName`. */
export function commit(next: Project, gestureName = ''): void {
  if (JSON.stringify(next) === JSON.stringify(project.value)) {
    return;
  }
  const { projects, at } = history.value;
  const goesOn = gestureName && gestureName === gesture.name && Date.now() < gesture.endsAt;
  gesture = { name: gestureName, endsAt: Date.now() + GESTURE_MS };
  const kept = trimmed([...projects.slice(0, goesOn ? at : at + 1), next]);
  history.value = { projects: kept, at: kept.length - 1 };

  const inUse = keysInUse(history.value);
  [...blobs.keys()].filter((key) => !inUse.has(key)).forEach((key) => blobs.delete(key));
}

export function step(by: -1 | 1): void {
  const { projects, at } = history.value;
  gesture.name = '';
  if (projects[at + by]) {
    history.value = { projects, at: at + by };
  }
}

/** An undefined value or an empty list returns the option to its default. */
export function changed(from: Project, command: Command, changes: Changes): Project {
  const entries = Object.entries({ ...from.recipes[command], ...changes });
  const isSet = (value?: Setting) => value !== undefined && String(value) !== '';
  const recipe = Object.fromEntries(entries.filter(([, value]) => isSet(value))) as Recipe;
  return { ...from, recipes: { ...from.recipes, [command]: recipe } };
}

export function setOptions(command: Command, changes: Changes): void {
  commit(changed(project.value, command, changes));
}

/** For sliders and held keys, whose many small changes are undone together. */
export function adjustOptions(command: Command, changes: Changes): void {
  commit(changed(project.value, command, changes), `${command} ${Object.keys(changes).join()}`);
}

export function setPage(changes: Partial<Page>): void {
  const page = { ...project.value.page, ...changes };
  commit({ ...project.value, page }, `page ${Object.keys(changes).join()}`);
}

export function modelKeyOf({ model }: Project): string {
  return model?.files[model.path] ?? '';
}

/** Call `commit` before anything else can run, since it drops the files that no step uses. */
export function keep(files: Record<string, Blob>): FileKeys {
  const entries = Object.entries(files).map(([path, blob]) => {
    const key = `file-${crypto.getRandomValues(new Uint32Array(3)).join('-')}`;
    blobs.set(key, blob);
    return [path, key];
  });
  return Object.fromEntries(entries) as FileKeys;
}

export function filesOf(keys: FileKeys): Record<string, Blob> {
  const entries = Object.entries(keys).map(([path, key]) => [path, blobs.get(key)] as const);
  return Object.fromEntries(entries.filter(([, blob]) => blob)) as Record<string, Blob>;
}

export function listOf(value: Setting | undefined): string[] {
  const isOneItem = !Array.isArray(value) || typeof value[0] === 'number';
  return value === undefined ? [] : isOneItem ? [String(value)] : value.map(String);
}

export function numbersOf(value: Setting | undefined): number[] {
  return value === undefined ? [] : String(value).split(',').map(Number);
}

/** To the thousandth, which is finer than a pixel on a statue and keeps recipes readable. */
export function rounded(values: readonly number[]): number[] {
  return values.map((value) => Math.round(value * 1000) / 1000);
}
