// How far the page asks a statue to have fallen apart.
import { ancestors } from './theme';

const PROPERTY = '--quarry-damage';
/** Stands for "not set", and is so near 0 that a transition can start from it. */
const UNSET = -0.00001;
/** An element has fallen apart once this share of it has left by the window's top. */
const SHARE_GONE = 0.6;

/** A custom property can be animated only once it has a type. */
export function registerDamage(): void {
  try {
    CSS.registerProperty({
      name: PROPERTY,
      syntax: '<number>',
      inherits: true,
      initialValue: `${UNSET}`,
    });
  } catch {
    // The page or another copy of this script has registered it.
  }
}

export function parseDamage(text: string | null): number | 'scroll' | undefined {
  const word = text?.trim().toLowerCase();
  if (word === 'scroll') {
    return word;
  }
  return word && Number.isFinite(Number(word)) ? Number(word) : undefined;
}

/** From 0 to 1, or beyond. What sticks does not move, so there its container's way counts. */
function scrolledShare(element: Element): number {
  const around = [element, ...ancestors(element)];
  const place = around.findIndex((each) => getComputedStyle(each).position === 'sticky');
  const [stuck, track] = [around[place], around[place + 1]].map((each) =>
    each?.getBoundingClientRect(),
  );
  if (stuck && track && track.height > stuck.height + 1) {
    return (stuck.top - track.top) / (track.height - stuck.height);
  }
  // Whole until it is centred, or as it stands at the top of the page.
  const { top, height } = element.getBoundingClientRect();
  const start = Math.min(Math.max((innerHeight - height) / 2, 0), Math.max(top + scrollY, 0));
  return (start - top) / (start + SHARE_GONE * height || 1);
}

/** The attribute comes before the style. Undefined leaves the statue as its scene rests. */
export function askedDamage(element: Element): number | undefined {
  const given = parseDamage(element.getAttribute('damage'));
  if (given !== undefined) {
    return given === 'scroll' ? scrolledShare(element) : given;
  }
  const styled = parseFloat(getComputedStyle(element).getPropertyValue(PROPERTY));
  return Number.isNaN(styled) || styled === UNSET ? undefined : styled;
}
