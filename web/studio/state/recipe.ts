// A project's options as the command takes them.
import { commands, type Option } from '../makers';
import { filesOf, type Command, type FileKeys, type Project, type Recipe } from './project';

const RECIPE_VERSION = 1;
export const RECIPE_NAME = 'recipe.json';

export function optionsOf(command: string): Option[] {
  return commands[command]?.options.filter((option) => option.inRecipe) ?? [];
}

export function findOption(command: string, name: string): Option | undefined {
  return optionsOf(command).find((option) => option.name === name);
}

export function filtered(recipe: Recipe, keeps: (name: string) => unknown): Recipe {
  return Object.fromEntries(Object.entries(recipe).filter(([name]) => keeps(name)));
}

export function isWithin(path: string, named: string): boolean {
  return path === named || path.startsWith(`${named}/`);
}

/** The attachments that the command's options name. */
export function attachmentsFor({ attachments, recipes }: Project, command: Command): FileKeys {
  const paths = filtered(recipes[command], (name) => findOption(command, name)?.kind === 'path');
  const isNamed = (path: string) => Object.values(paths).some((to) => isWithin(path, String(to)));
  return filtered(attachments, isNamed) as FileKeys;
}

/** What the command finds in its working folder. */
export function workingFiles(from: Project, command: Command): Record<string, Blob> {
  const model = command === 'rock' ? {} : from.model?.files;
  return filesOf({ ...model, ...attachmentsFor(from, command) });
}

export function recipeText(recipe: Recipe): string {
  const entries = Object.entries({ version: RECIPE_VERSION, ...recipe });
  const lines = entries.map(([key, value]) => `  ${JSON.stringify(key)}: ${JSON.stringify(value)}`);
  return `{\n${lines.join(',\n')}\n}\n`;
}

/** Double quotes also work in Windows' shells, but hold only text that no shell expands. */
function shellWord(word: string): string {
  if (/^[\p{L}\p{N}_./=+-]+$/u.test(word)) {
    return word;
  }
  return /["$`\\!%]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

export function commandLine(command: Command, from: Project, output: string): string {
  const path = command === 'rock' ? undefined : from.model?.path;
  const inputs = path === undefined ? [] : [path.startsWith('-') ? `./${path}` : path];
  const words = ['quarry', command, ...inputs, '--recipe', RECIPE_NAME, '-o', output];
  return words.map(shellWord).join(' ');
}
