/* global probe */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { packGlb, readGlb } from '../../support/gltf.mjs';

function attempt(page, attributes) {
  return page.evaluate(async (given) => {
    const element = probe.add({ poster: 'poster.webp', loading: 'eager', ...given });
    const outcome = await probe.outcome(element);
    const layer = probe.showing(element);
    element.remove();
    return { type: outcome.type, message: outcome.message, layer };
  }, attributes);
}

async function assertFails(page, attributes, pattern) {
  const { type, message, layer } = await attempt(page, attributes);
  assert.deepEqual({ type, layer }, { type: 'error', layer: 'poster' }, String(pattern));
  assert.match(message, pattern);
}

export default function ({ test, route, read, site, timesAsked }) {
  function edited(edit) {
    const glb = readGlb(join(site, 'scene.glb'));
    const { attributes, indices } = glb.json.meshes[0].primitives[0];
    const { accessors, bufferViews, images } = glb.json;
    edit({
      ...glb,
      data: glb.json.extras.quarry,
      positions: accessors[attributes.POSITION],
      indices: accessors[indices],
      stream: bufferViews[accessors[indices].bufferView].extensions.EXT_meshopt_compression,
      image: glb.binary.subarray(bufferViews[images[0].bufferView].byteOffset),
    });
    return packGlb(glb);
  }

  test(
    'without WebGL 2 the poster stays, and nothing more is fetched',
    async (page) => {
      await assertFails(page, {}, /no WebGL 2/);
      assert.equal(timesAsked('scene.glb'), 0);
    },
    { visit: 'blank.html?without-webgl' },
  );

  test(
    'when the network fails the poster stays, and a later try can succeed',
    async (page) => {
      route('quarry.wasm', { status: 503 });
      await assertFails(page, {}, /^the server answered 503 for .*quarry\.wasm/);
      route('quarry.wasm', { body: '<!doctype html>' });
      await assertFails(page, {}, /^http\S*quarry\.wasm did not load as WebAssembly/);
      route('quarry.wasm', {});
      await assertFails(page, { src: 'missing.glb' }, /missing\.glb.*404/);
      await page.context().setOffline(true);
      await assertFails(page, { poster: 'data:,' }, /scene\.glb: .*fetch/);
      await page.context().setOffline(false);
      assert.equal((await attempt(page, {})).type, 'load');
    },
    { mayComplain: true },
  );

  test('a damaged scene gives an error event', async (page) => {
    const whole = read('scene.glb');
    const cases = [
      ['', /cut off/],
      ['<!doctype html><title>Not found</title>', /not a GLB/],
      [whole.subarray(0, whole.length / 4), /cut off/],
      [Buffer.from(whole).fill(0xff, 8, 12), /too large/],
      [Buffer.from(whole).fill('?', 20, 30), /JSON/],
      [edited(({ data }) => (data.version = 3)), /newer version/],
      [edited(({ data }) => (data.kind = 'forest')), /can't show a forest/],
      [edited(({ json }) => delete json.extras), /plain model/],
      [edited(({ json }) => (json.nodes = [])), /no mesh/],
      [edited(({ json }) => (json.nodes[0].scale[0] = 1e300)), /damaged/],
      [edited(({ json }) => (json.nodes[0].mesh = 7)), /damaged/],
      [edited(({ data }) => (data.landmarks.chin[0] = 1e300)), /not finite/],
      [edited(({ positions }) => (positions.count = 4e9)), /too large/],
      [edited(({ indices }) => (indices.count = -3)), /damaged/],
      [edited(({ stream }) => (stream.byteOffset = 1e9)), /damaged/],
      [edited(({ stream }) => (stream.byteLength -= 9)), /Malformed/],
      [edited(({ image }) => image.fill(0, 8, 12)), /not WebP/],
      [edited(({ image }) => image.fill(0xff, 21, 30)), /too large/],
    ];
    for (const [i, [body, pattern]] of cases.entries()) {
      route(`damaged-${i}.glb`, { body });
      await assertFails(page, { src: `damaged-${i}.glb` }, pattern);
    }
  });
}
