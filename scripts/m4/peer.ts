/** Calls to one side of a session in peer.c, as both emulators take them. */
import type { Call } from './calls.ts';

export const PEER_SOURCE = 'scripts/m4/peer.c';

export const PEER_SYMBOLS: string[] = [
  ...[
    'prepare',
    'prepared',
    'destroy_key',
    'start',
    'feed',
    'relay',
    'feed_held_back',
    'output',
    'message',
    'key',
    'id',
    'asked',
    'memory',
  ].map((name) => `peer_${name}`),
  'responder',
  ...['send', 'send_part', 'end', 'destroy'].map((name) => `aigis_session_${name}`),
];

export interface PeerOptions {
  kem?: string;
  secretKey?: Uint8Array;
  /** It is given the key that `prepare` made. */
  prepared?: boolean;
  peerKey?: Uint8Array;
  context?: Uint8Array;
  /** The session's `random` fails unless it asks for exactly these many bytes. */
  random: Uint8Array;
  /** What `authorize` answers. Without this there is no `authorize`. */
  admits?: boolean;
  sendBufferBytes?: number;
  receiveBufferBytes?: number;
  /** Without this the session forgets its last draw, so that a script can be played again. */
  remembersDraw?: boolean;
}

/** AIGIS_SESSION_MAX_HANDSHAKE_BYTES, which is the size of a peer's two buffers. */
export const MAX_HANDSHAKE_BYTES = 4672;

const NONE = new Uint8Array(0);

export class Peer {
  /** Of `initiator` or `responder` in the image. */
  readonly address: number;

  constructor(address: number) {
    this.address = address;
  }

  prepare(secretKey: Uint8Array, kem = ''): Call {
    return ['peer_prepare', this.address, Buffer.from(`${kem}\0`), secretKey, secretKey.length];
  }

  start(options: PeerOptions): Call {
    const { kem = '', secretKey = NONE, peerKey = NONE, context = NONE, random, admits } = options;
    const settings = Uint32Array.of(
      ...[secretKey, peerKey, context, random].map(({ length }) => length),
      ...[admits !== undefined, admits === true].map(Number),
      options.sendBufferBytes ?? 3072,
      options.receiveBufferBytes ?? 3072,
      ...[options.remembersDraw === true, options.prepared === true].map(Number),
    );
    const extras = Buffer.concat([random, context]);
    return [
      'peer_start',
      this.address,
      settings,
      Buffer.from(`${kem}\0`),
      secretKey,
      peerKey,
      extras,
    ];
  }

  feed(bytes: Uint8Array): Call {
    return ['peer_feed', this.address, bytes, bytes.length];
  }

  /** The second call does the work, and gives the result. `damage` is XORed into the last byte. */
  receiveFrom(other: Peer, damage = 0): [Call, Call] {
    return [
      ['peer_relay', this.address, other.address, damage],
      ['peer_feed_held_back', this.address],
    ];
  }

  send(message: Uint8Array): Call {
    return ['aigis_session_send', this.address, message, message.length];
  }

  sendPart(part: Uint8Array): Call {
    return ['aigis_session_send_part', this.address, part, part.length];
  }

  end(): Call {
    return ['aigis_session_end', this.address];
  }

  destroy(): Call {
    return ['aigis_session_destroy', this.address];
  }

  /** Copies bytes into the call's last argument. It returns their number, or -1 if there are none. */
  get(what: 'output' | 'message' | 'key' | 'id' | 'memory' | 'prepared'): Call {
    return [
      `peer_${what}`,
      this.address,
      new Uint8Array(what === 'memory' ? 14_000 : MAX_HANDSHAKE_BYTES),
    ];
  }
}
