// The studio places marks through a camera of its own, which must be the renderer's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { PNG } from 'pngjs';
import { quarry, ROOT, temporaryFolder } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';

/** Below this share of the picture's height, the stone may fade into the page. */
const UNFADED = 0.7;
/** The studio's raster has one pixel to this many of the page. */
const COARSENESS = 2;

const home = temporaryFolder();
const outfile = join(home, 'surface.mjs');
const contents = "export * from './camera'; export * from './shape';";
const resolveDir = join(ROOT, 'web/studio/statue/surface');
await build({ stdin: { contents, resolveDir }, outfile, bundle: true, format: 'esm' });
const { Camera, readShape } = await import(pathToFileURL(outfile));
// Node decodes no pictures, and the camera needs none.
globalThis.createImageBitmap = async () => ({ close() {} });

/** Of the pixels that either gives to the statue, the share that only one does. */
function disagreement(camera, { width, height, data }) {
  let [either, one] = [0, 0];
  for (let y = 0; y < UNFADED * height; y++) {
    for (let x = 0; x < width; x++) {
      const isDrawn = data[4 * (y * width + x) + 3] > 127;
      const isPicked = Boolean(camera.pick([x + 0.5, y + 0.5].map((at) => COARSENESS * at)));
      either += isDrawn || isPicked;
      one += isDrawn !== isPicked;
    }
  }
  return one / either;
}

for (const kind of ['whole', 'bust']) {
  test(`the stone can be clicked just where it is drawn: ${kind}`, async () => {
    const [scene, picture] = ['glb', 'png'].map((ending) => join(home, `${kind}.${ending}`));
    const figure = writeFigure(join(home, `${kind}.ply`), kind);
    quarry(['statue', figure, '--triangles', '4000', '--pieces', '20', '--wear', '0', '-o', scene]);
    const shape = await readShape(new Blob([readFileSync(scene)]));
    for (const [width, height, orbit] of [
      [300, 200, 0],
      [160, 280, 70],
    ]) {
      const view = ['--size', `${width}x${height}`, '--orbit', `${orbit}`, '--time', '0'];
      quarry(['render', scene, ...view, '--particles', 'none', '-o', picture]);
      const size = { width: COARSENESS * width, height: COARSENESS * height };
      const camera = new Camera(shape, size, orbit);
      const share = disagreement(camera, PNG.sync.read(readFileSync(picture)));
      assert.ok(share < 0.02, `at ${orbit} degrees, ${share} of the statue is elsewhere`);
    }
  });
}
