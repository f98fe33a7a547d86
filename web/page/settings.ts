// What the address and the visitor's earlier choices ask of a generated page.
import { asTheme, type Theme } from '../element/theme';

const THEME_KEY = 'quarry-theme';

export function asked(name: string): string | undefined {
  return new URLSearchParams(location.search).get(name)?.trim().toLowerCase();
}

export function askedRenderer(): string | undefined {
  const named = asked('renderer');
  const isKnown = named === 'webgl' || named === 'webgpu';
  return isKnown ? named : document.documentElement.dataset.renderer;
}

function rememberedTheme(): Theme | undefined {
  try {
    return asTheme(localStorage.getItem(THEME_KEY));
  } catch {
    return undefined;
  }
}

export function applyTheme(): void {
  const theme = asTheme(asked('theme')) ?? rememberedTheme();
  if (theme) {
    document.documentElement.dataset.theme = theme;
  }
}

export function chooseTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  // An address that names a theme would overrule the choice at the next visit.
  if (asked('theme')) {
    const address = new URL(location.href);
    address.searchParams.set('theme', theme);
    history.replaceState(null, '', address);
  }
  try {
    localStorage.setItem(THEME_KEY, theme);
  } catch {
    // The visitor has turned storage off.
  }
}
