'use client';
// An exported statue as a component for React Three Fiber.
import { type ThreeElements, useFrame, useLoader } from '@react-three/fiber';
import { createElement, forwardRef, useLayoutEffect, useMemo, useRef } from 'react';
import type { Group, SkinnedMesh, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { Statue as LivingStatue, type StatueOptions } from './index.js';

export interface StatueProps extends Omit<ThreeElements['group'], 'ref' | 'lookAt'>, StatueOptions {
  /** A file from `quarry export`, compressed or not. */
  src: string;
  /** From 0 to 1. A function is asked at each frame, which spares React a render. */
  damage?: number | (() => number);
  /** What the statue watches: the pointer, a point in the world, or nothing. */
  lookAt?: 'pointer' | Vector3 | null;
}

function addMeshopt(loader: GLTFLoader): void {
  loader.setMeshoptDecoder(MeshoptDecoder);
}

/** Suspends until `src` has loaded. Other props go to its group. */
export const Statue = forwardRef<Group, StatueProps>(function Statue(
  { src, damage, lookAt = 'pointer', particles, reducedMotion, children, ...props },
  ref,
) {
  const { scene, animations } = useLoader(GLTFLoader, src, addMeshopt);
  // The loader's result is shared by every statue of that file, and each needs joints of its own.
  const own = useMemo(() => clone(scene), [scene]);
  const statue = useRef<LivingStatue | null>(null);

  useLayoutEffect(() => {
    const made = new LivingStatue({ scene: own, animations }, { particles, reducedMotion });
    statue.current = made;
    return () => {
      statue.current = null;
      made.dispose();
      own.traverse((object) => (object as Partial<SkinnedMesh>).skeleton?.dispose());
    };
  }, [own, animations, particles, reducedMotion]);

  useFrame(({ pointer, camera }, seconds) => {
    const living = statue.current;
    if (living) {
      living.damage = (typeof damage === 'function' ? damage() : damage) ?? living.extras.damage;
      living.lookAt(lookAt === 'pointer' ? pointer : lookAt, camera);
      living.update(seconds);
    }
  });

  const statueObject = createElement('primitive', { object: own, dispose: null });
  return createElement('group', { ...props, ref }, statueObject, children);
});
