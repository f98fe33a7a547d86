// The options that the element takes through CSS, which therefore change within a frame.
import type { Appearance } from '../controls/live_scene';
import { numbersOf, type Page, type Project, type Recipe } from '../state/project';
import { findOption } from '../state/recipe';
import { isMarking } from '../state/view';

const PROPERTIES = ['stone-color', 'inlay-color', 'orbit', 'zoom', 'damage'];
const OTHERS = ['center', 'particles', 'title', 'alt'];

const PAGE_COLORS = { dark: '#09090b', light: '#e4e5e8' };

function isProperty(name: string): boolean {
  const group = findOption('statue', name)?.group;
  return PROPERTIES.includes(name) || group === findOption('statue', 'light')?.group;
}

export function isLive(name: string): boolean {
  // Under reduced motion the element stays at the damage that its scene was made with. Marks are
  // still placed on a whole statue.
  if (name === 'damage' && matchMedia('(prefers-reduced-motion: reduce)').matches) {
    return isMarking.value;
  }
  return isProperty(name) || OTHERS.includes(name);
}

export function pageColor({ backdrop, color }: Page): string {
  return backdrop === 'own' ? color : PAGE_COLORS[backdrop];
}

export function themeOf(page: Page): Appearance['theme'] {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => {
    return (parseInt(pageColor(page).slice(at, at + 2), 16) / 255) ** 2.2;
  });
  // Here black and white words have the same contrast.
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? 'light' : 'dark';
}

function propertiesOf(recipe: Recipe): Record<string, string> {
  const entries = Object.entries(recipe)
    .filter(([name]) => isProperty(name))
    .map(([name, value]) => {
      const unit = findOption('statue', name)?.valueName === 'DEGREES' ? 'deg' : '';
      return [`--quarry-${name}`, `${value}${unit}`];
    });
  const [x = 0, y = 0] = numbersOf(recipe.center).map((at) => 50 * at * Number(recipe.zoom ?? 1));
  return { ...Object.fromEntries(entries), '--quarry-x': `${-x}%`, '--quarry-y': `${y}%` };
}

export function appearanceOf({ recipes: { statue }, page }: Project): Appearance {
  const particles = String(statue.particles ?? '');
  return { theme: themeOf(page), particles, properties: propertiesOf(statue) };
}

/** For placing things on the stone: whole, still, and from a camera that the studio knows. */
export function workAppearanceOf(from: Project, orbit: number): Appearance {
  const colors = Object.entries(from.recipes.statue).filter(([name]) => {
    return ['stone-color', 'inlay-color'].includes(name);
  });
  const properties = propertiesOf({ ...Object.fromEntries(colors), orbit, 'fill-strength': 2 });
  return { theme: themeOf(from.page), particles: 'none', properties, holdsStill: true };
}
