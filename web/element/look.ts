// Turns the element's CSS custom properties and `particles` attribute into a scene's numbers.

/** `--quarry-stone-color` sets "view.stone_color", and so on. */
const COLORS = ['stone', 'inlay', 'key', 'rim', 'particle'];
const AMOUNTS = ['key-strength', 'rim-strength', 'fill-strength', 'exposure', 'particle-amount'];
const ANGLES = ['key-azimuth', 'key-elevation', 'orbit'];
/** In the order of their numbers. element.css has an animation of each name. */
const LIGHTS = ['studio', 'stage', 'museum', 'dusk'];
/** Amounts are resolved as lengths, so many pixels to 1. One that is not set inherits UNSET. */
const PIXELS = 1000;
const UNSET = -99;
/** In the order of their bits. */
const MOVEMENTS = ['drift', 'bursts', 'smoke', 'shards'];

/** Undefined leaves the scene's own values. */
export type Overrides = Map<string, readonly number[] | undefined>;

/** Undefined unless the text is "none" or a list of known movements. */
export function parseParticles(text: string): number[] | undefined {
  const words = text.toLowerCase().match(/[^\s,]+/g) ?? [];
  if (words.join() === 'none') {
    return [0];
  }
  const places = words.map((word) => MOVEMENTS.indexOf(word));
  const isKnown = places.length > 0 && !places.includes(-1);
  return isKnown ? [places.reduce((bits, place) => bits | (1 << place), 0)] : undefined;
}

/** Reads a computed `color(srgb ...)` or `rgb(...)`. A transparent colour counts as not set. */
function parseColor(color: string): number[] | undefined {
  const numbers = color.match(/none|-?[\d.]+(e-?\d+)?/g)?.map((text) => Number(text) || 0) ?? [];
  const unit = color.startsWith('rgb') ? 255 : 1;
  const isSet = numbers.length >= 3 && numbers[3] !== 0;
  return isSet ? numbers.slice(0, 3).map((channel) => channel / unit) : undefined;
}

/** Unseen elements that take on the custom properties, so that the browser resolves them. */
export class StyleProbes {
  readonly container = document.createElement('span');
  readonly #placement = this.#addProbe();
  readonly #colors = new Map(COLORS.map((name) => [name, this.#addProbe()]));
  readonly #amounts = new Map(AMOUNTS.map((name) => [name, this.#addProbe()]));
  readonly #angles = new Map(ANGLES.map((name) => [name, this.#addProbe()]));

  constructor(onChange: () => void) {
    for (const [name, probe] of this.#colors) {
      const color = `var(--quarry-${name}-color)`;
      probe.style.color = color;
      // Mixing has the browser convert any CSS colour to sRGB.
      probe.style.backgroundColor = `color-mix(in srgb, ${color}, ${color})`;
    }
    this.container.style.textIndent = `${UNSET * PIXELS}px`;
    for (const [name, probe] of this.#amounts) {
      probe.style.textIndent = `calc(var(--quarry-${name}) * ${PIXELS}px)`;
    }
    for (const [name, probe] of this.#angles) {
      probe.style.rotate = `var(--quarry-${name})`;
    }
    // Each frame reads the damage by itself. This probe only wakes a picture that stands still.
    this.#addProbe().style.rotate = 'calc(var(--quarry-damage) * 90deg)';
    this.container.addEventListener('transitionrun', onChange);
    this.container.addEventListener('animationstart', onChange);
  }

  read(): Overrides {
    const { offsetWidth, offsetHeight } = this.#placement;
    const { transform, animationName } = getComputedStyle(this.#placement);
    const matrix = new DOMMatrix(transform);
    const light = LIGHTS.indexOf(animationName);
    const x = (2 * matrix.m41) / (offsetWidth || 1);
    const y = (-2 * matrix.m42) / (offsetHeight || 1);
    const overrides: Overrides = new Map([
      ['view.offset', [x, y]],
      ['view.zoom', [matrix.m11]],
      ['view.light', light < 0 ? undefined : [light]],
    ]);
    for (const [name, probe] of this.#colors) {
      overrides.set(`view.${name}_color`, parseColor(getComputedStyle(probe).backgroundColor));
    }
    const setNumber = (name: string, value: number) =>
      overrides.set(`view.${name.replace('-', '_')}`, Number.isNaN(value) ? undefined : [value]);
    for (const [name, probe] of this.#amounts) {
      const amount = parseFloat(getComputedStyle(probe).textIndent) / PIXELS;
      setNumber(name, amount > UNSET ? amount : NaN);
    }
    for (const [name, probe] of this.#angles) {
      setNumber(name, parseFloat(getComputedStyle(probe).rotate));
    }
    return overrides;
  }

  #addProbe(): HTMLElement {
    return this.container.appendChild(document.createElement('i'));
  }
}
