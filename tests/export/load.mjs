// Exported statues in three.js, without a browser.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Texture } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { bundleThree } from '../../web/build/bundle.mjs';
import { quarry, ROOT, temporaryFolder } from '../support/command.mjs';
import { writeFigure } from '../support/figures.mjs';

/** Resolves to quarry-scene/three, built as for the package. */
export async function importThreePackage() {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(join(ROOT, 'node_modules/three'), join(folder, 'node_modules/three'));
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  await bundleThree(folder);
  return import(pathToFileURL(join(folder, 'package/three/index.js')));
}

/** A small scene of a synthetic person. Returns its path. */
export function makeScene(...flags) {
  const folder = temporaryFolder();
  const scene = join(folder, 'scene.glb');
  const figure = writeFigure(join(folder, 'figure.ply'));
  quarry(['statue', figure, '--triangles', '6000', '--pieces', '40', ...flags, '-o', scene]);
  return scene;
}

/** Returns the path of the export. */
export function exportScene(scene, ...flags) {
  const path = join(temporaryFolder(), 'statue.glb');
  quarry(['export', scene, '--texture', '256', ...flags, '-o', path]);
  return path;
}

/** Node decodes no pictures, so the maps are left blank. */
export function loadGltf(path) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  loader.register(() => ({ name: 'EXT_texture_webp', loadTexture: async () => new Texture() }));
  return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
}

export function skinnedMeshes(object) {
  return object.getObjectsByProperty('isSkinnedMesh', true);
}
