/** Each limit of the protocol, from both sides of it. */
import { createCipheriv, createHash } from 'node:crypto';
import { sm4gcm } from 'aigis-kem/ciphers';
import { aigis768Sm2, aigis768X25519 as hybrid } from 'aigis-kem/hybrid';
import { expect, it, vi } from 'vitest';
import { CipherState, SymmetricState } from '../../dist/ts/session/noise.js';
import { suiteOf } from '../../dist/ts/suites/noise.js';
import { bytesOf, hex } from '../support/bytes.ts';
import { connect, duplexPair, failure, settle } from './support.ts';

/** A frame's 65,535 bytes, less the type and the tag. */
const FULL_RECORD = 65_518;

const connectWith = (options) => connect(undefined, options, options);

it('carries messages that just fill their records, and those a byte longer', async () => {
  const [near, far] = await connect();
  for (const length of [FULL_RECORD, FULL_RECORD + 1, 2 * FULL_RECORD, 2 * FULL_RECORD + 1]) {
    const message = bytesOf('message', length);
    void near.send(message);
    expect(Buffer.compare(await far.receive(), message)).toBe(0);
  }
});

it('does not pause a stream that still owes the last byte of a full frame', async () => {
  const ends = duplexPair();
  const [near, far] = await connect(ends);
  const push = vi.spyOn(ends[1], 'push').mockReturnValue(true);
  await near.send(new Uint8Array(FULL_RECORD));
  const [[frame]] = push.mock.calls;
  push.mockRestore();
  ends[1].push(frame.subarray(0, -1));
  await settle();
  expect([frame.length, ends[1].isPaused()]).toEqual([65_537, false]);
  ends[1].push(frame.subarray(-1));
  expect((await far.receive()).length).toBe(FULL_RECORD);
});

it('takes a hello of 255 bytes, and no name that makes a longer one', async () => {
  const room = 255 - 'aigis-kem/1 Noise_pqIK__ChaChaPoly_SHA256'.length;
  const named = (length) => connectWith({ kem: { ...hybrid, name: 'k'.repeat(length) } });
  const [near, far] = await named(room);
  expect(near.id).toEqual(far.id);
  await failure(named(room + 1), 'INVALID_ARGUMENT', 'kem.name');
});

it('takes a secret of 16 bytes from a KEM that states no size, and none shorter', async () => {
  const withSecretsOf = (length) => ({
    kem: {
      ...hybrid,
      lengths: { ...hybrid.lengths, sharedSecret: undefined },
      encapsulate(publicKey) {
        const { cipherText, sharedSecret } = hybrid.encapsulate(publicKey);
        return { cipherText, sharedSecret: sharedSecret.slice(0, length) };
      },
      decapsulate: (...args) => hybrid.decapsulate(...args).slice(0, length),
    },
  });
  const [near, far] = await connectWith(withSecretsOf(16));
  expect(near.id).toEqual(far.id);
  await failure(connectWith(withSecretsOf(15)), 'INVALID_LENGTH', 'at least 16 bytes');
});

// Two ends of this package would agree on a wrong nonce or hash, so these compare with node:crypto.

it('carries the nonce into its second and third bytes', () => {
  const key = bytesOf('key', 32);
  const cipher = new CipherState(suiteOf(hybrid));
  cipher.k.set(key);
  const [ad, tag] = [new Uint8Array(0), new Uint8Array(16)];
  for (let n = 0; n <= 65_536; n++) {
    cipher.encryptWithAd(ad, tag);
    if (![255, 256, 257, 65_535, 65_536].includes(n)) continue;
    const nonce = Buffer.alloc(12);
    nonce.writeUInt32LE(n, 4);
    const reference = createCipheriv('chacha20-poly1305', key, nonce, { authTagLength: 16 });
    reference.final();
    expect(hex(tag), `record ${n}`).toBe(hex(reference.getAuthTag()));
  }
});

it('rekeys SM4 before each multiple of 65,536, and counts on in big-endian order', () => {
  const cipher = new CipherState(suiteOf(aigis768Sm2));
  let k = bytesOf('key', 32);
  cipher.k.set(k);
  const seal = (n: bigint, length: number) => {
    const nonce = Buffer.alloc(12);
    nonce.writeBigUInt64BE(n, 4);
    return sm4gcm(k.subarray(0, 16), nonce).encrypt(new Uint8Array(length));
  };
  for (const n of [0, 65_535, 65_536, 65_537, 131_072, 2 ** 32 + 1, 2 ** 40]) {
    if (n > 0 && n % 65_536 === 0) k = seal(2n ** 64n - 1n, 32).subarray(0, 32);
    const tag = new Uint8Array(16);
    cipher.n = n;
    cipher.encryptWithAd(new Uint8Array(0), tag);
    expect(hex(tag), `record ${n}`).toBe(hex(seal(BigInt(n), 0)));
  }
});

it('pads a protocol name of up to 32 bytes, and hashes a longer one', () => {
  const name = bytesOf('name', 33);
  const startOf = (length) => hex(new SymmetricState(suiteOf(hybrid), name.subarray(0, length)).h);
  expect([31, 32, 33].map(startOf)).toEqual([
    `${hex(name.subarray(0, 31))}00`,
    hex(name.subarray(0, 32)),
    createHash('sha256').update(name).digest('hex'),
  ]);
});
