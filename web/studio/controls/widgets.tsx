import type { ComponentChildren } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { picked, type Dropped } from '../state/dropped';

const COPIED_MS = 1500;

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

interface ChoiceProps<Key extends string> {
  label: string;
  choices: Record<Key, ComponentChildren>;
  value: string | undefined;
  onChange(value: Key): void;
  kind?: 'segments' | 'tabs' | 'pictures';
}

/** Radio buttons underneath, which bring their own keyboard use. */
export function Choice<Key extends string>(props: ChoiceProps<Key>) {
  const name = useId();
  return (
    <div class={`choice ${props.kind ?? 'segments'}`} role="radiogroup" aria-label={props.label}>
      {(Object.keys(props.choices) as Key[]).map((key) => (
        <label key={key}>
          <input
            type="radio"
            name={name}
            checked={key === props.value}
            onChange={() => props.onChange(key)}
          />
          <span>{props.choices[key]}</span>
        </label>
      ))}
    </div>
  );
}

export function Section(props: { title: string; hint?: string; children: ComponentChildren }) {
  return (
    <section class="section">
      <h2>{props.title}</h2>
      {props.hint && <p class="hint">{props.hint}</p>}
      {props.children}
    </section>
  );
}

/** The scrolling part of the side. On a tablet its sections flow into columns. */
export function Sections({ children }: { children: ComponentChildren }) {
  return (
    <div class="panel">
      <div>{children}</div>
    </div>
  );
}

interface PickerProps {
  children: ComponentChildren;
  class?: string;
  label?: string;
  takesFolder?: boolean;
  onFiles(coming: Promise<Dropped>): void;
}

export function FilePicker({ takesFolder, onFiles, ...button }: PickerProps) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    if (currentTarget.files?.length) {
      onFiles(picked(currentTarget.files));
    }
    // Or else the same file could not be picked again.
    currentTarget.value = '';
  };
  const pick = () => {
    Object.assign(input.current ?? {}, { webkitdirectory: Boolean(takesFolder) });
    input.current?.click();
  };
  return (
    <>
      <button type="button" class={button.class} aria-label={button.label} onClick={pick}>
        {button.children}
      </button>
      <input ref={input} type="file" multiple hidden onChange={take} />
    </>
  );
}

export function Code({ label, text }: { label: string; text: string }) {
  const [answer, setAnswer] = useState('');
  const code = useRef<HTMLElement>(null);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setAnswer('Copied');
    } catch {
      getSelection()?.selectAllChildren(code.current as HTMLElement);
      setAnswer('Selected');
    }
    setTimeout(() => setAnswer(''), COPIED_MS);
  };
  return (
    <div class="code">
      <code ref={code}>{text}</code>
      <button type="button" aria-label={`Copy ${label}`} onClick={copy}>
        {answer || 'Copy'}
      </button>
    </div>
  );
}

/** What the command said. Its warnings stand out, and its notes are folded away. */
export function Remarks({ notes, warnings }: { notes: string[]; warnings: string[] }) {
  return (
    <div class="remarks">
      {warnings.map((warning) => (
        <p class="warning">{capitalised(warning)}</p>
      ))}
      {notes.length > 0 && (
        <details>
          <summary>What Quarry decided</summary>
          {notes.map((note) => (
            <p class="hint">{capitalised(note)}</p>
          ))}
        </details>
      )}
    </div>
  );
}
