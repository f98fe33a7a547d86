// Compiles the makers' libraries to WebAssembly from Debian's sources, once for all of a user's
// checkouts. It needs no root: apt is given lists of its own.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { attempt, buildWasm, ROOT, run } from './tools.mjs';

const RECIPE = join(ROOT, 'cmake/makers');
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'quarry');
const SOURCES = join(CACHE, 'sources');
const RELEASE = readFileSync('/etc/os-release', 'utf8').match(/^VERSION_CODENAME=(.*)/m)?.[1];

/** Each source package, with the installed package whose version stands for it. */
const PACKAGES = {
  draco: 'libdraco-dev',
  jansson: 'libjansson-dev',
  libb64: 'libb64-dev',
  'libjpeg-turbo': 'libjpeg-dev',
  'libpng1.6': 'libpng-dev',
  libwebp: 'libwebp-dev',
  libzip: 'libzip-dev',
  meshoptimizer: 'libmeshoptimizer-dev',
  popt: 'libpopt-dev',
  qhull: 'libqhull-dev',
  suitesparse: 'libsuitesparse-dev',
  utf8proc: 'libutf8proc-dev',
  zlib: 'zlib1g-dev',
};

function hashFolder(hash, folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      hashFolder(hash, path);
    } else {
      hash.update(readFileSync(path));
    }
  }
}

/** Changes with the recipe, the compiler, and each update of a library that apt installs. */
function cacheKey() {
  const hash = createHash('sha256');
  hashFolder(hash, RECIPE);
  hash.update(run('dpkg-query', '--show', 'emscripten', ...Object.values(PACKAGES)));
  return hash.digest('hex').slice(0, 16);
}

/** Lists the sources of the Debian archives that this machine uses. Returns apt's arguments. */
function listSources(work) {
  const format = 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)';
  const list = (...filters) => run('apt-get', 'indextargets', '--format', format, ...filters);
  // Container images come with no lists, and then apt doesn't know an archive's origin.
  const targets = list('Origin: Debian') || list('--no-release-info', 'Component: main');
  const lines = new Set(targets.split('\n'));
  // A root from debootstrap lacks the archive of security updates, which lies beside the main one.
  const mirror = targets.match(/^deb-src (\S+\/debian)\/? /m)?.[1];
  if (mirror && !targets.includes(`${RELEASE}-security`)) {
    lines.add(`deb-src ${mirror}-security ${RELEASE}-security main`);
  }
  writeFileSync(join(work, 'sources.list'), [...lines].join('\n'));
  mkdirSync(join(work, 'lists/partial'), { recursive: true });
  const settings = [
    `Dir::Etc::SourceList=${work}/sources.list`,
    'Dir::Etc::SourceParts=-',
    `Dir::State::Lists=${work}/lists`,
    `Dir::Cache=${work}`,
  ].flatMap((setting) => ['-o', setting]);
  run('apt-get', ...settings, 'update');
  return settings;
}

const stampOf = (name) => join(SOURCES, name, 'quarry-version');
const versionOf = (name) => run('dpkg-query', '--show', PACKAGES[name]);

function hasSource(name) {
  return existsSync(stampOf(name)) && readFileSync(stampOf(name), 'utf8') === versionOf(name);
}

/** Unpacks a package into SOURCES/PACKAGE, with Debian's patches applied. */
function fetchSource(name, work, settings) {
  const folder = mkdtempSync(join(work, 'download-'));
  const fetch = (version) => attempt('apt-get', [...settings, 'source', version], folder);
  let result = fetch(name);
  // A mirror may list an update in one archive before it holds the files.
  for (const suite of [`${RELEASE}-security`, RELEASE]) {
    if (!result.ok && (result = fetch(`${name}/${suite}`)).ok) {
      console.error(`warning: the newest source of ${name} can't be fetched; took ${suite}'s`);
    }
  }
  if (!result.ok) {
    console.error(`${result.output}\nRun \`apt-get update\` as root, and build again.`);
    process.exit(1);
  }
  const unpacked = readdirSync(folder, { withFileTypes: true }).find((one) => one.isDirectory());
  rmSync(join(SOURCES, name), { recursive: true, force: true });
  renameSync(join(folder, unpacked.name), join(SOURCES, name));
  writeFileSync(stampOf(name), versionOf(name));
}

/** Returns the folder that holds their lib/, include/ and licences/. */
export function needLibraries() {
  const prefix = join(CACHE, `libraries-${cacheKey()}`);
  if (existsSync(prefix)) {
    return prefix;
  }
  console.error(`Compiling libraries from Debian's sources to WebAssembly, once, into ${prefix}`);
  mkdirSync(SOURCES, { recursive: true });
  const work = mkdtempSync(join(CACHE, 'building-'));
  process.on('exit', () => rmSync(work, { recursive: true, force: true }));
  let settings;
  for (const name of Object.keys(PACKAGES).filter((one) => !hasSource(one))) {
    settings ??= listSources(work);
    fetchSource(name, work, settings);
  }
  buildWasm(join(RECIPE, 'libraries'), join(work, 'build'), { SOURCES });
  run('cmake', '--install', join(work, 'build'), '--prefix', join(work, 'installed'));
  // Another checkout may have finished first.
  if (!existsSync(prefix)) {
    renameSync(join(work, 'installed'), prefix);
  }
  return prefix;
}
