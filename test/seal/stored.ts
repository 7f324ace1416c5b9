/** Opens what is stored: the vectors' sealed messages, and files frozen from each release. */
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { getKem } from 'aigis-kem';
import * as hybrids from 'aigis-kem/hybrid';
import { decodeKey } from 'aigis-kem/keys';
import { open } from 'aigis-kem/seal';
import frozen from '../vectors/frozen/0.1.0.json' with { type: 'json' };
import vectors from '../vectors/hybrid.json' with { type: 'json' };
import suites from '../vectors/suites.json' with { type: 'json' };

const SEALED = [...vectors.sealed, ...suites.sealed];

export const EXPECTED_STORED = { sealed: SEALED, frozen };

function openVector(vector: (typeof SEALED)[number]) {
  const kem = Object.values(hybrids).find(({ name }) => name === vector.kem) ?? getKem(vector.kem);
  const { secretKey } = kem.keygen(hexToBytes(vector.seed));
  const plaintext = open(kem, secretKey, hexToBytes(vector.sealed), hexToBytes(vector.aad));
  return { ...vector, plaintext: bytesToHex(plaintext) };
}

/** A key file with no checksum. */
function firstForm({ name }, type: string, key: Uint8Array) {
  const label = `${name.toUpperCase()} ${type} KEY`;
  const body = btoa(String.fromCharCode(...key)).replace(/.{1,64}/g, '$&\n');
  return `-----BEGIN ${label}-----\n${body}-----END ${label}-----\n`;
}

function openFrozen(entry: (typeof frozen)[number]) {
  const { kem, key } = decodeKey(entry.secretKeyFile, { type: 'secret' });
  const publicKey = decodeKey(entry.publicKeyFile, { kem, type: 'public' }).key;
  const plaintext = open(kem, key, hexToBytes(entry.sealed), new TextEncoder().encode(entry.aad));
  if (`${publicKey}` !== `${kem.getPublicKey(key)}`) throw new Error(`${kem.name}: not a pair`);
  return {
    ...entry,
    kem: kem.name,
    secretKeyFile: firstForm(kem, 'SECRET', key),
    publicKeyFile: firstForm(kem, 'PUBLIC', publicKey),
    plaintext: new TextDecoder().decode(plaintext),
  };
}

/** Each entry, with what this build makes of it in place of the expected values. */
export function openStored() {
  return { sealed: SEALED.map(openVector), frozen: frozen.map(openFrozen) };
}
