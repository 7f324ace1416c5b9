import { range } from '../../scripts/generate/ring.ts';
import { bytesOf } from '../support/bytes.ts';

export const OPERATIONS = ['keygen', 'encapsulate', 'decapsulate', 'check_secret_key'].map(
  (name) => `aigis_${name}`,
);
export const HYBRID_OPERATIONS = ['keygen', 'encapsulate', 'decapsulate'].flatMap((name) => [
  `aigis_hybrid_${name}`,
  `aigis_hybrid1024_${name}`,
]);
export const KEM_API = [
  ...OPERATIONS,
  ...['name', 'public_key_bytes', 'secret_key_bytes', 'cipher_text_bytes'].map(
    (name) => `aigis_${name}`,
  ),
];

/** What the library's functions return, as aigis.h promises. */
export const CODES = {
  OK: 0,
  UNKNOWN_KEM: -1,
  INVALID_SECRET_KEY: -2,
  INVALID_PUBLIC_KEY: -3,
  INVALID_CIPHER_TEXT: -4,
  INVALID_OPTIONS: -5,
  NO_RANDOMNESS: -6,
  NO_ROOM: -7,
  NOT_OPEN: -8,
  PROTOCOL_MISMATCH: -9,
  HANDSHAKE_FAILED: -10,
  NOT_AUTHORIZED: -11,
  BAD_RECORD: -12,
  MESSAGE_TOO_LONG: -13,
  NO_SEED: -14,
  SEED_NOT_STORED: -15,
  SESSION_OPENED: 1,
  SESSION_MESSAGE: 2,
  SESSION_ENDED: 3,
};

export const fromHex = (text: string) => Buffer.from(text, 'hex');

/** As a Buffer, whose readers these tests use. */
export const random = (label: string, length: number) => Buffer.from(bytesOf(label, length));

export function pack(values: ArrayLike<number>, width: number) {
  const bytes = Buffer.alloc((values.length * width) / 8);
  for (const i of range(8 * bytes.length)) {
    bytes[i >> 3] |= ((values[Math.floor(i / width)] >> (i % width)) & 1) << (i % 8);
  }
  return bytes;
}

export function unpack(bytes: Uint8Array, width: number) {
  const values = Array((8 * bytes.length) / width).fill(0);
  for (const i of range(8 * bytes.length)) {
    values[Math.floor(i / width)] |= ((bytes[i >> 3] >> (i % 8)) & 1) << (i % width);
  }
  return values;
}
