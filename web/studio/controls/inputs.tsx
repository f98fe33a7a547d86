// An input for each kind of option in the command's tables.
import type { ComponentType } from 'preact';
import type { Option, OptionKind } from '../makers';
import { transferred } from '../state/dropped';
import { openFor } from '../state/intake';
import { listOf, type Command, type Setting } from '../state/project';
import { capitalised, Choice, FilePicker } from './widgets';

export interface InputProps {
  command: Command;
  option: Option;
  id: string;
  label: string;
  /** Undefined while the option is at its default. */
  value: Setting | undefined;
  /** What Quarry takes when the option has no default of its own. */
  chosen?: Setting;
  set(value: Setting | undefined): void;
  /** The same for one of many small changes. */
  adjust(value: Setting): void;
}

/** A longer range has no useful steps on a slider. */
const WIDEST_SLIDER = 1000;
/** More choices than this don't fit side by side. */
const MOST_SEGMENTS = 4;

const FORMAT_NAMES: Record<string, string> = {
  gltf: 'glTF',
  glb: 'GLB',
  obj: 'OBJ',
  stl: 'STL',
  ply: 'PLY',
};

function shown({ value, option, chosen }: InputProps): string {
  return String(value ?? option.default ?? chosen ?? '');
}

function FlagInput(props: InputProps) {
  const isOn = shown(props) === 'true';
  const toggle = () => props.set(props.value === undefined ? !isOn : undefined);
  return <input id={props.id} type="checkbox" role="switch" checked={isOn} onChange={toggle} />;
}

function NumberInput(props: InputProps) {
  const { id, label, option } = props;
  const { min = 0, max = Infinity } = option;
  const step = option.kind !== 'number' || max - min > 100 ? 1 : 0.01;
  const type = ({ currentTarget: { value } }: { currentTarget: HTMLInputElement }) =>
    props.set(value === '' ? undefined : Math.min(Math.max(Number(value), min), max));
  return (
    <div class="inputs">
      {max - min <= WIDEST_SLIDER && (
        <input
          type="range"
          aria-label={label}
          class={shown(props) ? '' : 'automatic'}
          {...{ min, max, step }}
          value={shown(props) || min}
          onInput={(event) => props.adjust(Number(event.currentTarget.value))}
        />
      )}
      <input
        id={id}
        type="number"
        placeholder="auto"
        {...{ min, max: option.max, step }}
        value={shown(props)}
        onChange={type}
      />
    </div>
  );
}

function TextInput({ id, option, value, chosen, set }: InputProps) {
  return (
    <input
      id={id}
      type="text"
      spellcheck={false}
      placeholder={String(option.default ?? chosen ?? option.valueName ?? '')}
      value={String(value ?? '')}
      onChange={(event) => set(event.currentTarget.value.trim())}
    />
  );
}

/** An option may hold several colours. Those that are not given repeat the last that is. */
function ColorInput(props: InputProps) {
  const given = shown(props).split(',').filter(Boolean);
  const count = given.length > 0 ? (props.option.count ?? 1) : 1;
  const colors = Array.from({ length: count }, (_, i) => given[i] ?? given.at(-1) ?? '#808080');
  const pick = (place: number, color: string) =>
    props.adjust(
      colors
        .map((old, i) => (i === place ? color : old))
        .slice(0, Math.max(given.length, place + 1))
        .join(),
    );
  return (
    <div class="inputs">
      {given.length === 0 && <span class="hint">auto</span>}
      {colors.map((color, i) => (
        <input
          key={i}
          {...(i === 0 ? { id: props.id } : { 'aria-label': `${props.label} ${i + 1}` })}
          type="color"
          class={given.length > 0 ? '' : 'automatic'}
          value={color}
          onInput={(event) => pick(i, event.currentTarget.value)}
        />
      ))}
    </div>
  );
}

function ChoiceInput(props: InputProps) {
  const { option, set } = props;
  const names = option.choices ?? [];
  const hasPicture = (name: string) => PICTURES.includes(`${option.name}-${name}`);
  const hasPictures = names.some(hasPicture);
  if (!hasPictures && (names.length > MOST_SEGMENTS || !option.default)) {
    return (
      <select id={props.id} onChange={(event) => set(event.currentTarget.value)}>
        {!option.default && (
          <option value="">Automatic{props.chosen && ` (${props.chosen})`}</option>
        )}
        {names.map((name) => (
          <option value={name} selected={name === String(props.value ?? option.default)}>
            {FORMAT_NAMES[name] ?? capitalised(name)}
          </option>
        ))}
      </select>
    );
  }
  const face = (name: string) => (
    <>
      {hasPicture(name) && <img src={`pictures/${option.name}-${name}.webp`} alt="" />}
      {capitalised(name)}
    </>
  );
  return (
    <Choice
      label={props.label}
      kind={hasPictures ? 'pictures' : 'segments'}
      choices={Object.fromEntries(names.map((name) => [name, face(name)]))}
      value={shown(props)}
      onChange={set}
    />
  );
}

function SetInput(props: InputProps) {
  const names = props.option.choices ?? [];
  const members = shown(props).split(',');
  const toggle = (name: string) => {
    const next = names.filter((each) => members.includes(each) !== (each === name));
    if (next.length >= (props.option.fewest ?? 0)) {
      props.set(next.join() || 'none');
    }
  };
  return (
    <div class="choice chips" role="group" aria-label={props.label}>
      {names.map((name) => (
        <label key={name}>
          <input type="checkbox" checked={members.includes(name)} onChange={() => toggle(name)} />
          <span>{capitalised(name)}</span>
        </label>
      ))}
    </div>
  );
}

function ListInput({ id, option, value, set }: InputProps) {
  return (
    <textarea
      id={id}
      rows={2}
      spellcheck={false}
      placeholder={`${option.valueName}, one to a line`}
      value={listOf(value).join('\n')}
      onChange={(event) => set(event.currentTarget.value.split('\n').filter((line) => line.trim()))}
    />
  );
}

function PathInput({ command, option, value, label }: InputProps) {
  const drop = (event: DragEvent) => {
    if (event.dataTransfer) {
      event.preventDefault();
      openFor(command, option.name, transferred(event.dataTransfer));
    }
  };
  const text = String(value ?? 'Drop or choose…');
  return (
    <div onDrop={drop}>
      <FilePicker
        class="slot"
        label={`${label}: ${text}`}
        onFiles={(coming) => openFor(command, option.name, coming)}
      >
        {text}
      </FilePicker>
    </div>
  );
}

export const INPUTS: Record<OptionKind, ComponentType<InputProps>> = {
  flag: FlagInput,
  integer: NumberInput,
  seed: NumberInput,
  number: NumberInput,
  numbers: TextInput,
  size: TextInput,
  text: TextInput,
  color: ColorInput,
  choice: ChoiceInput,
  set: SetInput,
  list: ListInput,
  path: PathInput,
};
