import { useEffect, useState } from 'preact/hooks';
import { CleanWorkspace } from './clean/workspace';
import { Status } from './controls/status';
import { Choice, FilePicker } from './controls/widgets';
import { RockWorkspace } from './rocks/workspace';
import { Start } from './start';
import { transferred } from './state/dropped';
import { open } from './state/intake';
import { errand } from './state/job';
import { canRedo, canUndo, project, step } from './state/project';
import { saving } from './state/storage';
import { workspace, WORKSPACES } from './state/view';
import { StatueWorkspace } from './statue/workspace';

const SAVING = { saved: 'Saved in this browser', saving: 'Saving…', failed: "Can't save here" };

/** The demo's start page links here with ?home. */
const HAS_HOME = new URLSearchParams(location.search).has('home');

function undoByKey(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches('textarea, [type=text], [type=number]');
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && !isTyping && (key === 'z' || key === 'y')) {
    event.preventDefault();
    step(key === 'y' || event.shiftKey ? 1 : -1);
  }
}

/** Returns whether files are being held over the page. */
function usePageEvents(): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const hold = (event: DragEvent) => {
      if (event.dataTransfer?.types.includes('Files')) {
        event.preventDefault();
        setOver(true);
      }
    };
    const drop = (event: DragEvent) => {
      setOver(false);
      // An option's own slot may have taken it.
      if (!event.defaultPrevented && event.dataTransfer?.types.includes('Files')) {
        event.preventDefault();
        open(transferred(event.dataTransfer));
      }
    };
    addEventListener('dragover', hold);
    addEventListener('dragleave', () => setOver(false));
    addEventListener('drop', drop);
    addEventListener('keydown', undoByKey);
  }, []);
  return isOver;
}

function Header() {
  const { model } = project.value;
  return (
    <header>
      <h1>{HAS_HOME ? <a href="../">Quarry</a> : 'Quarry'}</h1>
      <Choice
        label="Job"
        kind="tabs"
        choices={WORKSPACES}
        value={workspace.value}
        onChange={(next) => (workspace.value = next)}
      />
      <p class="file">
        <span>{model?.path.replace(/^.*\//, '')}</span>
        {(canUndo.value || canRedo.value) && <small class={saving}>{SAVING[saving.value]}</small>}
      </p>
      <FilePicker onFiles={open}>Open…</FilePicker>
      <button type="button" disabled={!canUndo.value} onClick={() => step(-1)}>
        Undo
      </button>
      <button type="button" disabled={!canRedo.value} onClick={() => step(1)}>
        Redo
      </button>
    </header>
  );
}

function Workspace() {
  const command = workspace.value;
  if (command === 'rock') {
    return <RockWorkspace />;
  }
  if (!project.value.model) {
    return <Start command={command} />;
  }
  return command === 'statue' ? <StatueWorkspace /> : <CleanWorkspace />;
}

export function App() {
  return (
    <>
      <Header />
      <main class={usePageEvents() ? 'dropping' : ''}>
        <Workspace />
        <div class="errand">
          <Status job={errand} />
        </div>
      </main>
    </>
  );
}
