// The controls of the generated page. Its owner may have edited any of them away.
import { NO_GPU } from '../element/load';
import { pageTheme, prefersReducedMotion, watchPreferences } from '../element/theme';
import { showLive, showStill } from './notice';
import { applyTheme, asked, askedRenderer, chooseTheme } from './settings';

const COPIED_MS = 2000;

function onClick(id: string, action: () => void): void {
  document.getElementById(id)?.addEventListener('click', action);
}

/** A button's words follow its icon. */
function setLabel(id: string, label: string): void {
  document.getElementById(id)?.lastChild?.replaceWith(label);
}

/** Makes a button copy the text of another element. */
export function startCopying(id: string, sourceId: string): void {
  const source = document.getElementById(sourceId) as HTMLElement;
  const label = document.getElementById(id)?.textContent ?? '';
  onClick(id, async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      setLabel(id, 'Copied');
    } catch {
      // Plain HTTP has no clipboard, and a browser may refuse it.
      getSelection()?.selectAllChildren(source);
      setLabel(id, document.execCommand('copy') ? 'Copied' : 'Selected');
    }
    setTimeout(() => setLabel(id, label), COPIED_MS);
  });
}

/** The page was written with its folder's name. Below a host's root, the address knows better. */
function nameFolder(): void {
  const name = new URL('.', location.href).pathname.split('/').at(-2);
  for (const place of name ? document.querySelectorAll('[data-folder]') : []) {
    place.textContent = `${name?.replace(/[&:]/g, encodeURIComponent)}/`;
  }
}

function explain(message: string): string {
  return message === NO_GPU
    ? `${message}. Turn on hardware acceleration, or try another browser.`
    : `the scene did not load (${message}). Reload the page to try again.`;
}

/** Returns the page's <quarry-scene>, or null on any page but the generated one. */
export function startPage({ stillsWithReducedMotion = false } = {}): HTMLElement | null {
  const scene = document.querySelector<HTMLElement>('[data-quarry-page] quarry-scene');
  if (!scene) {
    return null;
  }
  for (const [name, value] of [
    ['particles', asked('particles')],
    ['renderer', askedRenderer()],
  ] as const) {
    if (value) {
      scene.setAttribute(name, value);
    }
  }

  let isLive = false;
  const isDark = () => pageTheme(scene) === 'dark';
  const refresh = () => {
    setLabel('theme', isDark() ? 'Light theme' : 'Dark theme');
    if (isLive && stillsWithReducedMotion && prefersReducedMotion()) {
      showStill('your system is set to reduce motion.');
    } else if (isLive) {
      showLive();
    }
  };
  scene.addEventListener('load', () => {
    isLive = true;
    refresh();
  });
  scene.addEventListener('error', (event: Event) => {
    isLive = false;
    showStill(explain((event as CustomEvent<{ message: string }>).detail.message));
  });
  applyTheme();
  watchPreferences(scene, refresh, new AbortController().signal);
  refresh();

  onClick('theme', () => chooseTheme(isDark() ? 'light' : 'dark'));
  onClick('pause', () => setLabel('pause', scene.toggleAttribute('paused') ? 'Play' : 'Pause'));
  nameFolder();
  startCopying('copy', 'embed-code');
  document.documentElement.dataset.scripted = '';
  return scene;
}
