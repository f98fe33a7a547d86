import { Control } from '../../controls/options';
import { Section } from '../../controls/widgets';
import { listOf, project, setOptions } from '../../state/project';
import { turnQuarter } from './edits';

export const POSE_OPTIONS = ['rigid'];

const QUARTER_TURNS: [label: string, axis: number, sign: number][] = [
  ['Turn left', 1, -1],
  ['Turn right', 1, 1],
  ['Tip back', 0, -1],
  ['Tip forward', 0, 1],
  ['Roll left', 2, 1],
  ['Roll right', 2, -1],
];

function Reset({ names, children }: { names: string[]; children: string }) {
  const isSet = names.some((name) => name in project.value.recipes.statue);
  const reset = () =>
    setOptions('statue', Object.fromEntries(names.map((name) => [name, undefined])));
  return isSet ? (
    <button type="button" class="link" onClick={reset}>
      {children}
    </button>
  ) : null;
}

function Parts({ parts }: { parts: readonly string[] }) {
  const without = listOf(project.value.recipes.statue.without);
  const toggle = (name: string) => {
    const others = without.filter((each) => each !== name);
    setOptions('statue', { without: without.includes(name) ? others : [...others, name] });
  };
  return (
    <Section title="Parts" hint="Untick a weapon, a stand or a backdrop to leave it out.">
      <div class="parts">
        {parts.map((name) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={!without.includes(name)}
              onChange={() => toggle(name)}
            />
            <span>{name}</span>
          </label>
        ))}
      </div>
    </Section>
  );
}

export function PosePanel() {
  const parts = project.value.model?.parts ?? [];
  return (
    <>
      <Section
        title="Stand it up"
        hint="By quarter turns. For less, drag the model, or the handle above it."
      >
        <div class="pairs">
          {QUARTER_TURNS.map(([label, axis, sign]) => (
            <button key={label} type="button" onClick={() => turnQuarter(axis, sign)}>
              {label}
            </button>
          ))}
        </div>
        <Reset names={['up', 'front', 'rotate']}>Let Quarry stand it up</Reset>
      </Section>
      <Section title="Cut" hint="Drag the line across the model. All below it goes.">
        <Reset names={['cut']}>Let Quarry choose the cut</Reset>
      </Section>
      <Section title="Head" hint="If it turns at the wrong place, click the statue's chin.">
        <Reset names={['chin']}>Let Quarry find the chin</Reset>
        <Control command="statue" name="rigid" label="Keep it still" />
      </Section>
      {parts.length > 1 && <Parts parts={parts} />}
    </>
  );
}
