// `quarry clean` as a user meets it: files in, files out, and what it says.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { quarry, quarryFails, quarryJson, run, temporaryFolder, visibleFiles } from '../support/command.mjs';
import { assertValidGlb, readGlb } from '../support/gltf.mjs';

const RUST_WEBP = Buffer.from('UklGRh4AAABXRUJQVlA4TBEAAAAvB8ABAAdQoAIXpP+BiOh/AAA=', 'base64');
const RINGS = 8;
const SEGMENTS = 16;

/** OBJ lines for a ball with UVs and unshared vertices, less the squares that `skip` names. */
function ball(radius, { east = 0, skip = () => false } = {}) {
  const corner = (ring, segment) => {
    const across = ring % RINGS === 0 ? 0 : radius * Math.sin((Math.PI * ring) / RINGS);
    const turn = (2 * Math.PI * (segment % SEGMENTS)) / SEGMENTS;
    const y = -radius * Math.cos((Math.PI * ring) / RINGS);
    const place = [east + across * Math.sin(turn), y, across * Math.cos(turn)];
    return `v ${place.join(' ')}\nvt ${segment / SEGMENTS} ${ring / RINGS}\n`;
  };
  let text = '';
  for (let ring = 0; ring < RINGS; ring++) {
    for (let segment = 0; segment < SEGMENTS; segment++) {
      if (skip(ring, segment)) continue;
      text += corner(ring, segment) + corner(ring, segment + 1);
      text += corner(ring + 1, segment + 1) + corner(ring + 1, segment);
      text += 'f -4/-4 -3/-3 -2/-2 -1/-1\n';
    }
  }
  return text;
}

/** A textured ball with a hole, a second wall inside it and a floater. */
function writeShell(folder, name = 'shell.obj', east = 0) {
  const holed = ball(1, { east, skip: (ring, segment) => ring === 4 && segment === 2 });
  const parts = holed + ball(0.97, { east }) + ball(0.05, { east: east + 1.5 });
  writeFileSync(join(folder, 'rust.webp'), RUST_WEBP);
  writeFileSync(join(folder, 'rust.mtl'), 'newmtl rust\nmap_Kd rust.webp\n');
  writeFileSync(join(folder, name), `mtllib rust.mtl\nusemtl rust\n${parts}`);
  return join(folder, name);
}

function solidInfo(path) {
  const info = quarryJson(['info', path]);
  assert.deepEqual([info.open_edges, info.nonmanifold_edges, info.parts], [0, 0, 1]);
  return info;
}

test('a textured shell becomes a valid solid whose texture engines can read', async () => {
  const folder = temporaryFolder();
  const [output, pictures] = [join(folder, 'solid.glb'), join(folder, 'why')];
  const report = quarryJson(['clean', writeShell(folder), '-o', output, '--explain', pictures]);
  assert.deepEqual([report.holes, report.floaters], [1, 1]);
  assert.ok(Math.abs(report.inner_area / report.area_before - 0.48) < 0.01);
  assert.equal(solidInfo(output).triangles, report.triangles_after);
  assert.match(readGlb(output).json.images[0].mimeType, /png|jpeg/);
  await assertValidGlb(output);
  const expected = ['cutaway-after.png', 'cutaway-before.png', 'patches.png'];
  assert.deepEqual(visibleFiles(pictures), expected);
});

test('the report says what was removed, filled and dropped, and where', () => {
  const folder = temporaryFolder();
  const { stdout, stderr } = quarry(['clean', writeShell(folder), '-o', join(folder, 'out/')]);
  assert.match(stdout, /Inner triangles removed +\d+ +\(4\d\.\d% of the area/);
  assert.match(stdout, /Holes filled +1\nFloaters dropped +1/);
  assert.match(stderr, /floater near \(1\.5/);
  const again = quarry(['clean', join(folder, 'out/shell.obj'), '-o', join(folder, 'again.stl')]);
  assert.match(again.stdout, /Nothing needed/);
});

test('remeshing bakes the texture onto the new surface, or makes vertex colours of it', async () => {
  const folder = temporaryFolder();
  const output = join(folder, 'solid.glb');
  const remesh = ['clean', writeShell(folder), '-o', output, '--remesh', '--depth', '4'];
  const attributes = () => readGlb(output).json.meshes[0].primitives[0].attributes;
  assert.ok(quarryJson(remesh).remeshed);
  assert.ok(Math.abs(solidInfo(output).volume - 3.95) < 0.25);
  assert.ok('TEXCOORD_0' in attributes());
  assert.ok(readGlb(output).json.materials[0].pbrMetallicRoughness.baseColorTexture);
  await assertValidGlb(output);
  quarry([...remesh, '--vertex-colors']);
  assert.ok('COLOR_0' in attributes());
});

test('a model in map coordinates stays there, and is faired in them', () => {
  const folder = temporaryFolder();
  const east = 5e6;
  const input = writeShell(folder, 'far.obj', east);
  const [plain, faired] = [join(folder, 'plain.obj'), join(folder, 'faired.obj')];
  quarry(['clean', input, '-o', plain]);
  quarry(['clean', input, '-o', faired, '--fair', `${east},1,0,0.9`]);
  assert.ok(Math.abs(solidInfo(plain).bounds[1][0] - (east + 1)) < 0.02);
  assert.ok(solidInfo(faired).bounds[1][1] < solidInfo(plain).bounds[1][1] - 0.001);
});

test('a print too small for its walls gets a warning', () => {
  const folder = temporaryFolder();
  const [input, output] = [join(folder, 'bowl.obj'), join(folder, 'bowl.stl')];
  writeFileSync(input, ball(1, { skip: (ring) => ring >= RINGS / 2 }));
  assert.match(quarry(['clean', input, '-o', output, '--print', '30']).stderr, /too thin to print/);
  const [low, high] = solidInfo(output).bounds;
  assert.ok(Math.abs(low[2]) < 1e-3 && Math.abs(high[2] - 30) < 1e-3);
});

test('a folder is cleaned past a failure, and what is done is skipped', () => {
  const [input, output] = [temporaryFolder(), join(temporaryFolder(), 'cleaned/')];
  writeFileSync(join(input, 'a broken.ply'), 'ply\nformat');
  writeShell(input, 'b.obj');
  quarry(['convert', writeShell(input, 'c.obj'), '-o', join(input, 'd.GLB')]);

  const first = quarryFails(['clean', input, '-o', output], 1, /a broken\.ply(.*\n)*.*1 of 4/);
  assert.match(first.stdout, /a broken\.ply +failed\nb\.obj +cleaned +\d+/);
  solidInfo(join(output, 'd.GLB'));
  assert.equal(readFileSync(join(output, 'contact-sheet.png'), 'latin1').slice(1, 4), 'PNG');

  const written = statSync(join(output, 'b.obj')).mtimeMs;
  writeShell(input, 'c.obj', 1);
  const { files } = JSON.parse(run(['clean', input, '-o', output, '--json']).stdout);
  const outcomes = files.map((file) => file.outcome);
  assert.deepEqual(outcomes, ['failed', 'skipped', 'cleaned', 'skipped']);
  assert.equal(statSync(join(output, 'b.obj')).mtimeMs, written);
});

test('what holds nothing solid gets an error that names it, and no output', () => {
  const folder = temporaryFolder();
  const points = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
  const inputs = {
    'points.obj': points,
    'triangle.obj': `${points}f 1 2 3\n`,
    'nan.obj': 'v nan 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n',
  };
  const output = join(folder, 'out.glb');
  for (const [name, text] of Object.entries(inputs)) {
    writeFileSync(join(folder, name), text);
    quarryFails(['clean', join(folder, name), '-o', output], 1, new RegExp(name));
    assert.ok(!existsSync(output));
  }
});

test('a bad command line is refused before any work', () => {
  const folder = temporaryFolder();
  const input = writeShell(folder);
  const before = readFileSync(input);
  quarryFails(['clean', input, '-o', join(folder, 'o.glb'), '--fair', '1,2'], 2, /X,Y,Z,RADIUS/);
  quarryFails(['clean', folder, '-o', join(folder, 'o.glb')], 2, /is a folder/);
  quarryFails(['clean', temporaryFolder(), '-o', join(folder, 'o/')], 1, /no GLB/);
  for (const same of [input, folder]) {
    assert.notEqual(run(['clean', same, '-o', same]).status, 0);
  }
  assert.deepEqual(readFileSync(input), before);
});
