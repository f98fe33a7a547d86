// Reading each mesh format and writing a binary PLY, beside trimesh.
import { rmSync } from 'node:fs';
import { medianMs, peer, python, quarry, row, run, scratch } from './support.mjs';

const [rock, source, output] = ['convert-rock.glb', 'convert-rock.ply', 'converted.ply'].map(scratch);
run(quarry, ['rock', '--bare', '--detail', '7', '-o', rock]);
// This leaves out the cavity, which only GLB holds and trimesh fails to write.
run(quarry, ['convert', rock, '-o', source]);
const { triangles } = JSON.parse(run(quarry, ['info', source, '--json']));

for (const format of ['GLB', 'PLY', 'OBJ', 'STL']) {
  const input = scratch(`convert.${format.toLowerCase()}`);
  run(quarry, ['convert', source, '-o', input]);
  row({
    what: `converting ${triangles.toLocaleString('en')} triangles from ${format} to PLY`,
    quarry: medianMs(() => {
      rmSync(output, { force: true });
      run(quarry, ['convert', input, '-o', output]);
    }),
    unit: 'ms',
    peer: 'trimesh',
    peer_value: Number(run(python, [peer('convert_trimesh.py'), input, output])),
    note: "Quarry's time includes starting the command; trimesh's leaves out starting Python",
  });
}
