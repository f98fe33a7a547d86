// The controls of the generated page. They live in quarry.js, so the page has no inline script.
import { asTheme, pageTheme, watchPreferences } from '../element/theme';

function onClick(id: string, action: (button: HTMLElement) => void): void {
  const button = document.getElementById(id);
  button?.addEventListener('click', () => action(button));
}

function startThemeSwitch(scene: HTMLElement, requested: string | null): void {
  const { dataset } = document.documentElement;
  const isDark = () => pageTheme(scene) === 'dark';
  const show = () => document.getElementById('theme')?.setAttribute('aria-pressed', `${isDark()}`);
  if (asTheme(requested)) {
    dataset.theme = asTheme(requested);
  }
  onClick('theme', () => (dataset.theme = isDark() ? 'light' : 'dark'));
  watchPreferences(scene, show, new AbortController().signal);
  show();
}

function startEmbedding(): void {
  for (const place of document.querySelectorAll('[data-folder]')) {
    place.textContent = new URL('.', location.href).pathname;
  }
  const code = document.getElementById('embed-code') as HTMLElement;
  onClick('copy', async (button) => {
    // Where the clipboard is out of reach, the selected lines are ready to copy by hand.
    getSelection()?.selectAllChildren(code);
    await navigator.clipboard?.writeText(code.textContent).then(
      () => (button.textContent = 'Copied'),
      () => undefined,
    );
  });
}

/** Returns the page's <quarry-scene>, or null on any page but the generated one. */
export function startPage(): HTMLElement | null {
  const scene = document.querySelector<HTMLElement>('[data-quarry-page] quarry-scene');
  if (!scene) {
    return null;
  }
  const query = new URLSearchParams(location.search);
  const particles = query.get('particles');
  if (particles) {
    scene.setAttribute('particles', particles);
  }
  startThemeSwitch(scene, query.get('theme'));
  startEmbedding();
  onClick('pause', (button) => {
    button.setAttribute('aria-pressed', `${scene.toggleAttribute('paused')}`);
  });
  return scene;
}
