// Wounds, cracks and spared places, as lists of numbers in the recipe.
import { signal } from '@preact/signals';
import {
  adjustOptions,
  listOf,
  numbersOf,
  project,
  rounded,
  setOptions,
} from '../../state/project';
import { latest } from '../maker';
import { vectorAt, type Vector } from '../surface/vector';

export const TOOLS = { wound: 'Wound', 'crack-line': 'Crack', spare: 'Spare' };
export type MarkKind = keyof typeof TOOLS;

export const RADII = { least: 0.008, usual: 0.06, most: 0.3 };

export const tool = signal<MarkKind>('wound');
export const selected = signal<{ kind: MarkKind; index: number } | undefined>(undefined);
/** Degrees that the view has been carried round the statue. It is no part of the recipe. */
export const viewOrbit = signal(0);

/** The user's own if there are any, and else Quarry's, from which the first edit starts. */
export function marksOf(kind: MarkKind): number[][] {
  const given = listOf(project.value.recipes.statue[kind]);
  const own = given.filter((text) => text !== 'none').map(numbersOf);
  const hasNames = own.flat().some(Number.isNaN);
  if (kind === 'spare') {
    return own;
  }
  return given.length > 0 && !hasNames ? own : (latest.value?.report[kind] ?? []).map(numbersOf);
}

export function pointsOf(mark: readonly number[]): Vector[] {
  return Array.from({ length: mark.length / 3 }, (_, i) => vectorAt(mark, 3 * i));
}

/** Adds a mark if `index` is past the end, and removes one if `mark` is undefined. */
export function putMark(kind: MarkKind, index: number, mark?: readonly number[], isNudge = false) {
  const given = listOf(project.value.recipes.statue[kind]);
  const texts = kind === 'spare' ? given : marksOf(kind).map((each) => each.join());
  texts.splice(index, 1, ...(mark ? [rounded(mark).join()] : []));
  const value = texts.length === 0 && kind !== 'spare' ? ['none'] : texts;
  (isNudge ? adjustOptions : setOptions)('statue', { [kind]: value });
  selected.value = mark && { kind, index };
}

export function addMark(kind: MarkKind, mark: readonly number[]): void {
  putMark(kind, marksOf(kind).length, mark);
}

export function withRadius(mark: readonly number[], radius: number): number[] {
  return [...mark.slice(0, 3), Math.min(Math.max(radius, RADII.least), RADII.most)];
}
