import type { Channel } from './channel.ts';

const LIFETIME_MS = 5 * 60_000;

/** Open channels. Anyone may start one, so both their number and their age are limited. */
export class Sessions {
  /** A Map keeps its order, so the oldest comes first. */
  readonly #open = new Map<string, { channel: Channel; expires: number }>();
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  add(id: string, channel: Channel): void {
    this.#open.set(id, { channel, expires: performance.now() + LIFETIME_MS });
    this.#prune();
  }

  get(id: string): Channel | undefined {
    this.#prune();
    return this.#open.get(id)?.channel;
  }

  #prune(): void {
    for (const [id, { channel, expires }] of this.#open) {
      if (this.#open.size <= this.#limit && expires > performance.now()) return;
      channel.clean();
      this.#open.delete(id);
    }
  }
}
