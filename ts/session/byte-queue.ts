import type { Bytes } from '../shared/types.ts';

export const EMPTY: Bytes = /* @__PURE__ */ new Uint8Array(0);

/** New memory costs more than encrypting what goes in it, so an empty queue keeps its buffer a while. */
const KEEP_MS = 100;
/** The smallest buffer holds a handshake, and is kept for good. */
const SMALL_BYTES = 5 * 1024;

/**
 * Bytes in one piece, however finely a peer cuts them, so that memory goes by their number alone.
 * No stream and no other session ever sees the buffer.
 */
export class ByteQueue {
  length = 0;
  #buffer = EMPTY;
  #start = 0;
  #expiring = false;

  /** Adds `more` bytes for the caller to fill. Throws a RangeError if memory runs out. */
  grow(more: number): void {
    const length = this.length + more;
    if (this.#start + length > this.#buffer.length) {
      // Half of the buffer is then free, so each byte moves a bounded number of times.
      if (2 * length <= this.#buffer.length) {
        this.#buffer.copyWithin(0, this.#start, this.#start + this.length);
      } else {
        const buffer = new Uint8Array(Math.max(SMALL_BYTES, this.length > 0 ? 2 * length : length));
        buffer.set(this.view());
        this.view().fill(0);
        this.#buffer = buffer;
      }
      this.#start = 0;
    }
    this.length = length;
  }

  push(bytes: Uint8Array): void {
    const { length } = this;
    this.grow(bytes.length);
    this.#buffer.set(bytes, this.#start + length);
  }

  put(index: number, byte: number): void {
    this.#buffer[this.#start + index] = byte;
  }

  at(index: number): number {
    return this.#buffer[this.#start + index] as number;
  }

  /** It is valid until the queue next changes. */
  view(start = 0, end = this.length): Bytes {
    return this.#buffer.subarray(this.#start + start, this.#start + end);
  }

  drop(length = this.length): void {
    this.length -= length;
    this.#start = this.length > 0 ? this.#start + length : 0;
    if (this.length > 0 || this.#expiring || this.#buffer.length <= SMALL_BYTES) return;
    this.#expiring = true;
    setTimeout(() => {
      this.#expiring = false;
      if (this.length === 0) this.#buffer = EMPTY;
    }, KEEP_MS).unref?.();
  }

  /** Wipes and drops. */
  erase(length = this.length): void {
    this.#buffer.fill(0, this.#start, this.#start + length);
    this.drop(length);
  }

  /** Moves everything to an array of its own. */
  take(): Bytes {
    const bytes = new Uint8Array(this.view());
    this.erase();
    return bytes;
  }
}
