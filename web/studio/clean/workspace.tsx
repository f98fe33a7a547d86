import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { useSettled } from '../controls/hooks';
import { Control, MoreOptions } from '../controls/options';
import { RecipeSection } from '../controls/recipe_section';
import { SheetCell } from '../controls/sheet_cell';
import { Status } from '../controls/status';
import { Choice, Remarks, Section, Sections } from '../controls/widgets';
import { clean, QuarryError, type Result } from '../makers';
import { blobOf, download, stemOf } from '../state/download';
import { errand, Job, type JobSettings } from '../state/job';
import { modelKeyOf, project, type Project, type Recipe } from '../state/project';
import { workingFiles } from '../state/recipe';
import { sentencesOf, summaryOf } from './report';

const OFFERED = ['triangles', 'remesh', 'hollow'];
/** The pictures of a cut-away sheet, in order. */
const VIEWS = { 0: 'Outside', 1: 'Cut from the front', 2: 'Cut from the side' };
const OUTPUT = 'cleaned/solid.glb';
const USUAL_HEIGHT = 100;

interface Cleaned extends Pick<Result, 'notes' | 'warnings'> {
  key: string;
  modelKey: string;
  solid: Blob;
  before: Blob;
  after: Blob;
  report: Record<string, unknown>;
}

const cleaning = new Job();
const latest = signal<Cleaned | undefined>(undefined);

function keyOf(from: Project): string {
  return JSON.stringify([modelKeyOf(from), from.recipes.clean]);
}

function run(from: Project, more: Recipe, output: string, settings: JobSettings) {
  const files = workingFiles(from, 'clean');
  return clean(
    from.model?.path ?? '',
    { ...from.recipes.clean, ...more },
    { ...settings, files, output },
  );
}

/** A result that fails its check is still written, and is shown with the reason. */
function withFault(error: unknown): Result {
  if (error instanceof QuarryError && error.result?.files[OUTPUT]) {
    return { ...error.result, warnings: [...error.result.warnings, error.message] };
  }
  throw error;
}

function startCleaning(from: Project): void {
  const key = keyOf(from);
  if (latest.value?.key === key) {
    return cleaning.clear();
  }
  void cleaning.start('Reading the model', async (settings) => {
    const result = await run(from, { explain: 'why' }, OUTPUT, settings).catch(withFault);
    const { files, notes, warnings, text } = result;
    latest.value = {
      ...{ key, modelKey: modelKeyOf(from), notes, warnings, report: JSON.parse(text) },
      solid: blobOf(files[OUTPUT], 'model/gltf-binary'),
      before: blobOf(files['why/cutaway-before.png']),
      after: blobOf(files['why/cutaway-after.png']),
    };
  });
}

function Comparison({ before, after }: Cleaned) {
  const [view, setView] = useState('0');
  const [split, setSplit] = useState(50);
  const cell = { columns: Object.keys(VIEWS).length, column: Number(view) };
  return (
    <div class="room">
      <div class="comparison" style={{ '--split': `${split}%` }}>
        <SheetCell sheet={before} label="The mesh before" {...cell} />
        <SheetCell sheet={after} label="The mesh after" {...cell} />
        <span class="before">Before</span>
        <span class="after">After{view !== '0' && ': solid is amber'}</span>
        <input
          type="range"
          aria-label="Before or after"
          value={split}
          onInput={(event) => setSplit(Number(event.currentTarget.value))}
        />
      </div>
      <div class="bar">
        <Choice
          label="View"
          choices={VIEWS as Record<string, string>}
          value={view}
          onChange={setView}
        />
      </div>
    </div>
  );
}

function Downloads({ cleaned }: { cleaned: Cleaned | undefined }) {
  const [height, setHeight] = useState(USUAL_HEIGHT);
  const [warnings, setWarnings] = useState<string[]>([]);
  const stem = `${stemOf(project.value.model?.path)}-solid`;
  const print = () =>
    errand.start('Preparing the print', async (settings) => {
      const made = await run(project.value, { print: height }, 'cleaned/solid.stl', settings);
      setWarnings(made.warnings);
      download(`${stem}.stl`, blobOf(made.bytes, 'model/stl'));
    });
  return (
    <Section title="Take away">
      <div class="buttons">
        <button
          type="button"
          class="primary"
          disabled={cleaned?.key !== keyOf(project.value)}
          onClick={() => cleaned && download(`${stem}.glb`, cleaned.solid)}
        >
          Download GLB
        </button>
      </div>
      <div class="buttons">
        <button type="button" onClick={print}>
          STL for printing
        </button>
        <label class="measure">
          <input
            type="number"
            min={1}
            value={height}
            onChange={(event) => setHeight(Number(event.currentTarget.value))}
          />
          mm tall
        </label>
      </div>
      <Remarks notes={[]} warnings={warnings} />
    </Section>
  );
}

export function CleanWorkspace() {
  const modelKey = modelKeyOf(project.value);
  useSettled(keyOf(project.value), () => startCleaning(project.value));
  const cleaned = latest.value?.modelKey === modelKey ? latest.value : undefined;
  return (
    <div class="workspace">
      <div class="stage paper">
        {cleaned && <Comparison {...cleaned} />}
        <Status job={cleaning} />
      </div>
      <div class="side">
        <Sections>
          {cleaned && (
            <>
              <Section title={summaryOf(cleaned.report)}>
                <ul class="report">
                  {sentencesOf(cleaned.report).map((sentence) => (
                    <li key={sentence}>{sentence}</li>
                  ))}
                </ul>
              </Section>
              <Remarks notes={cleaned.notes} warnings={cleaned.warnings} />
            </>
          )}
          <Downloads key={modelKey} cleaned={cleaned} />
          <Section title="Options">
            {OFFERED.map((name) => (
              <Control key={name} command="clean" name={name} showsHelp />
            ))}
          </Section>
          <RecipeSection command="clean" output="solid.glb" />
          <MoreOptions command="clean" belongs={({ name }) => !OFFERED.includes(name)} />
        </Sections>
      </div>
    </div>
  );
}
