/**
 * Memory that a backend reuses from call to call, and that must never keep a secret.
 *
 * A call that returns wipes just what it used. One that throws may have stopped anywhere, even
 * inside a module, so then everything is wiped. The host can also end a call with no `catch` run,
 * as a vm timeout does. Either way the next call resets the module first, or else a microtask does.
 */
import type { Bytes } from './types.ts';

export class Scratch {
  readonly #regions: readonly Bytes[];
  readonly #stackPointer: { value: number };
  readonly #stackTop: number;
  #dirty = false;
  #watched = false;

  /** A module's stack pointer stays where a call that was cut short left it. */
  constructor(regions: readonly Bytes[], stackPointer = { value: 0 }) {
    this.#regions = regions;
    this.#stackPointer = stackPointer;
    this.#stackTop = stackPointer.value;
  }

  /** Runs `body`, which must run none of the caller's code, and then wipes `secrets`. */
  use<T>(secrets: readonly Bytes[], body: () => T): T {
    if (this.#dirty) this.#reset();
    if (!this.#watched) this.#watch();
    this.#dirty = true;
    try {
      const result = body();
      for (let i = 0; i < secrets.length; i++) secrets[i]?.fill(0);
      this.#dirty = false;
      return result;
    } catch (error) {
      // Only built-ins are called here. The stack may be too full to enter, or compile, a function.
      for (let i = 0; i < this.#regions.length; i++) this.#regions[i]?.fill(0);
      throw error;
    }
  }

  #reset(): void {
    for (let i = 0; i < this.#regions.length; i++) this.#regions[i]?.fill(0);
    this.#stackPointer.value = this.#stackTop;
    this.#dirty = false;
  }

  #watch(): void {
    Promise.resolve().then(() => {
      this.#watched = false;
      if (this.#dirty) this.#reset();
    });
    this.#watched = true;
  }
}
