// The element, which keeps its last picture until the next scene has drawn its first.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { QuarrySceneElement } from '../../index.js';

export interface Appearance {
  theme: 'dark' | 'light';
  particles?: string;
  /** CSS custom properties. */
  properties?: Record<string, string>;
  /** Looks straight ahead rather than at the pointer. */
  holdsStill?: boolean;
  paused?: boolean;
}

export function dress(element: QuarrySceneElement, appearance: Appearance): void {
  const { theme, particles = '', properties = {}, holdsStill, paused = false } = appearance;
  Object.assign(element, { theme, particles, paused });
  const dropped = [...element.style].filter((name) => name.startsWith('--') && !properties[name]);
  dropped.forEach((name) => element.style.removeProperty(name));
  Object.entries(properties).forEach(([name, value]) => element.style.setProperty(name, value));
  element.lookAt(holdsStill ? 0 : undefined);
}

/** Adds an unseen element. `onLoad` is called while its first frame is still on the canvas. */
export function addScene(parent: Element, scene: Blob, onLoad: () => void) {
  const element = parent.appendChild(document.createElement('quarry-scene'));
  const src = URL.createObjectURL(scene);
  Object.assign(element, { src, loading: 'eager', className: 'unseen' });
  element.addEventListener('load', onLoad);
  const remove = () => {
    element.remove();
    URL.revokeObjectURL(src);
  };
  return { element, remove };
}

interface Props extends Appearance {
  scene: Blob;
  alt: string;
  onShown?(): void;
  onFailure(message: string): void;
}

export function LiveScene(props: Props) {
  const box = useRef<HTMLDivElement>(null);
  const layers = useRef(new Set<ReturnType<typeof addScene>>()).current;
  const removeLayers = (keeps: (element: QuarrySceneElement) => boolean) => {
    for (const layer of [...layers].filter(({ element }) => !keeps(element))) {
      layer.remove();
      layers.delete(layer);
    }
  };

  useLayoutEffect(() => {
    removeLayers((element) => element.loaded);
    const layer = addScene(box.current as HTMLElement, props.scene, () => {
      Object.assign(layer.element, { className: '', alt: props.alt });
      removeLayers((element) => element === layer.element);
      props.onShown?.();
    });
    layer.element.addEventListener('error', ({ detail }) => props.onFailure(detail.message));
    layers.add(layer);
  }, [props.scene]);
  useLayoutEffect(() => layers.forEach(({ element }) => dress(element, props)));
  useLayoutEffect(() => () => removeLayers(() => false), []);
  return <div ref={box} class="live-scene" />;
}
