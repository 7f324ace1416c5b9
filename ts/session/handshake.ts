/**
 * Noise's HandshakeState (revision 34, section 5.3) for two PQNoise patterns (ePrint 2022/539), with
 * empty payloads. It does no input or output. e and s are this side's keys, and re and rs the peer's.
 */
import type { Bytes } from '../shared/types.ts';
import { ByteQueue, EMPTY } from './byte-queue.ts';
import type { HandshakeKem, LocalKey, RemoteKey } from './kem.ts';
import { type SymmetricState, TAG_BYTES } from './noise.ts';

type Token = 'e' | 's' | 'ekem' | 'skem';

/** The initiator's message and the responder's. The pre-message is the responder's s. */
export const PATTERNS = {
  pqNK: { first: ['skem', 'e'], second: ['ekem'] },
  pqIK: { first: ['skem', 'e', 's'], second: ['ekem', 'skem'] },
} as const;

export type Pattern = keyof typeof PATTERNS;

/** The one right length of each message: its tokens, then the tag of an empty payload. */
export function messageLengths(
  pattern: Pattern,
  { publicKey: e, cipherText: ekem }: { publicKey: number; cipherText: number },
): { first: number; second: number } {
  const sizes = { e, ekem, s: e + TAG_BYTES, skem: ekem + TAG_BYTES };
  const length = (tokens: readonly Token[]): number =>
    tokens.reduce((sum, token) => sum + sizes[token], TAG_BYTES);
  const { first, second } = PATTERNS[pattern];
  // The opening skem is sent before there is a key, and so has no tag.
  return { first: length(first) - TAG_BYTES, second: length(second) };
}

/** Each pattern sets a key before the token that uses it. */
const known = <T>(key: T | undefined): T => key as T;

export class Handshake {
  readonly state: SymmetricState;
  readonly s: LocalKey | undefined;
  /** At a responder this is only a claim, until the initiator's first record decrypts. */
  rs: RemoteKey | undefined;
  readonly #kem: HandshakeKem;
  #e: LocalKey | undefined;
  #re: RemoteKey | undefined;

  /** Needs the prologue mixed into `state`. Only an initiator starts with `rs`. */
  constructor(kem: HandshakeKem, state: SymmetricState, s?: LocalKey, rs?: RemoteKey) {
    this.#kem = kem;
    this.state = state;
    this.s = s;
    this.rs = rs;
    state.mixHash(known(rs ?? s).publicKey);
  }

  async writeMessage(tokens: readonly Token[]): Promise<Bytes> {
    const { state } = this;
    const message = new ByteQueue();
    for (const token of tokens) {
      if (token === 'e') {
        this.#e = await this.#kem.keygen();
        message.push(this.#e.publicKey);
        state.mixHash(this.#e.publicKey);
      } else if (token === 's') {
        message.push(state.encryptAndHash(known(this.s).publicKey));
      } else if (token === 'ekem') {
        const { cipherText, sharedSecret } = await this.#kem.encapsulate(known(this.#re));
        message.push(cipherText);
        state.mixHash(cipherText);
        state.mixKey(sharedSecret);
      } else {
        const { cipherText, sharedSecret } = await this.#kem.encapsulate(known(this.rs));
        message.push(state.encryptAndHash(cipherText));
        state.mixKeyAndHash(sharedSecret);
      }
    }
    message.push(state.encryptAndHash(EMPTY));
    return message.view();
  }

  /** Needs a message of the length that `messageLengths` gives. False if it does not decrypt. */
  async readMessage(tokens: readonly Token[], message: Bytes): Promise<boolean> {
    const { state } = this;
    const { publicKey, cipherText } = this.#kem.lengths;
    let offset = 0;
    const read = (length: number): Bytes => {
      offset += length;
      return message.subarray(offset - length, offset);
    };
    for (const token of tokens) {
      if (token === 'e') {
        this.#re = { publicKey: read(publicKey) };
        state.mixHash(this.#re.publicKey);
      } else if (token === 's') {
        const received = state.decryptAndHash(read(publicKey + state.overhead));
        if (!received) return false;
        this.rs = { publicKey: received.slice() };
      } else if (token === 'ekem') {
        const received = read(cipherText);
        state.mixHash(received);
        state.mixKey(await this.#kem.decapsulate(received, known(this.#e)));
      } else {
        const received = state.decryptAndHash(read(cipherText + state.overhead));
        if (!received) return false;
        state.mixKeyAndHash(await this.#kem.decapsulate(received, known(this.s)));
      }
    }
    return state.decryptAndHash(read(TAG_BYTES)) !== undefined;
  }
}
