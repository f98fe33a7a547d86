// Turns the API's options into a command line.
import { commands } from './tables.js';
import type { Files, Input, Options, Value } from './types.js';

/** Bytes are added to the files, under their own name if they have one that is free. */
export function pathOf(input: Input, fallback: string, files: Files, taken?: string): string {
  if (typeof input === 'string') {
    return input;
  }
  let name = (input as { name?: string }).name || fallback;
  while (name === taken || (Object.hasOwn(files, name) && files[name] !== input)) {
    name = `_${name}`;
  }
  files[name] = input;
  return name;
}

function flagsOf(name: string, value: Value, isList: boolean, files: Files): string[] {
  if (value === undefined || value === null) {
    return [];
  }
  if (typeof value === 'boolean') {
    return [value ? `--${name}` : `--no-${name}`];
  }
  if (Array.isArray(value)) {
    const hasItems = isList && typeof value[0] !== 'number';
    return (hasItems ? value : [value.join() || 'none']).map((item) => `--${name}=${item}`);
  }
  return [`--${name}=${typeof value === 'number' ? value : pathOf(value as Input, name, files)}`];
}

/** The flags that stand for `options`. Those that are bytes are added to `files`. */
export function flags(command: string, options: Options, files: Files = {}): string[] {
  return Object.entries(options).flatMap(([name, value]) => {
    const kind = commands[command]?.options.find((option) => option.name === name)?.kind;
    const isSize = kind === 'size' && Array.isArray(value);
    return flagsOf(name, isSize ? value.join('x') : value, kind === 'list', files);
  });
}
