// The page's end of the carving worker, which is fetched when the first rock is asked for.
import type { Scene } from '../../element/types';
import type { Rock } from './rock';
import type { CarveReply } from './worker';

export class Carver {
  #worker: Worker | undefined;

  /** One rock at a time. After a failure, the next call starts a new worker. */
  async carve(rock: Rock): Promise<Scene> {
    this.#worker ??= new Worker(new URL('./quarry-worker.js', import.meta.url), { type: 'module' });
    const worker = this.#worker;
    const reply = await new Promise<CarveReply>((answer) => {
      worker.onmessage = ({ data }: MessageEvent<CarveReply>) => answer(data);
      worker.onerror = () => answer({ failure: 'quarry-worker.js did not start' });
      worker.postMessage(rock);
    });
    if ('failure' in reply) {
      worker.terminate();
      this.#worker = undefined;
      throw new Error(reply.failure);
    }
    return reply.scene;
  }
}
