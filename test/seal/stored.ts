/** Opens what is stored: the vectors' sealed messages, and files frozen from each release. */
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { getKem } from 'aigis-kem';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { decodeKey, encodeKey } from 'aigis-kem/keys';
import { open } from 'aigis-kem/seal';
import frozen from '../vectors/frozen/0.1.0.json' with { type: 'json' };
import vectors from '../vectors/hybrid.json' with { type: 'json' };

export const EXPECTED_STORED = { sealed: vectors.sealed, frozen };

function openVector(vector: (typeof vectors.sealed)[number]) {
  const kem = vector.kem === aigis768X25519.name ? aigis768X25519 : getKem(vector.kem);
  const { secretKey } = kem.keygen(hexToBytes(vector.seed));
  const plaintext = open(kem, secretKey, hexToBytes(vector.sealed), hexToBytes(vector.aad));
  return { ...vector, plaintext: bytesToHex(plaintext) };
}

function openFrozen(entry: (typeof frozen)[number]) {
  const { kem, key } = decodeKey(entry.secretKeyFile, { type: 'secret' });
  const publicKey = decodeKey(entry.publicKeyFile, { kem, type: 'public' }).key;
  const plaintext = open(kem, key, hexToBytes(entry.sealed), new TextEncoder().encode(entry.aad));
  if (`${publicKey}` !== `${kem.getPublicKey(key)}`) throw new Error(`${kem.name}: not a pair`);
  return {
    ...entry,
    kem: kem.name,
    secretKeyFile: encodeKey(kem, key),
    publicKeyFile: encodeKey(kem, publicKey),
    plaintext: new TextDecoder().decode(plaintext),
  };
}

/** Each entry, with what this build makes of it in place of the expected values. */
export function openStored() {
  return { sealed: vectors.sealed.map(openVector), frozen: frozen.map(openFrozen) };
}
