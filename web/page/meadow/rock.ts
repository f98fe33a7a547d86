// Which rock is meant: as a scene's recipe, an address or a command line says it.

/** In the order of quarry_preset. */
export const PRESETS = [
  'boulder',
  'slab',
  'river',
  'crag',
  'sandstone',
  'weathered',
  'limestone',
  'basalt',
  'cliff',
];
/** In the order of carve_append's lists, after the extent. */
export const COLOR_FLAGS = [
  'colors',
  'moss-color',
  'dust-color',
  'lichen-color',
  'snow-color',
  'wet-color',
] as const;
type Colors = Partial<Record<(typeof COLOR_FLAGS)[number], string>>;

const MOST_SEED = 2 ** 32 - 1;
const SMALLEST_METRES = 0.01;
const LARGEST_METRES = 100;
const MOST_CUTS = 24;
const MOST_ROUGHNESS = 2;
export const USUAL_ROUGHNESS = 1;

/** The flags of `quarry rock`. Those that are left out are the preset's to choose. */
export interface Rock extends Colors {
  seed: number;
  preset: string;
  size?: number;
  cuts?: number;
  roughness?: number;
  moss?: number;
  dust?: number;
  lichen?: number;
  snow?: number;
  wet?: number;
  extent?: number[];
  'texture-set'?: string;
  'texture-set-size'?: number;
}

function within(value: unknown, least: number, most: number): number | undefined {
  return typeof value === 'number' && value >= least && value <= most ? value : undefined;
}

function wholeWithin(value: unknown, most: number): number | undefined {
  return Number.isInteger(value) ? within(value, 0, most) : undefined;
}

function readExtent(value: unknown): number[] | undefined {
  const fits = (side: unknown) => within(side, SMALLEST_METRES, LARGEST_METRES) !== undefined;
  return Array.isArray(value) && value.length === 3 && value.every(fits) ? value : undefined;
}

function readColors(values: Record<string, unknown>): Colors {
  const colors: Colors = {};
  for (const flag of COLOR_FLAGS) {
    const value = values[flag];
    if (typeof value === 'string' && /^#[\da-f]{6}(,#[\da-f]{6}){0,2}$/.test(value)) {
      colors[flag] = value;
    }
  }
  return colors;
}

/** What an address may choose. Whatever is missing or out of range takes the value in `usual`. */
function readChoice(values: Record<string, unknown>, usual: Rock): Rock {
  const size = within(values.size, SMALLEST_METRES, LARGEST_METRES) ?? usual.size;
  return {
    ...usual,
    seed: wholeWithin(values.seed, MOST_SEED) ?? usual.seed,
    preset: PRESETS.find((name) => name === values.preset) ?? usual.preset,
    size,
    extent: size === undefined ? usual.extent : undefined,
  };
}

export function rockOfRecipe(recipe: unknown): Rock {
  const values: Record<string, unknown> = { ...(recipe as object) };
  const roughness = within(values.roughness, 0, MOST_ROUGHNESS);
  const scan = typeof values['texture-set'] === 'string' ? values['texture-set'] : undefined;
  return readChoice(values, {
    seed: 1,
    preset: 'boulder',
    size: undefined,
    extent: readExtent(values.extent),
    cuts: wholeWithin(values.cuts, MOST_CUTS),
    roughness: roughness === USUAL_ROUGHNESS ? undefined : roughness,
    moss: within(values.moss, 0, 1),
    dust: within(values.dust, 0, 1),
    lichen: within(values.lichen, 0, 1),
    snow: within(values.snow, Number.MIN_VALUE, 1),
    wet: within(values.wet, Number.MIN_VALUE, 1),
    ...readColors(values),
    'texture-set': scan,
    'texture-set-size': scan ? within(values['texture-set-size'], 0, LARGEST_METRES) : undefined,
  });
}

export function rockOfQuery(query: URLSearchParams, usual: Rock): Rock {
  const number = (name: string) => (query.get(name)?.trim() ? Number(query.get(name)) : undefined);
  const preset = query.get('preset')?.trim().toLowerCase();
  return readChoice({ seed: number('seed'), preset, size: number('size') }, usual);
}

function shellWord(text: string): string {
  return /^[\w.,/+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function exportCommand(rock: Rock): string {
  const flags = Object.entries(rock)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `--${name} ${shellWord(`${value}`)}`);
  return `quarry rock ${flags.join(' ')} -o rock.glb`;
}
