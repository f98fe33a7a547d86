/** The program's memory. Addresses arrive as signed numbers, which are negative above 2 GB. */
export class Heap {
  constructor(readonly memory: WebAssembly.Memory) {}

  bytes(address: number, size: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, address >>> 0, size >>> 0);
  }

  view(address: number): DataView {
    return new DataView(this.memory.buffer, address >>> 0);
  }

  word(address: number): number {
    return this.view(address).getUint32(0, true);
  }

  putWord(address: number, value: number): void {
    this.view(address).setUint32(0, value, true);
  }

  putDoubles(address: number, values: number[]): void {
    new Float64Array(this.memory.buffer, address >>> 0, values.length).set(values);
  }

  text(address: number): string {
    const rest = new Uint8Array(this.memory.buffer, address >>> 0);
    // TextDecoder refuses shared memory, so it gets a copy.
    return new TextDecoder().decode(rest.slice(0, rest.indexOf(0)));
  }

  /** Copies what fits, with no terminating zero, and returns the length of the whole. */
  putText(address: number, size: number, text: string): number {
    const bytes = new TextEncoder().encode(text);
    this.bytes(address, size).set(bytes.subarray(0, size));
    return bytes.length;
  }
}

/** Each text followed by a zero. */
export function packTexts(texts: string[]): string {
  return texts.map((text) => `${text}\0`).join('');
}
