// One piece of long work at a time, with its progress and failure as signals.
import { signal } from '@preact/signals';
import type { Settings } from '../makers';

export type JobSettings = Required<Pick<Settings, 'signal' | 'onProgress'>>;
type Work = (settings: JobSettings) => Promise<unknown>;

export interface Progress {
  stage: string;
  /** From 0 to 1 within the stage. */
  done: number;
}

export class Job {
  readonly progress = signal<Progress | undefined>(undefined);
  readonly failure = signal('');
  readonly isCancelled = signal(false);
  #stop: AbortController | undefined;
  #last: [stage: string, work: Work] | undefined;

  /** Ends the work before it. `work` must change nothing once its signal has aborted. */
  async start(stage: string, work: Work): Promise<void> {
    this.clear();
    const { signal } = (this.#stop = new AbortController());
    this.#last = [stage, work];
    this.progress.value = { stage, done: 0 };
    const onProgress = (stage: string, done: number) => {
      if (!signal.aborted) {
        this.progress.value = { stage, done };
      }
    };
    let failure = '';
    try {
      await work({ signal, onProgress });
    } catch (error) {
      failure = error instanceof Error ? error.message : String(error);
    }
    if (!signal.aborted) {
      this.progress.value = undefined;
      this.failure.value = failure;
    }
  }

  clear(): void {
    this.#stop?.abort();
    this.#last = undefined;
    this.progress.value = undefined;
    this.failure.value = '';
    this.isCancelled.value = false;
  }

  cancel(): void {
    this.#stop?.abort();
    this.progress.value = undefined;
    this.isCancelled.value = true;
  }

  resume(): void {
    if (this.#last) {
      void this.start(...this.#last);
    }
  }
}

/** Opening files and preparing downloads, which leave the picture's own work running. */
export const errand = new Job();
