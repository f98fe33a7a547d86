// GPU time for a frame of each finished scene. Software drawing would say nothing, and is skipped.
import { benchProgram, FIGURE, quarry, row, run, scratch } from './support.mjs';

for (const [kind, inputs, limit] of [
  ['statue', [FIGURE], 1],
  ['meadow', [], 2],
]) {
  const scene = scratch(`frame-${kind}.glb`);
  run(quarry, [kind, ...inputs, '-o', scene]);
  const result = JSON.parse(run(benchProgram('frame'), [scene]));
  const what = `a frame of the ${kind}, 1920x1080, 4x MSAA`;
  if (result.frame_ms === undefined) {
    row({ what, skipped: `no GPU timer on ${result.renderer}` });
    continue;
  }
  const note = `${result.renderer}; an empty frame takes ${result.empty_ms.toFixed(2)} ms`;
  row({ what, quarry: result.frame_ms, unit: 'ms', limit, note });
  if (result.particles_ms !== undefined) {
    const share = (100 * result.particles_ms) / (result.frame_ms - result.particles_ms);
    row({ what: 'what particles add to that frame', quarry: share, unit: '%', limit: 10 });
    row({ what: 'that frame at a damage of 0.5', quarry: result.half_broken_ms, unit: 'ms' });
    row({ what: 'that frame at a damage of 1', quarry: result.broken_ms, unit: 'ms' });
    row({ what: 'the same from behind', quarry: result.behind_ms, unit: 'ms' });
  }
}
