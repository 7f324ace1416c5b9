/** Calls to the library's functions, as both emulators take them. */
import { type HybridRow, hybridInfo, hybridRow } from '../../ts/hybrid/table.ts';
import { type KemParameters, sizesOf } from '../../ts/kem/table.ts';

export type Argument = number | Uint8Array | Int16Array | Uint32Array;
/** An array is passed by address, and afterwards holds what the function left in it. */
export type Call = [name: string, ...args: Argument[]];

/** The buffers of one exchange, and the calls that fill them. */
export class Exchange {
  readonly publicKey: Uint8Array;
  readonly secretKey: Uint8Array;
  readonly cipherText: Uint8Array;
  readonly sent: Uint8Array = new Uint8Array(32);
  readonly received: Uint8Array = new Uint8Array(32);
  readonly id: number;

  constructor(kem: KemParameters) {
    const sizes = sizesOf(kem);
    this.id = kem.id;
    this.publicKey = new Uint8Array(sizes.publicKey);
    this.secretKey = new Uint8Array(sizes.secretKey);
    this.cipherText = new Uint8Array(sizes.cipherText);
  }

  keygen(seed: Uint8Array): Call {
    return ['aigis_keygen', this.id, this.publicKey, this.secretKey, seed];
  }

  encapsulate(coins: Uint8Array): Call {
    return ['aigis_encapsulate', this.id, this.cipherText, this.sent, this.publicKey, coins];
  }

  decapsulate(cipherText: Uint8Array = this.cipherText, secret: Uint8Array = this.received): Call {
    return ['aigis_decapsulate', this.id, secret, cipherText, this.secretKey];
  }
}

/** The same for a hybrid, which has functions of its own. */
export class HybridExchange {
  readonly publicKey: Uint8Array;
  readonly secretKey: Uint8Array = new Uint8Array(32);
  readonly cipherText: Uint8Array;
  readonly sent: Uint8Array = new Uint8Array(32);
  readonly received: Uint8Array = new Uint8Array(32);
  /** What the names of its functions start with. */
  readonly prefix: string;

  constructor(name = 'Aigis768-X25519') {
    const { lengths } = hybridInfo(hybridRow(name) as HybridRow);
    this.publicKey = new Uint8Array(lengths.publicKey);
    this.cipherText = new Uint8Array(lengths.cipherText);
    this.prefix = name === 'Aigis768-X25519' ? 'aigis_hybrid_' : `aigis_hybrid${/\d+/.exec(name)}_`;
  }

  keygen(seed: Uint8Array): Call {
    return [`${this.prefix}keygen`, this.publicKey, this.secretKey, seed];
  }

  encapsulate(coins: Uint8Array): Call {
    return [`${this.prefix}encapsulate`, this.cipherText, this.sent, this.publicKey, coins];
  }

  decapsulate(cipherText: Uint8Array = this.cipherText, secret: Uint8Array = this.received): Call {
    return [`${this.prefix}decapsulate`, secret, cipherText, this.secretKey];
  }
}

export function bytesOf(array: ArrayBufferView): Buffer {
  return Buffer.from(array.buffer, array.byteOffset, array.byteLength);
}
