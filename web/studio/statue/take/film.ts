// A film in which the statue falls apart and mends. Each frame is drawn for its own moment and then
// encoded, so a slow GPU takes longer and gives the same film.
import { BufferTarget, CanvasSource, Mp4OutputFormat, Output } from 'mediabunny';
import { getFirstEncodableVideoCodec, QUALITY_VERY_HIGH } from 'mediabunny';
import type { JobSettings } from '../../state/job';
import { withScene, type Shot } from './capture';

const FRAME_RATE = 30;

export interface Film extends Shot {
  seconds: number;
  /** The damage that it starts and ends at. */
  rest: number;
}

export async function takeFilm(film: Film, { signal, onProgress }: JobSettings): Promise<Blob> {
  const { width, height, seconds, rest } = film;
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9'], { width, height });
  if (!codec) {
    throw new Error(
      "This browser can't encode a film here; it may need HTTPS. " +
        '`quarry render scene.glb --seconds 8 -o film.mp4` makes one.',
    );
  }
  const format = new Mp4OutputFormat({ fastStart: 'in-memory' });
  const output = new Output({ format, target: new BufferTarget() });
  const frames = Math.round(seconds * FRAME_RATE);
  try {
    await withScene(film, signal, async (canvas, copy, scene) => {
      const source = new CanvasSource(canvas, { codec, bitrate: QUALITY_VERY_HIGH });
      output.addVideoTrack(source, { frameRate: FRAME_RATE });
      await output.start();
      for (let frame = 0; frame < frames; frame++) {
        signal.throwIfAborted();
        onProgress('Filming', frame / frames);
        scene.damage = rest + (1 - rest) * Math.sin((Math.PI * frame) / frames) ** 4;
        await scene.step(1 / FRAME_RATE);
        copy();
        await source.add(frame / FRAME_RATE, 1 / FRAME_RATE);
        // The encoder may never make us wait, and the page must still hear its Cancel button.
        await new Promise((resume) => setTimeout(resume));
      }
      await output.finalize();
    });
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return new Blob([output.target.buffer as ArrayBuffer], { type: 'video/mp4' });
}
