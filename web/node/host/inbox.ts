/** Items that arrive by events, for a program that asks for them one at a time. */
export class Inbox<Item> {
  readonly #items: Item[] = [];
  #wake?: () => void;

  put(item: Item): void {
    this.#items.push(item);
    this.#wake?.();
  }

  /** Resolves to nothing if no item comes in time. */
  async take(milliseconds: number): Promise<Item | undefined> {
    if (this.#items.length === 0) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((wake) => {
        this.#wake = wake;
        timer = setTimeout(wake, milliseconds);
      });
      clearTimeout(timer);
    }
    return this.#items.shift();
  }
}
