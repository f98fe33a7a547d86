// Controls made from the command's option tables, so that a new option appears by itself.
import { useId } from 'preact/hooks';
import type { Option } from '../makers';
import { adjustOptions, project, setOptions, type Command, type Setting } from '../state/project';
import { findOption, optionsOf } from '../state/recipe';
import { INPUTS } from './inputs';
import { capitalised } from './widgets';

interface ControlProps {
  command: Command;
  name: string;
  label?: string;
  chosen?: Setting;
  showsHelp?: boolean;
}

export function Control({ command, name, chosen, showsHelp, ...props }: ControlProps) {
  const id = useId();
  const option = findOption(command, name);
  if (!option) {
    return null;
  }
  const label = props.label ?? capitalised(name.replaceAll('-', ' ').replace('color', 'colour'));
  const value = project.value.recipes[command][name];
  const set = (next: Setting | undefined) => setOptions(command, { [name]: next });
  const adjust = (next: Setting) => adjustOptions(command, { [name]: next });
  const Input = INPUTS[option.kind];
  return (
    <div class={`control of-${option.kind}`} title={showsHelp ? undefined : option.help}>
      <label for={id}>{label}</label>
      <button
        type="button"
        class="reset"
        aria-label={`Reset ${label}`}
        title="Reset"
        disabled={value === undefined}
        onClick={() => set(undefined)}
      >
        ↺
      </button>
      <Input {...{ command, option, id, label, value, chosen, set, adjust }} />
      {showsHelp && <p class="hint">{option.help}</p>}
    </div>
  );
}

export function Controls({ command, names }: { command: Command; names: readonly string[] }) {
  return (
    <>
      {names.map((name) => (
        <Control key={name} command={command} name={name} />
      ))}
    </>
  );
}

/** The rare options: all that `belongs` takes. */
export function MoreOptions(props: { command: Command; belongs(option: Option): boolean }) {
  const { command } = props;
  const names = optionsOf(command)
    .filter(props.belongs)
    .map(({ name }) => name);
  const setCount = names.filter((name) => name in project.value.recipes[command]).length;
  return (
    <details class="section more">
      <summary>More options{setCount > 0 && ` (${setCount} set)`}</summary>
      {names.map((name) => (
        <Control key={name} command={command} name={name} showsHelp />
      ))}
    </details>
  );
}
