import type * as Typed from './options.js';

export type Bytes = Uint8Array | ArrayBuffer | Blob;

/** By their paths, with forward slashes. */
export type Files = Record<string, Bytes>;

/** Bytes, a `File`, or the path of a file or folder among the settings' `files`. */
export type Input = Bytes | string;

/** `null` and `undefined` leave the default. A string is read as on the command line. */
export type Value = boolean | number | Input | readonly (number | string)[] | null | undefined;
export type Options = Record<string, Value>;

export interface Settings {
  /** What the command finds in its working folder, such as the textures that a model names. */
  files?: Files;
  /** As `-o`. Its ending chooses the format, and a slash asks for a folder. */
  output?: string;
  /** Rejects the call with the signal's reason, at once. */
  signal?: AbortSignal;
  /** `done` runs from 0 to 1 within each stage. */
  onProgress?(stage: string, done: number): void;
  onNote?(sentence: string, isWarning: boolean): void;
  /** In bytes. The most, and the default, is 4 GB. */
  memoryLimit?: number;
}

export interface Result {
  /** All that the command wrote. */
  files: Record<string, Uint8Array>;
  /** Standard output. */
  text: string;
  notes: string[];
  warnings: string[];
}

export interface Made extends Result {
  /** The file that `output` names. It is empty if that is a folder. */
  bytes: Uint8Array;
  /** What the command prints under `--json`. */
  report: Record<string, unknown>;
}

export interface Api {
  /** Runs any command line, such as `['convert', 'in.obj', '-o', 'out.glb']`, on `files`. */
  run(args: readonly string[], settings?: Settings): Promise<Result>;
  /** Runs any command by its name. */
  make(command: string, inputs: Input[], options?: Options, settings?: Settings): Promise<Made>;
  statue(figure: Input, options?: Typed.StatueOptions, settings?: Settings): Promise<Made>;
  exportStatue(scene: Input, options?: Typed.ExportOptions, settings?: Settings): Promise<Made>;
  clean(mesh: Input, options?: Typed.CleanOptions, settings?: Settings): Promise<Made>;
  shatter(mesh: Input, options?: Typed.ShatterOptions, settings?: Settings): Promise<Made>;
  rock(options?: Typed.RockOptions, settings?: Settings): Promise<Made>;
  info(file: Input, options?: Typed.InfoOptions, settings?: Settings): Promise<Made['report']>;
}

/** The message is the command's own sentence. */
export class QuarryError extends Error {
  override name = 'QuarryError';

  constructor(
    message: string,
    /** 1 for a bad input or a failed run, 2 for a bad option. */
    readonly status: number,
    /** What was done all the same: a folder of meshes can fail in part. */
    readonly result?: Result,
  ) {
    super(message);
  }
}
