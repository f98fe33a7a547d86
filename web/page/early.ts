// The generated page's inline script: what can't wait for quarry.js, or must work without it. Where
// a content security policy refuses it, the page is a little slower and otherwise the same.
import { showStill } from './notice';
import { applyTheme, askedRenderer } from './settings';

function preload(href: string): void {
  const link = Object.assign(document.createElement('link'), { href, crossOrigin: '' });
  const isScript = href.endsWith('.js');
  Object.assign(link, isScript ? { rel: 'modulepreload' } : { rel: 'preload', as: 'fetch' });
  document.head.append(link);
}

async function preloadRenderer(): Promise<void> {
  const hasWebGpu = askedRenderer() === 'webgpu' && (await navigator.gpu?.requestAdapter());
  (hasWebGpu ? ['quarry-webgpu.js', 'quarry-webgpu.wasm'] : ['quarry.wasm']).forEach(preload);
}

function explainMissingScript({ target }: Event): void {
  if (target instanceof HTMLScriptElement && target.src.endsWith('/quarry.js')) {
    showStill(
      location.protocol === 'file:'
        ? 'a browser runs no modules from a file on disk. ' +
            'Run “quarry serve .” in this folder, or upload it to any web host.'
        : 'quarry.js did not load. Reload the page to try again.',
    );
  }
}

applyTheme();
document.documentElement.dataset.loading = '';
addEventListener('error', explainMissingScript, true);
if (location.protocol !== 'file:') {
  preloadRenderer().catch(() => undefined);
}
