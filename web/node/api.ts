// The typed API, on whichever way the host has to launch the command.
import { flags, pathOf } from './flags.js';
import type { Invocation } from './system/program.js';
import type { Message } from './system/records.js';
import { commands } from './tables.js';
import { type Api, type Bytes, QuarryError, type Result, type Settings } from './types.js';

export interface Task extends Invocation {
  files: Record<string, Uint8Array>;
  memoryLimit?: number;
}

export interface Outcome {
  status: number;
  files: Record<string, Uint8Array>;
}

/** Rejects with the signal's reason when that aborts. */
export type Launcher = (
  task: Task,
  hear: (message: Message) => void,
  signal: AbortSignal,
) => Promise<Outcome>;

const BAD_OPTION = 2;

async function toArray(bytes: Bytes): Promise<Uint8Array> {
  if (ArrayBuffer.isView(bytes)) {
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }
  return new Uint8Array('arrayBuffer' in bytes ? await bytes.arrayBuffer() : bytes);
}

async function runTask(launch: Launcher, args: readonly string[], settings: Settings) {
  const { signal, onProgress, onNote, memoryLimit } = settings;
  if (args.some((word) => word.includes('\0'))) {
    throw new QuarryError("a name or a value can't hold a zero byte", BAD_OPTION);
  }
  const given = Object.entries(settings.files ?? {});
  const files = Object.fromEntries(
    await Promise.all(given.map(async ([path, bytes]) => [path, await toArray(bytes)] as const)),
  );
  signal?.throwIfAborted();

  const result: Result = { files: {}, text: '', notes: [], warnings: [] };
  let failure = `"${args[0]}" is not one of Quarry's commands`;
  // A callback that throws ends the run as an abort does.
  const stop = new AbortController();
  const hear = ({ label, text }: Message) => {
    if (label === 'text') {
      result.text += text;
    } else if (label === 'quarry') {
      failure = text;
    } else if (label === 'note' || label === 'warning') {
      result[`${label}s`].push(text);
      onNote?.(text, label === 'warning');
    } else {
      onProgress?.(text, Number(label) / 100);
    }
  };
  const hearSafely = (message: Message) => {
    try {
      return stop.signal.aborted || hear(message);
    } catch (error) {
      stop.abort(error);
    }
  };
  const abort = () => stop.abort(signal?.reason);
  signal?.addEventListener('abort', abort);
  const task = { args: [...args], env: { QUARRY_RECORDS: '1' }, files, memoryLimit };
  const outcome = await launch(task, hearSafely, stop.signal).finally(() => {
    signal?.removeEventListener('abort', abort);
  });
  result.files = outcome.files;
  if (outcome.status !== 0) {
    throw new QuarryError(failure, outcome.status, result);
  }
  return result;
}

export function createApi(launch: Launcher): Api {
  const run: Api['run'] = (args, settings = {}) => runTask(launch, args, settings);

  const make: Api['make'] = async (command, inputs, options = {}, settings = {}) => {
    const files = { ...settings.files };
    const output = commands[command]?.output && (settings.output ?? `${command}.glb`);
    const paths = inputs.map((input) => pathOf(input, 'input', files, output));
    const all = flags(command, { ...options, output, json: true }, files);
    const result = await run([command, ...all, '--', ...paths], { ...settings, files });
    const bytes = result.files[output?.replace(/^\.\//, '') ?? ''] ?? new Uint8Array();
    return { ...result, bytes, report: JSON.parse(result.text) };
  };

  return {
    run,
    make,
    statue: (figure, options, settings) => make('statue', [figure], options, settings),
    exportStatue: (scene, options, settings) => make('export', [scene], options, settings),
    clean: (mesh, options, settings) => make('clean', [mesh], options, settings),
    shatter: (mesh, options, settings) => make('shatter', [mesh], options, settings),
    rock: (options, settings) => make('rock', [], options, settings),
    info: async (file, options, settings) => (await make('info', [file], options, settings)).report,
  };
}
