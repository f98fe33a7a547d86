// Small pictures of many rocks, a meadow round one, and the pack.
import { signal } from '@preact/signals';
import { make, rock } from '../makers';
import { blobOf, downloadZip } from '../state/download';
import { errand, Job, type JobSettings } from '../state/job';
import { numbersOf, type Project, type Recipe } from '../state/project';
import { attachmentsFor, filtered, findOption, workingFiles } from '../state/recipe';

export const GRID_COUNT = 12;
/** These choose rocks or arrange files, and change no rock's look. */
const OF_THE_PACK = [
  'seed',
  'seeds',
  'count',
  'format',
  'engine',
  'lods',
  'texture',
  'pieces',
  'atlas',
  'mask-maps',
  'bare',
];
const THUMBNAIL = { texture: 256, lods: 1 };
const MOST_WORKERS = 4;

export interface Thumbnail {
  lookKey: string;
  sheet: Blob;
  /** What the seed chose, where an option gave it several. */
  chosen: Recipe;
}

export const drawing = new Job();
export const growing = new Job();
/** By seed. One of an older look stays until it is replaced. */
export const thumbnails = signal<ReadonlyMap<number, Thumbnail>>(new Map());
export const meadow = signal<{ seed: number; scene: Blob } | undefined>(undefined);

function lookOf(from: Project): Recipe {
  return filtered(from.recipes.rock, (name) => !OF_THE_PACK.includes(name));
}

export function lookKeyOf(from: Project): string {
  return JSON.stringify([lookOf(from), attachmentsFor(from, 'rock')]);
}

export function gridSeeds(from: Project): number[] {
  return Array.from({ length: GRID_COUNT }, (_, i) => Number(from.recipes.rock.seed ?? 1) + i);
}

export function chosenSeeds(from: Project): number[] {
  return numbersOf(from.recipes.rock.seeds);
}

async function drawThumbnail(from: Project, seed: number, signal: AbortSignal): Promise<Thumbnail> {
  const files = workingFiles(from, 'rock');
  const made = await rock(
    { ...lookOf(from), ...THUMBNAIL, seed },
    { signal, files, output: 'pack/' },
  );
  const [{ preset }] = made.report.rocks as [{ preset: string }];
  const sheet = blobOf(made.files['pack/contact-sheet.png']);
  return { lookKey: lookKeyOf(from), sheet, chosen: { preset } };
}

export function drawGrid(from: Project): void {
  const seeds = gridSeeds(from);
  thumbnails.value = new Map([...thumbnails.value].filter(([seed]) => seeds.includes(seed)));
  void drawing.start('Making rocks', async ({ signal, onProgress }) => {
    const isStale = (seed: number) => thumbnails.value.get(seed)?.lookKey !== lookKeyOf(from);
    const waiting = seeds.filter(isStale);
    const work = async () => {
      for (let seed; (seed = waiting.shift()) !== undefined;) {
        const thumbnail = await drawThumbnail(from, seed, signal);
        thumbnails.value = new Map(thumbnails.value).set(seed, thumbnail);
        onProgress('Making rocks', 1 - seeds.filter(isStale).length / GRID_COUNT);
      }
    };
    const workers = Math.min(navigator.hardwareConcurrency, MOST_WORKERS);
    await Promise.all(Array.from({ length: workers }, work));
  });
}

/** A meadow shows a textured rock of a preset, so not a blockout or flat facets. */
export function fitsMeadow({ recipes: { rock } }: Project): boolean {
  return !rock.shape && rock.style !== 'flat';
}

export function growMeadow(from: Project, seed: number): void {
  void growing.start('Growing a meadow', async (settings: JobSettings) => {
    const { chosen } =
      thumbnails.value.get(seed) ?? (await drawThumbnail(from, seed, settings.signal));
    const options = filtered({ ...lookOf(from), ...chosen, seed }, (name) => {
      return name !== 'size' && findOption('meadow', name);
    });
    const made = await make('meadow', [], options, {
      ...settings,
      files: workingFiles(from, 'rock'),
    });
    meadow.value = { seed, scene: blobOf(made.bytes) };
  });
}

export function downloadPack(from: Project): void {
  void errand.start('Making the pack', async (settings) => {
    const files = workingFiles(from, 'rock');
    const made = await rock(from.recipes.rock, { ...settings, files, output: 'rocks/' });
    await downloadZip('rocks.zip', made.files, 'rocks/');
  });
}
