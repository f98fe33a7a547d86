// Which rock is meant: as a scene's recipe, an address or a command line says it.

/** In the order of quarry_preset. */
export const PRESETS = ['boulder', 'slab', 'river', 'crag', 'sandstone'];
const MOST_SEED = 2 ** 32 - 1;
const SMALLEST_METRES = 0.01;
const LARGEST_METRES = 100;
const MOST_CUTS = 24;
const MOST_ROUGHNESS = 2;
export const USUAL_ROUGHNESS = 1;

/** The flags of `quarry rock`. Those that are left out are the preset's to choose. */
export interface Rock {
  seed: number;
  preset: string;
  size?: number;
  cuts?: number;
  roughness?: number;
  moss?: number;
  dust?: number;
}

function within(value: unknown, least: number, most: number): number | undefined {
  return typeof value === 'number' && value >= least && value <= most ? value : undefined;
}

function wholeWithin(value: unknown, most: number): number | undefined {
  return Number.isInteger(value) ? within(value, 0, most) : undefined;
}

/** Whatever is missing or out of range takes the value in `usual`. */
function readRock(values: Record<string, unknown>, usual: Rock): Rock {
  const roughness = within(values.roughness, 0, MOST_ROUGHNESS) ?? usual.roughness;
  return {
    seed: wholeWithin(values.seed, MOST_SEED) ?? usual.seed,
    preset: PRESETS.find((name) => name === values.preset) ?? usual.preset,
    size: within(values.size, SMALLEST_METRES, LARGEST_METRES) ?? usual.size,
    cuts: wholeWithin(values.cuts, MOST_CUTS) ?? usual.cuts,
    roughness: roughness === USUAL_ROUGHNESS ? undefined : roughness,
    moss: within(values.moss, 0, 1) ?? usual.moss,
    dust: within(values.dust, 0, 1) ?? usual.dust,
  };
}

export function rockOfRecipe(recipe: unknown): Rock {
  return readRock({ ...(recipe as object) }, { seed: 1, preset: 'boulder' });
}

export function rockOfQuery(query: URLSearchParams, usual: Rock): Rock {
  const number = (name: string) => (query.get(name)?.trim() ? Number(query.get(name)) : undefined);
  const preset = query.get('preset')?.trim().toLowerCase();
  return readRock({ seed: number('seed'), preset, size: number('size') }, usual);
}

export function exportCommand(rock: Rock): string {
  const flags = Object.entries(rock)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `--${name} ${value}`);
  return `quarry rock ${flags.join(' ')} -o rock.glb`;
}
