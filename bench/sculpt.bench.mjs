// The sculpt against three.js. Quarry's times also hold the planning and the welded icosphere,
// which the peer's sculpt_ms leaves out, and it takes 12 noise samples a vertex to the peer's 10.
import { startCarver } from '../tests/support/wasm/carver.mjs';
import { benchProgram, medianMs, peer, quarry, row, run, scratch } from './support.mjs';

const THREADS = 2;
const RUNS = { 5: 201, 7: 21 };
const carver = await startCarver(quarry);

for (const level of [5, 7]) {
  const three = JSON.parse(run(process.execPath, [peer('rock_baseline.mjs'), level]));
  const against = { unit: 'ms', peer: 'three.js', peer_value: three.sculpt_ms };
  const native = Number(run(benchProgram('sculpt'), [level, RUNS[level], THREADS]));
  row({ what: `the sculpt, level ${level}, two threads`, quarry: native, ...against, target: 15 });

  let seed = 1;
  const wasm = medianMs(() => carver.sculpt({ seed: seed++, preset: 0, level }), RUNS[level]);
  row({ what: `the sculpt, level ${level}, WebAssembly`, quarry: wasm, ...against, target: 4 });

  if (level === 7) {
    const command = ['rock', '--bare', '--detail', level, '--quiet', '-o', scratch('bare.glb')];
    row({
      what: '`rock --bare --detail 7`, whole command',
      quarry: medianMs(() => run(quarry, command), 11),
      ...against,
      peer_value: three.whole_ms,
      target: 12,
    });
  }
}
