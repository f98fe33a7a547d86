// What the page and the visitor prefer.

export type Theme = 'dark' | 'light';

const DARK_SCHEME = '(prefers-color-scheme: dark)';
const REDUCED_MOTION = '(prefers-reduced-motion: reduce)';

export function asTheme(text: string | null | undefined): Theme | undefined {
  const word = text?.trim().toLowerCase();
  return word === 'dark' || word === 'light' ? word : undefined;
}

/** Nearest first, and through shadow roots. */
export function ancestors(element: Element): Element[] {
  const parent = element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host;
  return parent ? [parent, ...ancestors(parent)] : [];
}

/** The nearest `data-theme` around the element, else a `dark` class, else the system's scheme. */
export function pageTheme(element: Element): Theme {
  const around = ancestors(element);
  const named = around.map((each) => asTheme(each.getAttribute('data-theme'))).find(Boolean);
  const hasDarkClass = around.some((each) => each.classList.contains('dark'));
  return named ?? (hasDarkClass || matchMedia(DARK_SCHEME).matches ? 'dark' : 'light');
}

export function prefersReducedMotion(): boolean {
  return matchMedia(REDUCED_MOTION).matches;
}

/** Calls `onChange` whenever one of the two answers above may have changed. */
export function watchPreferences(element: Element, onChange: () => void, signal: AbortSignal) {
  const observer = new MutationObserver(onChange);
  for (const ancestor of ancestors(element)) {
    observer.observe(ancestor, { attributeFilter: ['data-theme', 'class'] });
  }
  signal.addEventListener('abort', () => observer.disconnect());
  for (const query of [DARK_SCHEME, REDUCED_MOTION]) {
    matchMedia(query).addEventListener('change', onChange, { signal });
  }
}
