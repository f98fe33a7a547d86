'use client';
// <quarry-scene> as a component for React 18 and later.
import { createElement, forwardRef, useEffect, useImperativeHandle, useRef } from 'react';
import type { CSSProperties, HTMLAttributes } from 'react';
import './index.js';
import type { QuarrySceneElement, QuarrySceneEvents } from './index.js';

export type { QuarrySceneElement };

type DivProps = Omit<HTMLAttributes<HTMLElement>, 'onLoad' | 'onProgress' | 'onError' | 'children'>;

export interface QuarrySceneProps extends DivProps {
  src: string;
  alt?: string;
  poster?: string;
  wasm?: string;
  renderer?: 'webgl' | 'webgpu';
  loading?: 'lazy' | 'eager';
  theme?: 'dark' | 'light' | 'auto';
  particles?: string;
  paused?: boolean;
  damage?: number | 'scroll';
  style?: CSSProperties & Record<`--quarry-${string}`, string | number>;
  onLoad?: (event: QuarrySceneEvents['load']) => void;
  onProgress?: (event: QuarrySceneEvents['progress']) => void;
  onError?: (event: QuarrySceneEvents['error']) => void;
}

/** Holds the element's place, and shows the poster, in a server's HTML before any script runs. */
function placeholder(poster: string | undefined, alt = '') {
  const style = {
    display: 'block',
    width: '100%',
    height: '100%',
    aspectRatio: 1,
    objectFit: 'var(--quarry-poster-fit, contain)',
    transform: 'translate(var(--quarry-x, 0), var(--quarry-y, 0)) scale(var(--quarry-zoom, 1))',
  };
  return poster ? createElement('img', { src: poster, alt, style }) : null;
}

export const QuarryScene = forwardRef<QuarrySceneElement, QuarrySceneProps>(function QuarryScene(
  { className, paused, onLoad, onProgress, onError, ...props },
  outerRef,
) {
  const ref = useRef<QuarrySceneElement>(null);
  useImperativeHandle(outerRef, () => ref.current as QuarrySceneElement, []);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    ref.current?.addEventListener('load', (event) => onLoad?.(event), { signal });
    ref.current?.addEventListener('progress', (event) => onProgress?.(event), { signal });
    ref.current?.addEventListener('error', (event) => onError?.(event), { signal });
    return () => listening.abort();
  }, [onLoad, onProgress, onError]);

  // React 18 passes className to a custom element unchanged, and false as the text "false".
  const attributes = { ...props, ref, class: className, paused: paused || undefined };
  const style = { display: 'block', ...props.style };
  return createElement(
    'quarry-scene',
    { ...attributes, style, suppressHydrationWarning: true },
    placeholder(props.poster, props.alt),
  );
});
