// Makes the statue in two runs, so that only an edit of the pose pays for posing the figure.
import { signal } from '@preact/signals';
import { QuarryError, run, flags, statue, type Made, type Result } from '../makers';
import { blobOf } from '../state/download';
import { Job, type JobSettings } from '../state/job';
import { filesOf, modelKeyOf, type Project, type Recipe } from '../state/project';
import { attachmentsFor, filtered, findOption, workingFiles } from '../state/recipe';
import { isLive } from './appearance';

/** What the command reports, as far as the studio reads it. */
export interface Report {
  up: string;
  front: string;
  rigid: boolean;
  cut_fraction: number;
  landmarks: Record<'chin' | 'chest' | 'collarbones', number[]>;
  wound: string[];
  'crack-line': string[];
  align?: number[];
}

export interface Statue {
  key: string;
  modelKey: string;
  scene: Blob;
  report: Report;
  notes: string[];
  warnings: string[];
}

const FIGURE = 'posed.figure';
const POINTS = 'posed.points';
/** Undo finds this many results ready. */
const REMEMBERED = { figures: 2, statues: 8 };

export const making = new Job();
/** The latest that was made, which stays while the next is in the making or has failed. */
export const latest = signal<Statue | undefined>(undefined);
/** The model's surface as it lies in its file: six numbers a point, its place and its normal. */
export const cloud = signal<{ modelKey: string; points: Float32Array } | undefined>(undefined);

const figures = new Map<string, Result>();
const statues = new Map<string, Statue>();

function remember<Value>(cache: Map<string, Value>, key: string, value: Value, most: number) {
  cache.delete(key);
  cache.set(key, value);
  [...cache.keys()].slice(0, -most).forEach((old) => cache.delete(old));
}

export function isOfPose(name: string): boolean {
  const groups = ['up', 'rigid'].map((one) => findOption('statue', one)?.group);
  return groups.includes(findOption('statue', name)?.group);
}

function keyOf(from: Project, recipe: Recipe, attachments = {}): string {
  return JSON.stringify([modelKeyOf(from), Object.entries(recipe).sort(), attachments]);
}

function bakedRecipe(from: Project): Recipe {
  return filtered(from.recipes.statue, (name) => !isLive(name));
}

/** Changes whenever the scene must be made again. */
export function statueKeyOf(from: Project): string {
  return keyOf(from, bakedRecipe(from), attachmentsFor(from, 'statue'));
}

function showCloud(from: Project, result: Result | undefined): void {
  const bytes = result?.files[POINTS];
  if (bytes) {
    const points = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.byteLength / 4);
    cloud.value = { modelKey: modelKeyOf(from), points };
  }
}

async function pose(from: Project, settings: JobSettings): Promise<Result> {
  const recipe = filtered(from.recipes.statue, isOfPose);
  const key = keyOf(from, recipe);
  const args = ['statue', ...flags('statue', recipe), '-o', FIGURE, '--', from.model?.path ?? ''];
  try {
    const posed =
      figures.get(key) ?? (await run(args, { ...settings, files: workingFiles(from, 'statue') }));
    remember(figures, key, posed, REMEMBERED.figures);
    showCloud(from, posed);
    return posed;
  } catch (error) {
    showCloud(from, error instanceof QuarryError ? error.result : undefined);
    throw error;
  }
}

/** Runs `quarry statue` with `recipe`, whose pose must be the project's. */
export async function carve(from: Project, recipe: Recipe, settings: JobSettings, output?: string) {
  const posed = await pose(from, settings);
  const files = {
    ...filesOf(attachmentsFor(from, 'statue')),
    [FIGURE]: blobOf(posed.files[FIGURE]),
  };
  const made: Made = await statue(FIGURE, recipe, { ...settings, files, output });
  return {
    ...made,
    notes: [...posed.notes, ...made.notes],
    warnings: [...posed.warnings, ...made.warnings],
  };
}

async function show(from: Project, settings: JobSettings): Promise<void> {
  const key = statueKeyOf(from);
  let found = statues.get(key);
  if (!found) {
    const { bytes, report, notes, warnings } = await carve(from, bakedRecipe(from), settings);
    const made = { scene: blobOf(bytes), report: report as unknown as Report, notes, warnings };
    found = { key, modelKey: modelKeyOf(from), ...made };
  } else if (cloud.value?.modelKey !== found.modelKey) {
    await pose(from, settings);
  }
  settings.signal.throwIfAborted();
  remember(statues, key, found, REMEMBERED.statues);
  latest.value = found;
}

export function makeStatue(from: Project): void {
  void making.start('Reading the model', async (settings) => {
    try {
      await show(from, settings);
    } catch (error) {
      // A picture that can't be aligned needs a statue to be aligned with by hand.
      if (from.recipes.statue.concept && latest.value?.modelKey !== modelKeyOf(from)) {
        const plain = filtered(from.recipes.statue, (name) => !['concept', 'align'].includes(name));
        await show({ ...from, recipes: { ...from.recipes, statue: plain } }, settings);
      }
      throw error;
    }
  });
}
