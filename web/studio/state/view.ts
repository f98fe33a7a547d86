// Where the user is. Undo leaves it alone, and a reload returns to it.
import { computed, effect, signal } from '@preact/signals';
import type { Command } from './project';

export const WORKSPACES = { statue: 'Statue', clean: 'Clean', rock: 'Rocks' };
export const STATUE_STEPS = { pose: 'Pose', cracks: 'Cracks', look: 'Look', take: 'Take away' };
export type StatueStep = keyof typeof STATUE_STEPS;

const [first = '', second = ''] = location.hash.slice(1).split('/');
export const workspace = signal((Object.hasOwn(WORKSPACES, first) ? first : 'statue') as Command);
export const statueStep = signal(
  (Object.hasOwn(STATUE_STEPS, second) ? second : 'look') as StatueStep,
);
/** Whether the statue holds still under marks and handles. */
export const isMarking = computed(() => ['pose', 'cracks'].includes(statueStep.value));

effect(() => {
  const place = workspace.value === 'statue' ? `statue/${statueStep}` : workspace.value;
  history.replaceState(null, '', `#${place}`);
});
