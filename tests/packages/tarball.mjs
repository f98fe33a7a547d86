import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD, ROOT } from '../support/command.mjs';

const { name, version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** The npm package, as ./run package leaves it. */
export const TARBALL = join(BUILD, `${name}-${version}.tgz`);
