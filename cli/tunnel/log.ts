/** The tunnel's log, on standard error. A peer can neither forge a line nor fill the disk. */
const STRANGERS_A_SECOND = 20;

/** Controls, line separators and the marks that reorder text, as JSON would escape them. */
function escaped(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

export class Log {
  readonly #json: boolean;
  #strangers = 0;

  constructor(json = false) {
    this.#json = json;
  }

  /** A line of the event and its details' values, or with `--json` an object of them. */
  write(event: string, details: Record<string, string | undefined>): void {
    const words = Object.values(details).filter(Boolean);
    const line = this.#json ? JSON.stringify({ event, ...details }) : [event, ...words].join(' ');
    console.error(escaped(line));
  }

  /** For what anyone who can reach the port can cause. */
  writeRefusal(from: string, reason: string): void {
    if (this.#strangers === 0) setTimeout(() => this.#countLeftOut(), 1000).unref();
    if (++this.#strangers <= STRANGERS_A_SECOND) this.write('refused', { from, reason });
  }

  #countLeftOut(): void {
    const more = this.#strangers - STRANGERS_A_SECOND;
    if (more > 0) this.write('refused', { reason: `${more} more in that second.` });
    this.#strangers = 0;
  }
}
