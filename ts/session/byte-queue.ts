import type { Bytes } from '../shared/types.ts';

export const EMPTY: Bytes = /* @__PURE__ */ new Uint8Array(0);

/**
 * Bytes in one piece, however finely a peer cuts them, so that memory goes by their number alone.
 * What is dropped is wiped. No stream ever sees the buffer.
 */
export class ByteQueue {
  length = 0;
  #buffer = EMPTY;
  #start = 0;

  push(bytes: Uint8Array): void {
    const length = this.length + bytes.length;
    if (this.#start + length > this.#buffer.length) {
      const buffer = new Uint8Array(this.length + length);
      buffer.set(this.view());
      this.view().fill(0);
      this.#buffer = buffer;
      this.#start = 0;
    }
    this.#buffer.set(bytes, this.#start + this.length);
    this.length = length;
  }

  at(index: number): number {
    return this.#buffer[this.#start + index] as number;
  }

  /** It is valid until the queue next changes. */
  view(start = 0, end = this.length): Bytes {
    return this.#buffer.subarray(this.#start + start, this.#start + end);
  }

  drop(length = this.length): void {
    this.#buffer.fill(0, this.#start, this.#start + length);
    this.length -= length;
    this.#start = this.length > 0 ? this.#start + length : 0;
    if (this.length === 0) this.#buffer = EMPTY;
  }

  /** Moves everything to an array of its own. */
  take(): Bytes {
    const bytes = new Uint8Array(this.view());
    this.drop();
    return bytes;
  }
}
