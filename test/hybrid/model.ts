/** The hybrids straight from their description, over node:crypto's curves and hashes. */
import {
  createECDH,
  createHash,
  createPrivateKey,
  createPublicKey,
  diffieHellman,
} from 'node:crypto';
import { getKem } from 'aigis-kem';
import type { HybridRow } from '../../ts/hybrid/table.ts';

export const hash = (name, parts, outputLength?) =>
  createHash(name, { outputLength }).update(Buffer.concat(parts)).digest();

const sm3Kdf = (parts, length) =>
  Buffer.concat(
    Array.from({ length: length / 32 }, (_, i) => hash('sm3', [Buffer.of(0, 0, 0, i), ...parts])),
  );

const der = (prefix, bytes) => Buffer.concat([Buffer.from(prefix, 'hex'), bytes]);
const x25519Key = (scalar) =>
  createPrivateKey({
    key: der('302e020100300506032b656e04220420', scalar),
    format: 'der',
    type: 'pkcs8',
  });

export const SM2_ORDER = 0xfffffffeffffffffffffffffffffffff7203df6b21c6052b53bbf40939d54123n;
export const bigEndian = (value: bigint) =>
  Buffer.from(value.toString(16).padStart(64, '0'), 'hex');

function sm2Key(scalar) {
  const key = createECDH('SM2');
  key.setPrivateKey(bigEndian(BigInt(`0x${Buffer.from(scalar).toString('hex')}`) % SM2_ORDER));
  return key;
}

const CURVES = {
  X25519: {
    point: (scalar) => Buffer.from(x25519Key(scalar).export({ format: 'jwk' }).x, 'base64url'),
    secret: (scalar, point) =>
      diffieHellman({
        privateKey: x25519Key(scalar),
        publicKey: createPublicKey({
          key: der('302a300506032b656e032100', point),
          format: 'der',
          type: 'spki',
        }),
      }),
  },
  SM2: {
    point: (scalar) => sm2Key(scalar).getPublicKey(),
    secret: (scalar, point) => sm2Key(scalar).computeSecret(point),
  },
};

export function modelOf(row: HybridRow) {
  const [lattice, curve] = [getKem(row.lattice), CURVES[row.curve]];
  const label = Buffer.from(row.name.toLowerCase());
  const sm3 = row.lattice.endsWith('SM3');
  const prf = sm3 ? sm3Kdf : (parts, length) => hash('shake256', parts, length);
  const combine = (...parts) =>
    sm3 ? sm3Kdf([...parts, label], 32) : hash('sha3-256', [...parts, label]);
  const cut = (bytes, at) => [bytes.subarray(0, at), bytes.subarray(at)];

  function keysOf(seed) {
    const [latticeSeed, scalar] = cut(prf([label, seed], 96), 64);
    return { ...lattice.keygen(latticeSeed), scalar, point: curve.point(scalar) };
  }

  return {
    prf,
    publicKey(seed) {
      const { publicKey, point } = keysOf(seed);
      return Buffer.concat([publicKey, point]);
    },
    encapsulate(publicKey, coins) {
      const [latticeKey, point] = cut(publicKey, lattice.lengths.publicKey);
      const [latticeCoins, scalar] = cut(coins, 32);
      const { cipherText, sharedSecret } = lattice.encapsulate(latticeKey, latticeCoins);
      const sent = curve.point(scalar);
      return {
        cipherText: Buffer.concat([cipherText, sent]),
        sharedSecret: combine(sharedSecret, curve.secret(scalar, point), sent, point),
      };
    },
    decapsulate(cipherText, seed) {
      const { secretKey, scalar, point } = keysOf(seed);
      const [latticeText, sent] = cut(cipherText, lattice.lengths.cipherText);
      const latticeSecret = lattice.decapsulate(latticeText, secretKey);
      return combine(latticeSecret, curve.secret(scalar, sent), sent, point);
    },
  };
}
