import { registerDamage } from './damage';
import { QuarrySceneElement } from './element';
import type { KindLoader } from './types';

const TAG = 'quarry-scene';

/** Defines the element, or teaches more kinds to the one that another script defined. */
export function defineElement(kinds: Record<string, KindLoader>): void {
  if (!globalThis.customElements) {
    return;
  }
  const defined = customElements.get(TAG) as typeof QuarrySceneElement | undefined;
  for (const [name, loader] of Object.entries(kinds)) {
    (defined ?? QuarrySceneElement).kinds.set(name, loader);
  }
  if (!defined) {
    registerDamage();
    customElements.define(TAG, QuarrySceneElement);
  }
}
