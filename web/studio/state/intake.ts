// Decides what dropped files are (a model, a recipe, concept art, a scan) and takes them in.
import { info, QuarryError, run } from '../makers';
import { unzipped, type Dropped } from './dropped';
import { errand, type JobSettings } from './job';
import { changed, commit, keep, project, type Command, type Recipe } from './project';
import { filtered, findOption, isWithin } from './recipe';
import { statueStep, workspace } from './view';

/** Best first, for a download that holds one model in several formats. */
const MODEL_ENDINGS = ['.glb', '.vrm', '.gltf', '.obj', '.ply', '.stl', '.off'];
const PICTURE = /\.(png|jpe?g|webp)$/i;
/** As scan libraries name a colour map, which may come alone. */
const SCAN_COLOR = /[_-]((base)?colou?r|diff(use)?|albedo)([_-]\d+k)?\.\w+$/i;
const COMMANDS: Command[] = ['statue', 'clean', 'rock'];

/** What another model shares with this one: all but the options that name its axes and places. */
function outlastsModel(command: Command, name: string): boolean {
  const groups = ['up', 'rigid', 'align'].map((one) => findOption('statue', one)?.group);
  const isOfPose = command === 'statue' && groups.includes(findOption(command, name)?.group);
  const places = ['up', 'fair', 'wound', 'crack-line', 'spare', 'concept', 'masks', 'cracks'];
  return !isOfPose && !places.includes(name);
}

function largest(files: Dropped, paths = Object.keys(files)): string | undefined {
  return paths.sort((a, b) => (files[b]?.size ?? 0) - (files[a]?.size ?? 0))[0];
}

function findModel(files: Dropped): string | undefined {
  const paths = Object.keys(files);
  const ofEnding = (ending: string) => paths.filter((path) => path.toLowerCase().endsWith(ending));
  return MODEL_ENDINGS.map((ending) => largest(files, ofEnding(ending))).find(Boolean);
}

/** Sites wrap a model in a zip, and sometimes that in another. */
async function opened(files: Dropped, depth = 2): Promise<Dropped> {
  const zip = Object.entries(files).find(([path]) => /\.zip$/i.test(path));
  if (!zip || depth === 0 || findModel(files)) {
    return files;
  }
  const others = Object.fromEntries(Object.entries(files).filter(([path]) => path !== zip[0]));
  return opened({ ...others, ...(await unzipped(...zip)) }, depth - 1);
}

async function openModel(files: Dropped, path: string, settings: JobSettings): Promise<void> {
  const report = await info(path, {}, { ...settings, files });
  const names = [report.node_names, report.material_names].flat();
  const parts = [...new Set(names.filter((name) => typeof name === 'string'))];
  const { recipes, model } = project.value;
  const carried = (command: Command) =>
    filtered(recipes[command], (name) => !model || outlastsModel(command, name));
  commit({
    ...project.value,
    model: { path, files: keep(files), parts },
    recipes: { ...recipes, statue: carried('statue'), clean: carried('clean') },
  });
  if (workspace.value === 'rock') {
    workspace.value = 'statue';
  }
}

/** The command reads it first, so that a bad recipe gets its sentence and changes nothing. */
async function openRecipe(path: string, blob: Blob, settings: JobSettings): Promise<void> {
  const parsed = await blob
    .text()
    .then(JSON.parse)
    .catch(() => undefined);
  const given = (parsed instanceof Object ? parsed : {}) as Record<string, Recipe[string] | null>;
  const recipe = filtered(given as Recipe, (name) => name !== 'version' && given[name] !== null);
  const fits = (command: Command) => Object.keys(recipe).every((key) => findOption(command, key));
  const command = [workspace.value, ...COMMANDS].find(fits) ?? workspace.value;
  // The run ends after the recipe, at the output that it can't write.
  const input = command === 'rock' ? [] : ['model.glb'];
  const args = [command, ...input, `--recipe=${path}`, '-o', `${path}/out.glb`];
  await run(args, { ...settings, files: { [path]: blob } }).catch((error: unknown) => {
    if (!(error instanceof QuarryError) || error.message.startsWith(`${path}:`)) {
      throw error;
    }
  });
  commit({ ...project.value, recipes: { ...project.value.recipes, [command]: recipe } });
  workspace.value = command;
}

/** Gives a path option one file, or a folder of several. */
export function attach(command: Command, option: string, files: Dropped): void {
  const paths = Object.keys(files);
  const [first = ''] = paths;
  const nameOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);
  const folder = first.includes('/') ? first.slice(0, first.indexOf('/')) : option;
  const value = paths.length === 1 ? nameOf(first) : folder;
  const placed = Object.entries(files).map(([path, blob]) => {
    return [paths.length === 1 ? value : `${folder}/${nameOf(path)}`, blob] as const;
  });
  const others = filtered(project.value.attachments, (path) => !isWithin(path, value));
  const attachments = {
    ...(others as Record<string, string>),
    ...keep(Object.fromEntries(placed)),
  };
  // An alignment belongs to the picture that it was made for.
  const isNew = project.value.recipes[command][option] !== value;
  const reset = option === 'concept' && isNew ? { align: undefined } : {};
  commit(changed({ ...project.value, attachments }, command, { ...reset, [option]: value }));
}

function attachPictures(dropped: Dropped, pictures: string[]): void {
  if (workspace.value === 'rock') {
    attach('rock', 'texture-set', dropped);
    return;
  }
  const [first = ''] = pictures;
  const isConcept = pictures.length === 1 && first === largest(dropped) && !SCAN_COLOR.test(first);
  attach('statue', isConcept ? 'concept' : 'marble', dropped);
  workspace.value = 'statue';
  statueStep.value = isConcept ? 'cracks' : 'look';
}

async function takeIn(dropped: Dropped, settings: JobSettings): Promise<void> {
  const files = await opened(dropped);
  const paths = Object.keys(files);
  const model = findModel(files);
  const pictures = paths.filter((path) => PICTURE.test(path));
  const recipe = paths.find((path) => {
    return paths.length === 1 ? /\.json$/i.test(path) : /(^|\/)recipe[^/]*\.json$/i.test(path);
  });
  const biggest = largest(files);
  settings.signal.throwIfAborted();
  if (biggest === undefined) {
    throw new Error(`${Object.keys(dropped)[0] ?? 'The folder'} holds no file`);
  }
  if (model) {
    await openModel(files, model, settings);
  } else if (pictures.includes(biggest) && (project.value.model || workspace.value === 'rock')) {
    attachPictures(dropped, pictures);
  } else if (!recipe) {
    await openModel(files, biggest, settings);
  }
  if (recipe) {
    await openRecipe(recipe, files[recipe] as Blob, settings);
  }
}

export function open(coming: Promise<Dropped>): void {
  void errand.start('Opening', async (settings) => takeIn(await coming, settings));
}

export function openFor(command: Command, option: string, coming: Promise<Dropped>): void {
  void errand.start('Opening', async ({ signal }) => {
    const files = await coming;
    signal.throwIfAborted();
    if (Object.keys(files).length > 0) {
      attach(command, option, files);
    }
  });
}

async function fetchSample(): Promise<Dropped> {
  const response = await fetch('samples/man.off');
  if (!response.ok) {
    throw new Error(`${response.url}: can't be fetched (HTTP ${response.status})`);
  }
  return { 'man.off': await response.blob() };
}

export function openSample(): void {
  open(fetchSample());
}
