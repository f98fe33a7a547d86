import { existsSync, renameSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { FIGURE, python, run, scratch } from './support.mjs';

const TWIN_WALL = fileURLToPath(new URL('twin_wall.py', import.meta.url));
const PUNCTURES = 12;

/** A shell with a wall of two voxels, whose triangles are quartered `splits` times. */
export function shell(resolution, splits = 0) {
  const path = scratch(`shell-${resolution}-${splits}.ply`);
  if (!existsSync(path)) {
    const unfinished = scratch('shell-unfinished.ply');
    run(python, [TWIN_WALL, FIGURE, unfinished, ...[resolution, PUNCTURES, splits].map(String)]);
    renameSync(unfinished, path);
  }
  return path;
}
