// The page's end of the carving worker, which is fetched when the first rock is asked for.
import type { Scene } from '../../element/types';
import type { Rock } from './rock';
import type { CarveReply } from './worker';

/** A slow phone takes a few seconds, and the first carving also waits for a download. */
const PATIENCE_SECONDS = 30;

export class Carver {
  #worker: Worker | undefined;

  /** One rock at a time. After a failure, the next call starts a new worker. */
  async carve(rock: Rock): Promise<Scene> {
    this.#worker ??= new Worker(new URL('./quarry-worker.js', import.meta.url), { type: 'module' });
    const worker = this.#worker;
    let timer: number | undefined;
    const reply = await new Promise<CarveReply>((answer) => {
      worker.onmessage = ({ data }: MessageEvent<CarveReply>) => answer(data);
      worker.onerror = () => answer({ failure: 'quarry-worker.js did not start' });
      const failure = `it took over ${PATIENCE_SECONDS} seconds`;
      timer = window.setTimeout(() => answer({ failure }), 1000 * PATIENCE_SECONDS);
      worker.postMessage(rock);
    });
    clearTimeout(timer);
    if ('failure' in reply) {
      worker.terminate();
      this.#worker = undefined;
      throw new Error(reply.failure);
    }
    return reply.scene;
  }
}
