/**
 * Records in both directions, and the ways that they end. A record is a Noise transport message with
 * no associated data, which holds a type and then data. Sessions and sockets are built on this.
 */
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';
import { EMPTY } from './byte-queue.ts';
import { asAigisError, ignore } from './errors.ts';
import type { Handshake } from './handshake.ts';
import { type CipherState, TAG_BYTES } from './noise.ts';
import type { Settings } from './options.ts';
import { MAX_FRAME_BYTES, type Wire } from './wire.ts';

export const RecordType = { last: 0, more: 1, end: 2, confirm: 3 } as const;

/** The type and the tag: the whole of a record that has no data. */
export const OVERHEAD: number = 1 + TAG_BYTES;

const MAX_DATA_BYTES = MAX_FRAME_BYTES - OVERHEAD;
/** A sender rests for a turn of the event loop after this much, or after 1,024 records. */
const TURN_BYTES = 4 * 2 ** 20;

function badRecord(what: string): AigisError {
  return new AigisError('DECRYPTION_FAILED', `The peer sent ${what}. Open a new session.`);
}

export class Channel {
  readonly wire: Wire;
  readonly id: Bytes;
  readonly peerKey: Bytes | undefined;
  readonly localKey: Bytes | undefined;
  /** Called when there may be more to read or room to write, and on failure. */
  onChange: () => void = ignore;
  failure: AigisError | undefined;
  insideMessage = false;
  /** A sender waits while this is set, or a fast reader would keep every timer from firing. */
  resting = false;
  ending = false;
  peerEnded = false;
  timedOut = false;
  idleTimer: ReturnType<typeof setTimeout> | undefined;

  readonly #ours: CipherState;
  readonly #theirs: CipherState;
  readonly #idleTimeoutMs: number | undefined;
  #sinceRest = 0;

  /** A responder passes the initiator's first record. */
  constructor(wire: Wire, settings: Settings, { state, s, rs }: Handshake, confirm?: Bytes) {
    this.wire = wire;
    this.id = state.h;
    this.peerKey = rs?.publicKey;
    this.localKey = s?.publicKey;
    this.#idleTimeoutMs = settings.idleTimeoutMs;
    const [c1, c2] = state.split();
    [this.#ours, this.#theirs] = confirm ? [c2, c1] : [c1, c2];
    if (!confirm) {
      this.addRecord(RecordType.confirm);
      wire.flush();
    } else if (!c1.decryptWithAd(EMPTY, confirm) || confirm[0] !== RecordType.confirm) {
      const message =
        'The initiator did not confirm the handshake: it does not hold the keys that it sent, or its record was changed.';
      this.fail(new AigisError('HANDSHAKE_FAILED', message));
      throw this.failure;
    }
    wire.onChange = () => this.#moved();
    this.#moved();
  }

  /** This side's end is written. */
  get ended(): boolean {
    return this.ending && this.wire.unwritten === 0;
  }

  #moved(): void {
    if (this.#idleTimeoutMs) {
      clearTimeout(this.idleTimer);
      if (!this.wire.released) this.idleTimer = setTimeout(() => this.#idle(), this.#idleTimeoutMs);
    }
    if (this.peerEnded && !this.failure) {
      if (this.wire.unread > 0) this.fail(badRecord('more after its end'));
      else if (this.ended) this.wire.close(true);
      else if (this.wire.released) this.fail(this.wire.error);
    }
    this.onChange();
  }

  #idle(): void {
    this.timedOut = true;
    const message = `Nothing moved for ${this.#idleTimeoutMs} ms, which is idleTimeoutMs.`;
    this.fail(new AigisError('SESSION_CLOSED', message));
  }

  /** Wipes the keys and closes the stream, unless both sides have ended. */
  fail(error: AigisError): void {
    if (this.failure || (this.ended && this.peerEnded && this.wire.unread === 0)) return;
    this.failure = error;
    this.#ours.wipe();
    this.#theirs.wipe();
    this.wire.destroy();
    this.onChange();
  }

  /** Fails at the owner's wish, so a burst that is being gathered still goes out. */
  destroy(): void {
    if (this.failure || (this.ended && this.peerEnded)) return;
    this.wire.flush(2);
    this.fail(new AigisError('SESSION_CLOSED', 'The session was destroyed.'));
  }

  addRecord(type: number, data: Uint8Array = EMPTY): void {
    const record = this.wire.addFrame(OVERHEAD + data.length);
    try {
      record[0] = type;
      record.set(data, 1);
      this.#ours.encryptWithAd(EMPTY, record);
    } catch (error) {
      record.fill(0);
      throw error;
    }
    this.#sinceRest += Math.max(data.length, TURN_BYTES / 1024);
  }

  /** Sends each array in records of the type `last`, with `cut` for those that do not finish it. */
  send(arrays: readonly Uint8Array[], cut: number): void {
    if (this.failure) return;
    try {
      for (let rest of arrays) {
        for (; rest.length > MAX_DATA_BYTES; rest = rest.subarray(MAX_DATA_BYTES)) {
          this.addRecord(cut, rest.subarray(0, MAX_DATA_BYTES));
        }
        this.addRecord(RecordType.last, rest);
      }
    } catch (error) {
      // A message that is cut short cannot be taken back.
      this.fail(asAigisError(error, 'OUT_OF_MEMORY', 'There is no memory for the message'));
    }
    if (this.#sinceRest >= TURN_BYTES && !this.resting) {
      this.resting = true;
      (globalThis.setImmediate ?? setTimeout)(() => {
        this.resting = false;
        this.#sinceRest = 0;
        this.onChange();
      });
    }
    this.wire.flush();
  }

  end(): void {
    if (this.failure || this.ending) return;
    this.ending = true;
    this.addRecord(RecordType.end);
    this.#ours.wipe();
    this.wire.flush();
  }

  /** Lends `use` the data of the next record. False if there is none, or if it is the end, or fails. */
  read(use: (data: Bytes) => void): boolean {
    if (this.failure || this.peerEnded) return false;
    try {
      if (this.wire.readFrame((record) => this.#decrypt(record, use))) return true;
      if (this.peerEnded) this.#moved();
      else if (this.wire.stopped) throw this.wire.error;
    } catch (error) {
      this.fail(asAigisError(error, 'OUT_OF_MEMORY', "There is no memory for the peer's message"));
    }
    return false;
  }

  #decrypt(record: Bytes, use: (data: Bytes) => void): boolean {
    const length = record.length - OVERHEAD;
    if (length < 0) throw badRecord('a record too short to have a type and a tag');
    if (!this.#theirs.decryptWithAd(EMPTY, record)) {
      throw badRecord('a record that was changed, repeated or moved on its way');
    }
    const type = record[0];
    if (type === RecordType.last || (type === RecordType.more && length > 0)) {
      this.insideMessage = type === RecordType.more;
      use(record.subarray(1, -TAG_BYTES));
      return true;
    }
    if (type !== RecordType.end || length > 0 || this.insideMessage) {
      throw badRecord(`a record of type ${type} with ${length} bytes, which is not valid here`);
    }
    this.peerEnded = true;
    this.#theirs.wipe();
    return false;
  }
}
