/** What calls wait on, and in. */
import { ignore } from './errors.ts';

/**
 * A promise whose rejection counts as handled. A session repeats its failure at the next call, so a
 * call that nobody awaits loses nothing, and a peer cannot end the process through it.
 */
export class Deferred<T> {
  resolve!: (value: T) => void;
  #reject!: (error: unknown) => void;
  readonly promise = new Promise<T>((resolve, reject) => {
    this.resolve = resolve;
    this.#reject = reject;
  });

  reject(error: unknown): Promise<T> {
    this.promise.catch(ignore);
    this.#reject(error);
    return this.promise;
  }
}

type Link<T> = { item?: T; older: Link<T>; newer: Link<T> };

/** First in, first out, as a ring of links. An array's `shift` takes linear time once it is long. */
export class Queue<T> {
  readonly #ring = {} as Link<T>;

  constructor() {
    this.#ring.older = this.#ring.newer = this.#ring;
  }

  get isEmpty(): boolean {
    return this.#ring.newer === this.#ring;
  }

  add(item: T): Link<T> {
    const link = { item, older: this.#ring.older, newer: this.#ring };
    link.older.newer = this.#ring.older = link;
    return link;
  }

  /** Takes the oldest item, or that of `link`. Gives nothing if it is gone already. */
  take(link = this.#ring.newer): T | undefined {
    const { item, older, newer } = link;
    if (!item) return undefined;
    older.newer = newer;
    newer.older = older;
    link.item = undefined;
    link.older = link.newer = link;
    return item;
  }
}
