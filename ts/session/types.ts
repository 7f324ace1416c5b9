import type { AigisError } from '../shared/errors.ts';
import type { Bytes, PreparedPublicKey } from '../shared/types.ts';

type Awaitable<T> = T | PromiseLike<T>;

/** What a session needs of a KEM. It wipes the secret keys and shared secrets that it is given. */
export interface SessionKem {
  /** Both sides must use the same name. */
  readonly name: string;
  readonly lengths: {
    readonly publicKey?: number;
    readonly cipherText?: number;
    readonly secretKey?: number;
    readonly sharedSecret?: number;
  };
  keygen(): Awaitable<{ publicKey: Uint8Array; secretKey: Uint8Array }>;
  getPublicKey(secretKey: Bytes): Awaitable<Uint8Array>;
  encapsulate(publicKey: Bytes): Awaitable<{ cipherText: Uint8Array; sharedSecret: Uint8Array }>;
  decapsulate(cipherText: Bytes, secretKey: Bytes): Awaitable<Uint8Array>;
}

/** A secret key that is kept elsewhere, such as a prepared key or a board's resident key. */
export interface KeyHolder {
  readonly publicKey: Uint8Array;
  /** `signal` fires if the handshake is given up. The session wipes the result. */
  decapsulate(cipherText: Bytes, options: { signal: AbortSignal }): Awaitable<Uint8Array>;
}

/** A key with its KEM, as `decodeKey` gives it. */
export interface TypedKey {
  readonly kem: SessionKem;
  readonly type: 'public' | 'secret';
  readonly key: Uint8Array;
}

export type SecretKey = Uint8Array | TypedKey | KeyHolder;

export interface SessionOptions {
  /** The KEM of both sides' keys. If left out, it is the one that a key carries, or `aigis768X25519`. */
  readonly kem?: SessionKem;
  /** Bytes that both sides must agree on. They are not sent. */
  readonly context?: Uint8Array;
  /** How long the handshake may take, connecting included: 10,000 if left out. */
  readonly timeoutMs?: number;
  /** Fails an open session when nothing has moved for this long. It is off if left out. */
  readonly idleTimeoutMs?: number;
  /** Rejects the handshake with the signal's reason. It has no effect on an open session. */
  readonly signal?: AbortSignal;
  /** The most that this side receives in one message: 16 MiB if left out. */
  readonly maxMessageBytes?: number;
}

export interface InitiateOptions extends SessionOptions {
  /** The responder's public key. */
  readonly peerKey: Uint8Array | TypedKey | PreparedPublicKey;
  /** This side's identity, for a responder that has `authorize`. Without it, it is anonymous. */
  readonly secretKey?: SecretKey;
}

export interface RespondOptions extends SessionOptions {
  /** Up to eight keys of one KEM are tried in order, so that a key can be replaced. */
  readonly secretKey: SecretKey | readonly SecretKey[];
  /**
   * Admits an initiator by giving `true`. The key is not proven until `respond` resolves, so this
   * must be a look-up with no effects. Without it, every initiator is anonymous and is admitted.
   */
  readonly authorize?: (peerKey: Bytes) => Awaitable<boolean>;
}

/** An open channel. It sends and delivers nothing past a failure, and calls repeat that error. */
export interface Session extends AsyncIterable<Bytes> {
  /** The peer's proven public key, or `undefined` for an anonymous initiator. */
  readonly peerKey: Bytes | undefined;
  /** The public key that this side used, or `undefined` for an anonymous initiator. */
  readonly localKey: Bytes | undefined;
  /** Never rejects: it gives `undefined` after a clean end, and otherwise the error. */
  readonly closed: Promise<AigisError | undefined>;
  /** 32 bytes that both sides share and no other session has. They are not a secret. */
  readonly id: Bytes;
  /** Sends one message, and waits for room. Calls that overlap go out whole and in order. */
  readonly send: (message: Uint8Array) => Promise<void>;
  /** The next whole message, or `undefined` once the peer has ended. `signal` loses no message. */
  readonly receive: (options?: { signal?: AbortSignal }) => Promise<Bytes | undefined>;
  /** Says that this side sends nothing more. It may go on receiving. */
  readonly end: () => Promise<void>;
  /** Closes the stream at once and wipes the keys. What is not yet written or read is lost. */
  readonly destroy: () => void;
}

/**
 * A Node Duplex, a WebSocket, or a pair of web streams. It may still be connecting. These name just
 * enough to tell the kinds apart, so that they need neither Node's types nor the DOM's.
 */
export type ByteStream =
  | { readonly writableEnded: boolean; read(): unknown; destroy(): unknown }
  | { readonly readyState: number; send(data: Bytes): unknown; close(): unknown }
  | {
      readonly readable: { getReader(): unknown } | null;
      readonly writable: { getWriter(): unknown } | null;
    };
