// What shows before there is a model.
import { FilePicker } from './controls/widgets';
import { open, openSample } from './state/intake';

const WORDS = {
  statue: [
    'Drop a figure. Get a statue.',
    'Marble that watches the pointer and falls apart as your page scrolls.',
  ],
  clean: [
    'Drop a mesh. Get a solid.',
    'Inner walls, holes and overlaps go, and what you see from outside stays.',
  ],
};

export function Start({ command }: { command: keyof typeof WORDS }) {
  const [headline, lead] = WORDS[command];
  return (
    <div class="start">
      <div>
        <h2>{headline}</h2>
        <p class="lead">{lead}</p>
        <div class="buttons">
          <FilePicker class="primary" onFiles={open}>
            Choose a model
          </FilePicker>
          <FilePicker takesFolder onFiles={open}>
            Choose a folder
          </FilePicker>
          {HAS_SAMPLE && (
            <button type="button" onClick={openSample}>
              Try a sample
            </button>
          )}
        </div>
        <p class="hint">
          GLB, glTF, OBJ, PLY, STL or OFF: alone, in a folder or in a zip. It never leaves this
          machine.
        </p>
      </div>
      <img src="pictures/start.webp" alt="" />
    </div>
  );
}
