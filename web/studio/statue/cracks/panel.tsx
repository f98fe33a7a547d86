import { Control, Controls } from '../../controls/options';
import { Choice, Section } from '../../controls/widgets';
import { project, setOptions } from '../../state/project';
import { latest } from '../maker';
import { isAligning } from './concept';
import { addMark, marksOf, putMark, RADII, selected, tool, TOOLS, withRadius } from './marks';

export const CRACK_OPTIONS = ['wear', 'pieces', 'concept'];

const HINTS = {
  wound: 'Click the stone to break a piece out. Drag a ring to move it, or its dot to size it.',
  'crack-line': 'Draw on the stone, and a crack follows your line. Click a crack to choose it.',
  spare: 'Click a place that must stay whole. Drag a ring to move it, or its dot to size it.',
};
const MOST_SEED = 9999;

function reroll(): void {
  const seed = 1 + Math.floor(Math.random() * MOST_SEED);
  setOptions('statue', { seed, wound: undefined, 'crack-line': undefined });
  selected.value = undefined;
}

/** For the keyboard, whose arrows then move it. */
function addOnChest(): void {
  const chest = latest.value?.report.landmarks.chest ?? [];
  addMark(
    tool.value,
    tool.value === 'crack-line'
      ? [...chest, ...(latest.value?.report.landmarks.collarbones ?? [])]
      : [...chest, RADII.usual],
  );
}

function Selection() {
  const { kind = 'wound', index = -1 } = selected.value ?? {};
  const mark = marksOf(kind)[index];
  const resize = (radius: string) =>
    mark && putMark(kind, index, withRadius(mark, Number(radius)), true);
  return (
    <div class="buttons">
      <button type="button" disabled={!latest.value} onClick={addOnChest}>
        Add one
      </button>
      <button type="button" disabled={!mark} onClick={() => putMark(kind, index)}>
        Remove
      </button>
      {mark && kind !== 'crack-line' && (
        <input
          type="range"
          aria-label="Size"
          {...{ min: RADII.least, max: RADII.most, step: 0.002, value: mark[3] }}
          onInput={(event) => resize(event.currentTarget.value)}
        />
      )}
    </div>
  );
}

export function CracksPanel() {
  const recipe = project.value.recipes.statue;
  const isPlaced = Boolean(recipe.wound ?? recipe['crack-line']);
  return (
    <>
      <Section title="Place your own">
        <Choice
          label="Tool"
          choices={TOOLS}
          value={tool.value}
          onChange={(next) => (tool.value = next)}
        />
        <p class="hint">{HINTS[tool.value]} Drag beside the statue to see its back.</p>
        <Selection />
      </Section>
      <Section title="Let Quarry choose">
        <div class="buttons">
          <button type="button" onClick={reroll}>
            {isPlaced ? 'Reroll, dropping yours' : 'Reroll'}
          </button>
        </div>
        <Controls command="statue" names={['wear', 'pieces']} />
      </Section>
      <Section title="Trace a picture" hint="A front view with the cracks painted on.">
        <Control command="statue" name="concept" label="Concept art" />
        {recipe.concept && (
          <div class="buttons">
            <button
              type="button"
              aria-pressed={isAligning.value}
              onClick={() => (isAligning.value = !isAligning.value)}
            >
              See it over the figure
            </button>
          </div>
        )}
      </Section>
    </>
  );
}
