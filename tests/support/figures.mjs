// Synthetic people as files, from the same code that the C tests use.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { BUILD } from './command.mjs';

/**
 * Writes a figure to `path` in the format that its ending names, and returns the path. With no
 * words it is a whole figure in an A-pose; tests/tools/write_figure.c lists the others, such as
 * 'bust' and 'beard'.
 */
export function writeFigure(path, ...words) {
  execFileSync(join(BUILD, 'tests/write_figure'), [path, ...words]);
  return path;
}
