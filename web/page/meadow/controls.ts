// The meadow page's own controls. The address says which rock is wanted; all else follows from it.
import type { Scene, View } from '../../element/types';
import { Carver } from './carver';
import { exportCommand, PRESETS, rockOfQuery, rockOfRecipe, type Rock } from './rock';

/** Short enough to read out. */
const NEW_SEEDS = 100_000;

function byId<Element extends HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}

function showNotice(text: string): void {
  const notice = byId('notice');
  notice.textContent = text;
  notice.hidden = !text;
  notice.className = 'now';
}

/** The page comes with a notice for when no script can run, as from file://. This one can. */
export function explainFailures(scene: HTMLElement): void {
  showNotice('');
  scene.addEventListener('error', (event: Event) => {
    const { message } = (event as CustomEvent<{ message: string }>).detail;
    const advice = message.includes('WebGL')
      ? 'The live meadow needs WebGL 2: turn on hardware acceleration, or try another browser.'
      : `The live meadow did not load (${message}). Reload the page to try again.`;
    showNotice(`This is a still picture. ${advice}`);
  });
}

/** Where `scan_repeats` lies in quarry_meadow_finish. */
const SCAN_REPEATS = 28;

/** The worker has no texture set, so a new rock wears that of the rock before it. */
function withScanOf(before: Scene, scene: Scene): Scene {
  for (const [name, image] of before.images) {
    if (name.startsWith('scan-')) {
      scene.images.set(name, image);
    }
  }
  const repeats = before.numbers.get('meadow.finish')?.slice(SCAN_REPEATS, SCAN_REPEATS + 2) ?? [];
  scene.numbers.get('meadow.finish')?.splice(SCAN_REPEATS, repeats.length, ...repeats);
  return scene;
}

export class RockControls {
  readonly #carver = new Carver();
  readonly #picker = byId<HTMLSelectElement>('preset');
  readonly #stored: Rock;
  /** The command that exports the rock on show, which also tells rocks apart. */
  #shown: string;
  #isCarving = false;

  constructor(private readonly view: View) {
    this.#stored = rockOfRecipe(view.scene.recipe);
    this.#shown = exportCommand(this.#stored);
  }

  start(): void {
    const picker = this.#picker;
    picker.append(...PRESETS.map((name) => new Option(name)));
    picker.addEventListener('change', () => this.#visit({ preset: picker.value }));
    byId('new-rock').addEventListener('click', () => {
      const stride = 1 + Math.floor(Math.random() * (NEW_SEEDS - 1));
      this.#visit({ seed: (this.#wanted().seed + stride) % NEW_SEEDS });
    });
    addEventListener('popstate', () => void this.#follow());
    document.documentElement.dataset.live = '';
    void this.#follow();
  }

  #wanted(): Rock {
    return rockOfQuery(new URLSearchParams(location.search), this.#stored);
  }

  #visit(change: Partial<Rock>): void {
    const { seed, preset } = { ...this.#wanted(), ...change };
    const address = new URL(location.href);
    address.searchParams.set('seed', `${seed}`);
    address.searchParams.set('preset', preset);
    history.pushState(null, '', address);
    void this.#follow();
  }

  /** Carves until the rock on show is the one in the address, skipping any passed on the way. */
  async #follow(): Promise<void> {
    const rock = this.#wanted();
    const command = exportCommand(rock);
    const isShown = command === this.#shown && !this.#isCarving;
    this.#picker.value = rock.preset;
    byId('command').textContent = command;
    byId('status').textContent = `seed ${rock.seed}${isShown ? '' : ' · carving'}`;
    if (isShown || this.#isCarving) {
      return;
    }

    this.#isCarving = true;
    try {
      await this.view.setScene(withScanOf(this.view.scene, await this.#carver.carve(rock)));
      this.#shown = command;
      showNotice('');
    } catch (error) {
      showNotice(`The rock could not be carved: ${(error as Error).message}. Try again.`);
      byId('status').textContent = `seed ${rock.seed} · not carved`;
      return;
    } finally {
      this.#isCarving = false;
    }
    await this.#follow();
  }
}
