/**
 * Frames over the caller's stream, from its opening to its close. A frame is a 2-byte big-endian
 * length, then that many bytes. This knows nothing of keys.
 */
import { byteLength } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';
import { ByteQueue } from './byte-queue.ts';
import { asAigisError, ignore } from './errors.ts';
import { openTransport, type Transport } from './transport.ts';

export const MAX_FRAME_BYTES = 65_535;
const LENGTH_BYTES = 2;

/** Over a whole frame, so that no reader waits on a paused stream. */
const PAUSE_BYTES = 128 * 1024;
/** The most that may pile up from a stream that does not pause, such as a browser's WebSocket. */
const MAX_UNREAD_BYTES = 32 * 2 ** 20;
/** The largest write. A WebSocket's peer gathers each whole, and may limit its size. */
const WRITE_BYTES = 128 * 1024;
/** Past this many unfinished writes, a burst of small frames is gathered into one. */
const MAX_WRITES = 4;
/** How long a peer has to close its side, once this side has. */
const LINGER_MS = 500;

export class Wire {
  /** Called when bytes arrive or are written, and when the stream stops or is released. */
  onChange: () => void = ignore;
  /** Nothing more will arrive. Frames that came earlier can still be read. */
  stopped = false;
  /** Nothing more will be written, either. */
  released = false;
  /** Bytes that have arrived, and bytes that have been written, since the start. */
  received = 0;
  written = 0;
  unwritten = 0;

  readonly #transport: Transport;
  readonly #inbox = new ByteQueue();
  #paused = false;
  #receivedAtPause = 0;
  readonly #outbox = new ByteQueue();
  #writes = 0;
  #flushing = false;
  #closing: { peerIsDone: boolean; timer?: ReturnType<typeof setTimeout> } | undefined;
  #cause: unknown;

  constructor(stream: unknown) {
    this.#transport = openTransport(stream, {
      data: (chunk) => this.#receive(chunk),
      end: () => {
        this.stopped = true;
        this.#changed();
      },
      close: (cause) => this.#release(cause),
    });
    this.#call(this.#transport.start);
  }

  /** Why the stream stopped. Every stream does, and a stack is slow to take, so it is made late. */
  get error(): AigisError {
    const what = 'The stream stopped before the session ended';
    return asAigisError(this.#cause, 'SESSION_CLOSED', what);
  }

  #call(method: () => void): void {
    try {
      if (!this.released) method();
    } catch (error) {
      this.#release(error);
    }
  }

  #changed(): void {
    const closing = this.#closing;
    if (closing && this.unwritten === 0 && !this.released) {
      if (!closing.timer) {
        closing.timer = setTimeout(() => this.#release(), LINGER_MS);
        this.#call(() => this.#transport.end(closing.peerIsDone));
      }
      if (this.stopped) this.#release();
    }
    this.onChange();
  }

  #receive(chunk: unknown): void {
    if (this.stopped || this.#closing) return;
    try {
      this.received += byteLength(chunk, 'Each chunk from the stream');
      // One large chunk from a stream that then pauses is not held against it.
      if (
        this.#paused &&
        Math.min(this.received - this.#receivedAtPause, this.unread) > MAX_UNREAD_BYTES
      ) {
        const message = `Over ${MAX_UNREAD_BYTES} bytes are unread, on a stream that cannot pause. Receive sooner, or have the peer wait for replies.`;
        throw new AigisError('INVALID_LENGTH', message);
      }
      this.#inbox.push(chunk as Uint8Array);
    } catch (error) {
      this.destroy(asAigisError(error, 'OUT_OF_MEMORY', 'There is no memory for unread bytes'));
    }
    this.onChange();
    if (this.#paused || this.unread < PAUSE_BYTES) return;
    this.#paused = true;
    this.#receivedAtPause = this.received;
    this.#call(this.#transport.pause);
  }

  get unread(): number {
    return this.#inbox.length;
  }

  /** The length of the next frame's body, as soon as that much has arrived. */
  get nextLength(): number | undefined {
    return this.unread < LENGTH_BYTES ? undefined : 256 * this.#inbox.at(0) + this.#inbox.at(1);
  }

  /** Lends `use` the next frame's body, if all of it has arrived, and then wipes it. */
  readFrame<T>(use: (body: Bytes) => T): T | undefined {
    const end = LENGTH_BYTES + (this.nextLength ?? 0);
    if (this.unread < end) return undefined;
    const result = use(this.#inbox.view(LENGTH_BYTES, end));
    this.#erase(end);
    return result;
  }

  #erase(length: number): void {
    this.#inbox.erase(length);
    if (!this.#paused || this.unread >= PAUSE_BYTES) return;
    this.#paused = false;
    // A stream may deliver from inside resume(), which must not happen in the middle of a read.
    void Promise.resolve().then(() => this.#paused || this.#call(this.#transport.resume));
  }

  /** Queues a frame, and gives its body to fill before `flush`. */
  addFrame(length: number): Bytes {
    const outbox = this.#outbox;
    const start = outbox.length + LENGTH_BYTES;
    outbox.grow(LENGTH_BYTES + length);
    outbox.put(start - 2, length >> 8);
    outbox.put(start - 1, length);
    this.unwritten += LENGTH_BYTES + length;
    return outbox.view(start);
  }

  /** Hands over bytes as fast as the stream writes them. That may be at once, so it must not nest. */
  flush(extraWrites = 0): void {
    if (this.#flushing) return;
    this.#flushing = true;
    while (this.#writes < MAX_WRITES + extraWrites && this.#outbox.length > 0 && !this.released) {
      const length = Math.min(this.#outbox.length, WRITE_BYTES);
      this.#writes++;
      // The stream gets a copy, in memory that holds no plaintext and no other session's bytes, ever.
      this.#call(() => {
        const view = this.#outbox.view(0, length);
        const bytes = this.#transport.copy?.(view) ?? new Uint8Array(view);
        this.#outbox.drop(length);
        this.#transport.write(bytes, () => this.#wrote(length));
      });
    }
    this.#flushing = false;
  }

  #wrote(length: number): void {
    this.#writes--;
    this.unwritten -= length;
    this.written += length;
    this.flush();
    this.#changed();
  }

  /**
   * Closes without losing what was sent. TCP answers bytes that reach a closed socket with a reset,
   * which discards what the peer has not read, so unless `peerIsDone`, this reads on until the peer
   * closes too.
   */
  close(peerIsDone: boolean): void {
    if (this.#closing) return;
    this.#closing = { peerIsDone };
    this.#erase(this.unread);
    this.#changed();
  }

  /** Closes at once. */
  destroy(cause?: unknown): void {
    this.#inbox.erase();
    this.#release(cause);
  }

  #release(cause?: unknown): void {
    if (this.released) return;
    this.stopped = this.released = true;
    this.#cause = cause;
    this.#outbox.drop();
    clearTimeout(this.#closing?.timer);
    try {
      this.#transport.destroy();
    } catch {
      // There is nothing more to be done with this stream.
    }
    this.onChange();
  }
}
