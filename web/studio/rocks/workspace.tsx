import { useEffect, useRef, useState } from 'preact/hooks';
import { useSettled } from '../controls/hooks';
import { LiveScene } from '../controls/live_scene';
import { Controls, MoreOptions } from '../controls/options';
import { RecipeSection } from '../controls/recipe_section';
import { SheetCell } from '../controls/sheet_cell';
import { Status } from '../controls/status';
import { Section, Sections } from '../controls/widgets';
import { project, setOptions } from '../state/project';
import { chosenSeeds, downloadPack, drawGrid, drawing, fitsMeadow, GRID_COUNT } from './maker';
import { gridSeeds, growing, growMeadow, lookKeyOf, meadow, thumbnails } from './maker';

const STONE = ['preset', 'style', 'roughness', 'colors', 'texture-set', 'shape'];
const COVER = ['moss', 'lichen', 'dust', 'snow', 'wet'];
const PACK = ['engine', 'size', 'atlas'];
const OFFERED = [...STONE, ...COVER, ...PACK, 'seeds', 'count'];

function toggle(seed: number): void {
  const chosen = chosenSeeds(project.value);
  const others = chosen.filter((each) => each !== seed);
  const seeds = chosen.includes(seed) ? others : [...others, seed].sort((a, b) => a - b);
  setOptions('rock', { seeds: seeds.join(), count: undefined });
}

function Picture({ seed }: { seed: number }) {
  const thumbnail = thumbnails.value.get(seed);
  const isCurrent = thumbnail?.lookKey === lookKeyOf(project.value);
  return (
    <div class={isCurrent ? 'picture' : 'picture stale'}>
      {thumbnail && <SheetCell sheet={thumbnail.sheet} columns={1} column={0} />}
    </div>
  );
}

function Grid({ onLook }: { onLook(seed: number): void }) {
  const seeds = gridSeeds(project.value);
  const first = seeds[0] as number;
  const chosen = chosenSeeds(project.value);
  const turnTo = (seed: number) => setOptions('rock', { seed: seed > 1 ? seed : undefined });
  return (
    <div class="room">
      <ul class="rocks">
        {seeds.map((seed) => (
          <li key={seed}>
            <label>
              <input
                type="checkbox"
                checked={chosen.includes(seed)}
                onChange={() => toggle(seed)}
              />
              <Picture seed={seed} />
              <span>Seed {seed}</span>
            </label>
            <button
              type="button"
              aria-label={`Look closer at seed ${seed}`}
              onClick={() => onLook(seed)}
            >
              Look closer
            </button>
          </li>
        ))}
      </ul>
      <div class="bar">
        <button type="button" disabled={first <= 1} onClick={() => turnTo(first - GRID_COUNT)}>
          Earlier rocks
        </button>
        <button type="button" onClick={() => turnTo(first + GRID_COUNT)}>
          More rocks
        </button>
      </div>
    </div>
  );
}

function CloserLook({ seed, onClose }: { seed: number; onClose(): void }) {
  const back = useRef<HTMLButtonElement>(null);
  const hasMeadow = fitsMeadow(project.value);
  useSettled(lookKeyOf(project.value), () => hasMeadow && growMeadow(project.value, seed));
  useEffect(() => {
    back.current?.focus();
    return () => {
      growing.clear();
      meadow.value = undefined;
    };
  }, []);
  const isChosen = chosenSeeds(project.value).includes(seed);
  return (
    <div class="room closer">
      <Picture seed={seed} />
      {hasMeadow && meadow.value && (
        <LiveScene
          scene={meadow.value.scene}
          alt={`The rock of seed ${seed}, in a meadow. Drag to walk round it.`}
          theme="light"
          onFailure={(message) => (growing.failure.value = message)}
        />
      )}
      <div class="bar">
        <button ref={back} type="button" onClick={onClose}>
          All rocks
        </button>
        <button type="button" class={isChosen ? '' : 'primary'} onClick={() => toggle(seed)}>
          {isChosen ? `Take seed ${seed} out of the pack` : `Put seed ${seed} in the pack`}
        </button>
      </div>
    </div>
  );
}

export function RockWorkspace() {
  const [closer, setCloser] = useState<number>();
  const from = project.value;
  useSettled(`${lookKeyOf(from)} ${gridSeeds(from)}`, () => drawGrid(project.value));
  const chosen = chosenSeeds(from);
  return (
    <div class="workspace">
      <div class="stage paper">
        {closer === undefined ? (
          <Grid onLook={setCloser} />
        ) : (
          <CloserLook seed={closer} onClose={() => setCloser(undefined)} />
        )}
        <Status job={closer === undefined ? drawing : growing} />
      </div>
      <div class="side">
        <Sections>
          <Section title="Stone">
            <Controls command="rock" names={STONE} />
          </Section>
          <Section title="Cover">
            <Controls command="rock" names={COVER} />
          </Section>
          <Section title="The pack">
            <Controls command="rock" names={PACK} />
          </Section>
          <RecipeSection command="rock" output="rocks/" />
          <MoreOptions command="rock" belongs={({ name }) => !OFFERED.includes(name)} />
        </Sections>
        <div class="foot">
          <p class="hint">
            {chosen.length > 0
              ? `In the pack: ${chosen.join(', ')}`
              : 'Click the rocks that you want.'}
          </p>
          <button
            type="button"
            class="primary"
            disabled={chosen.length === 0}
            onClick={() => downloadPack(project.value)}
          >
            Download the pack
          </button>
        </div>
      </div>
    </div>
  );
}
