import { make } from '../../makers';
import { blobOf, download, downloadZip, stemOf } from '../../state/download';
import { errand, type JobSettings } from '../../state/job';
import { project } from '../../state/project';
import { pageColor, themeOf } from '../appearance';
import { carve } from '../maker';
import { readShape } from '../surface/shape';
import { canReadCanvas, takePicture, type Shot } from './capture';

export const SITE_FOLDER = 'statue';
const POSTER_SIDE = 900;
const PICTURE_SIZE = { width: 1600, height: 1600 };
const FILM_ASPECT = 16 / 9;

const stem = () => stemOf(project.value.model?.path);

/** With the options baked in that the stage shows through CSS. */
async function finishedScene(settings: JobSettings): Promise<Blob> {
  return blobOf((await carve(project.value, project.value.recipes.statue, settings)).bytes);
}

async function shotOf(size: Pick<Shot, 'width' | 'height'>, settings: JobSettings): Promise<Shot> {
  if (!canReadCanvas()) {
    throw new Error('This browser keeps pictures from being read back. Allow that for this page.');
  }
  const theme = themeOf(project.value.page);
  return { ...size, scene: await finishedScene(settings), appearance: { theme } };
}

/** The makers have no GPU here, so their own poster is a plain one. */
async function drawPoster(scene: Blob, settings: JobSettings): Promise<Uint8Array | undefined> {
  const aspect = (await readShape(scene)).numbers.get('view.aspect')?.[0] ?? 1;
  const height = Math.floor(POSTER_SIDE / Math.sqrt(aspect));
  const appearance = { theme: themeOf(project.value.page), holdsStill: true };
  const shot = { scene, appearance, width: Math.round(height * aspect), height };
  settings.onProgress('Drawing the poster', 0);
  const poster = await takePicture(shot, 'image/webp', settings);
  return poster.type === 'image/webp' ? new Uint8Array(await poster.arrayBuffer()) : undefined;
}

export function downloadSite(): void {
  void errand.start('Making the site', async (settings) => {
    const { files } = await carve(project.value, project.value.recipes.statue, settings, 'site/');
    const scene = blobOf(files['site/scene.glb']);
    const poster = canReadCanvas() && (await drawPoster(scene, settings).catch(() => undefined));
    settings.signal.throwIfAborted();
    const all = { ...files, ...(poster && { 'site/poster.webp': poster }) };
    await downloadZip(`${SITE_FOLDER}.zip`, all, 'site/');
  });
}

export function downloadPicture(): void {
  void errand.start('Making the picture', async (settings) => {
    const shot = await shotOf(PICTURE_SIZE, settings);
    download(`${stem()}.png`, await takePicture(shot, 'image/png', settings));
  });
}

export function downloadFilm(height: number, seconds: number): void {
  void errand.start('Making the film', async (settings) => {
    const { page, recipes } = project.value;
    const shot = await shotOf({ width: FILM_ASPECT * height, height }, settings);
    const rest = Number(recipes.statue.damage ?? 0);
    // Few visits need the encoder's library.
    const { takeFilm } = await import('./film');
    const film = await takeFilm({ ...shot, background: pageColor(page), seconds, rest }, settings);
    download(`${stem()}.mp4`, film);
  });
}

export function downloadGltf(compress: boolean): void {
  void errand.start('Exporting', async (settings) => {
    const { bytes } = await make('export', [await finishedScene(settings)], { compress }, settings);
    download(`${stem()}-statue.glb`, blobOf(bytes, 'model/gltf-binary'));
  });
}
