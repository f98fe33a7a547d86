// The meadow page's own controls. The export command and the history name only rocks that were shown.
import { messageOf } from '../../element/load';
import type { Scene, View } from '../../element/types';
import { showNotice } from '../notice';
import { startCopying } from '../page';
import { Carver } from './carver';
import { exportCommand, PRESETS, rockOfQuery, rockOfRecipe, type Rock } from './rock';

/** Short enough to read out. */
const NEW_SEEDS = 100_000;

function byId<Element extends HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}

function isSame(first: Rock, second: Rock): boolean {
  return exportCommand(first) === exportCommand(second);
}

/** A line may break before a flag, but not at its hyphens. */
function unbroken(command: string): (Node | string)[] {
  return command.split(/ (?=-)/).flatMap((textContent, place) => {
    const span = Object.assign(document.createElement('span'), { textContent });
    return place > 0 ? [' ', span] : [span];
  });
}

/** Where `scan_repeats` lies in quarry_meadow_finish. */
const SCAN_REPEATS = 28;

/** The worker has no texture set, so a new rock wears that of the rock before it. */
function withScanOf(before: View['scene'], scene: Scene): Scene {
  const finishOf = ({ numbers }: View['scene']) => [...(numbers.get('meadow.finish') ?? [])];
  const finish = finishOf(scene);
  finish.splice(SCAN_REPEATS, 2, ...finishOf(before).slice(SCAN_REPEATS, SCAN_REPEATS + 2));
  const numbers = new Map(scene.numbers).set('meadow.finish', finish);
  return { ...scene, numbers, images: new Map([...before.images, ...scene.images]) };
}

export class RockControls {
  readonly #carver = new Carver();
  readonly #picker = byId<HTMLSelectElement>('preset');
  readonly #stored: Rock;
  #shown: Rock;
  #wanted: Rock;
  #isCarving = false;

  constructor(private readonly view: View) {
    this.#stored = this.#shown = this.#wanted = rockOfRecipe(view.scene.recipe);
  }

  start(): void {
    const picker = this.#picker;
    picker.append(...PRESETS.map((name) => new Option(name)));
    picker.addEventListener('change', () => this.#want({ ...this.#wanted, preset: picker.value }));
    byId('new-rock').addEventListener('click', () => {
      const stride = 1 + Math.floor(Math.random() * (NEW_SEEDS - 1));
      this.#want({ ...this.#wanted, seed: (this.#wanted.seed + stride) % NEW_SEEDS });
    });
    startCopying('copy-command', 'command');
    addEventListener('popstate', () => this.#want(this.#addressed()));
    this.#want(this.#addressed());
  }

  #addressed(): Rock {
    return rockOfQuery(new URLSearchParams(location.search), this.#stored);
  }

  #want(rock: Rock): void {
    this.#wanted = rock;
    this.#describe();
    void this.#carve();
  }

  #describe(): void {
    const [shown, wanted] = [this.#shown, this.#wanted];
    this.#picker.value = wanted.preset;
    byId('command').replaceChildren(...unbroken(exportCommand(shown)));
    byId('status').textContent = isSame(shown, wanted)
      ? `Export seed ${shown.seed}`
      : `Export seed ${shown.seed} · carving ${wanted.seed}`;
  }

  /** Carves until the rock on show is the wanted one, skipping any that were passed on the way. */
  async #carve(): Promise<void> {
    if (this.#isCarving) {
      return;
    }
    this.#isCarving = true;
    while (!isSame(this.#wanted, this.#shown)) {
      const rock = this.#wanted;
      try {
        const scene = await this.#carver.carve(rock);
        if (isSame(rock, this.#wanted)) {
          await this.view.setScene(withScanOf(this.view.scene, scene));
          this.#record(rock);
          showNotice('');
        }
      } catch (error) {
        showNotice(`The rock could not be carved: ${messageOf(error)}. Try again.`);
        this.#wanted = this.#shown;
      }
      this.#describe();
    }
    this.#isCarving = false;
  }

  /** An address whose rock never came is replaced, so that Back does not visit it. */
  #record(rock: Rock): void {
    const addressed = this.#addressed();
    if (!isSame(addressed, rock)) {
      const address = new URL(location.href);
      address.searchParams.set('seed', `${rock.seed}`);
      address.searchParams.set('preset', rock.preset);
      if (rock.size === undefined || rock.size === this.#stored.size) {
        address.searchParams.delete('size');
      }
      history[isSame(addressed, this.#shown) ? 'pushState' : 'replaceState'](null, '', address);
    }
    this.#shown = rock;
  }
}
