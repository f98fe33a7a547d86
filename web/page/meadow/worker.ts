// Carves meadows off the page's thread: a typed face for src/host/web/carve_exports.c.
import type { Scene } from '../../element/types';
import { compileWasm, startWasm, type Program } from '../../element/wasm';
import { COLOR_FLAGS, PRESETS, USUAL_ROUGHNESS, type Rock } from './rock';

type Address = number;

interface CarveModule {
  _carve_define(...values: number[]): void;
  _carve_coat(lichen: number, snow: number, wet: number): void;
  _carve_append(list: number, value: number): void;
  _carve_meadow(): number;
  _carve_mesh(index: number): Address;
  _carve_image(index: number): Address;
  _carve_numbers(index: number): Address;
}

/** A C `part`: its name, its two counts, and copies of the starts of its arrays. */
interface Part {
  name: string;
  counts: [number, number];
  copy(array: number, bytes: number): ArrayBuffer;
}

export type CarveReply = { scene: Scene } | { failure: string };

const NAME_BYTES = 40;
const started = compileWasm(new URL('./quarry-worker.wasm', import.meta.url)).then((code) =>
  startWasm<CarveModule>(code),
);

function* partsOf(buffer: ArrayBuffer, describe: (index: number) => Address): Generator<Part> {
  for (let index = 0, address; (address = describe(index)); index++) {
    const [nameAddress, first = 0, second = 0, ...arrays] = new Uint32Array(buffer, address, 7);
    const letters = new Uint8Array(buffer, nameAddress, NAME_BYTES);
    yield {
      name: new TextDecoder().decode(letters.slice(0, letters.indexOf(0))),
      counts: [first, second],
      copy: (array, bytes) => new Uint8Array(buffer, arrays[array], bytes).slice().buffer,
    };
  }
}

function define(c: CarveModule, rock: Rock): void {
  const { seed, size = NaN, cuts = -1, moss = NaN, dust = NaN } = rock;
  const roughness = rock.roughness ?? USUAL_ROUGHNESS;
  c._carve_define(seed, PRESETS.indexOf(rock.preset), size, cuts, roughness, moss, dust);
  c._carve_coat(rock.lichen ?? NaN, rock.snow ?? 0, rock.wet ?? 0);
  const channels = (text = '') => text.match(/\w\w/g)?.map((pair) => parseInt(pair, 16) / 255);
  const lists = [rock.extent, ...COLOR_FLAGS.map((flag) => channels(rock[flag]))];
  lists.forEach((values, list) => values?.forEach((value) => c._carve_append(list, value)));
}

function carve({ module: c, memory }: Program<CarveModule>, rock: Rock): Scene {
  define(c, rock);
  if (!c._carve_meadow()) {
    throw new Error('there is not enough memory');
  }
  const scene: Scene = { meshes: [], images: new Map(), numbers: new Map(), recipe: rock };
  for (const { counts, copy } of partsOf(memory.buffer, (index) => c._carve_mesh(index))) {
    const [vertices, triangles] = counts;
    scene.meshes.push({
      positions: new Float32Array(copy(0, 12 * vertices)),
      normals: new Float32Array(copy(1, 12 * vertices)),
      shade: new Uint8Array(copy(2, 4 * vertices)),
      indices: new Uint32Array(copy(3, 12 * triangles)),
    });
  }
  for (const { name, counts, copy } of partsOf(memory.buffer, (index) => c._carve_image(index))) {
    const [width, height] = counts;
    const pixels = new Uint8ClampedArray(copy(0, 4 * width * height));
    scene.images.set(name, new ImageData(pixels, width, height));
  }
  for (const { name, counts, copy } of partsOf(memory.buffer, (index) => c._carve_numbers(index))) {
    scene.numbers.set(name, [...new Float32Array(copy(0, 4 * counts[0]))]);
  }
  return scene;
}

addEventListener('message', async ({ data }: MessageEvent<Rock>) => {
  try {
    postMessage({ scene: carve(await started, data) } satisfies CarveReply);
  } catch (error) {
    postMessage({ failure: (error as Error).message } satisfies CarveReply);
  }
});
