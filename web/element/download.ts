// Reads a response as it arrives, so that work on its start overlaps the wait for its end.

export async function fetchOk(url: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    throw new Error(`could not fetch ${url}`, { cause });
  });
  if (!response.ok) {
    throw new Error(`the server answered ${response.status} for ${url}`);
  }
  return response;
}

export class Download {
  readonly #reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  #bytes = new Uint8Array(0);
  #received = 0;
  #onProgress: ((received: number) => void) | undefined;

  constructor(response: Response) {
    this.#reader = response.body?.getReader();
  }

  /** Tells how many bytes have arrived: now, and whenever more have. */
  watch(onProgress: (received: number) => void): void {
    this.#onProgress = onProgress;
    onProgress(this.#received);
  }

  /** Waits for that part of the file. Calls must not overlap. */
  async read(start: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    while (this.#received < start + length) {
      const chunk = (await this.#reader?.read())?.value;
      if (!chunk) {
        throw new Error('the file is cut off');
      }
      this.#append(chunk);
      this.#onProgress?.(this.#received);
    }
    return this.#bytes.subarray(start, start + length);
  }

  #append(chunk: Uint8Array): void {
    const needed = this.#received + chunk.length;
    if (needed > this.#bytes.length) {
      const grown = new Uint8Array(2 * needed);
      grown.set(this.#bytes);
      this.#bytes = grown;
    }
    this.#bytes.set(chunk, this.#received);
    this.#received = needed;
  }
}
