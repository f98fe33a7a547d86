// The command's option tables, as data. The build reads them from the program itself.
import tables from 'makers:tables';

export type OptionKind =
  | 'flag'
  | 'integer'
  | 'seed'
  | 'number'
  | 'numbers'
  | 'color'
  | 'size'
  | 'choice'
  | 'set'
  | 'text'
  | 'path'
  | 'list';

export interface Option {
  /** The flag without its dashes, which is also its key in options and recipes. */
  name: string;
  kind: OptionKind;
  help: string;
  /** As it would be typed. Without one, Quarry chooses, and "auto" is a value too. */
  default?: string;
  valueName?: string;
  /** Of each number. */
  min?: number;
  max?: number;
  /** Of `numbers`. */
  count?: number;
  /** If `numbers` may be fewer than `count`; 1 if a `set` can't be empty. */
  fewest?: number;
  choices?: string[];
  /** The same for the options of one table. */
  group: number;
  inRecipe: boolean;
}

export interface Command {
  summary: string;
  /** Their names in the help. */
  arguments: string[];
  /** What `-o` takes, if there is one. */
  output?: string;
  options: Option[];
}

export const commands = tables as Record<string, Command>;
