/** Everything that an addon computes, for programs that run beside an installed package. */
import { createHash } from 'node:crypto';
import { Duplex } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import { aigis768, backend, kems } from 'aigis-kem';
import * as ciphers from 'aigis-kem/ciphers';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { expectedExchanges, runExchanges } from '../hybrid/vectors.ts';
import { CONVERSATIONS } from '../session/conversations.ts';
import { checkVectors } from '../support/vectors.ts';
import cipherVectors from '../vectors/ciphers.json' with { type: 'json' };

const NONCE_BYTES = new Map([
  [ciphers.chacha20poly1305, 12],
  [ciphers.xsalsa20poly1305, 24],
  [ciphers.gcm, 12],
  [ciphers.gcmsiv, 12],
  [ciphers.kuznyechikMgm, 16],
]);

/** The ciphers' own tests hold the local build to their vectors, so its digest is the standard. */
export function cipherDigest() {
  const hash = createHash('sha256');
  const bytes = (length: number) => Uint8Array.from({ length }, (_, i) => 7 * i + 1);
  for (const [create, nonceBytes] of NONCE_BYTES) {
    for (const length of [1, 63, 64, 1000, 70_001]) {
      const cipher = create(bytes(32), bytes(nonceBytes));
      const sealed = cipher.encrypt(bytes(length));
      hash.update(sealed).update(cipher.decrypt(sealed));
    }
  }
  return hash.digest('hex');
}

function givesKnownAnswers({ cipher, cases }) {
  return cases.every((fields) => {
    const [key, nonce, aad, plaintext, sealed] = ['key', 'nonce', 'aad', 'plaintext', 'sealed'].map(
      (name) => Buffer.from(fields[name], 'hex'),
    );
    const { encrypt, decrypt } = Reflect.get(ciphers, cipher)(key, nonce, aad);
    return sealed.equals(encrypt(plaintext)) && plaintext.equals(decrypt(sealed));
  });
}

/** A responder's last message is cut where no caller can cut it, so only its peer checks that. */
async function replays({ role, start, id, theirs, ours, handshakeFrames, received }) {
  const [written, messages] = [[], []];
  const stream = new Duplex({
    read() {},
    write: (chunk, _, done) => done(void written.push(chunk)),
  });
  for (const frame of theirs.slice(0, handshakeFrames)) stream.push(frame);
  const session = await start(stream);
  for (const frame of theirs.slice(handshakeFrames)) stream.push(frame);
  for (const text of role === 'initiator' ? ['ping', ''] : ['pong']) {
    await session.send(Buffer.from(text));
  }
  if (role === 'initiator') await session.end();
  for await (const message of session) messages.push(Buffer.from(message).toString());
  session.destroy();
  return isDeepStrictEqual(
    [Buffer.from(session.id).toString('hex'), messages, Buffer.concat(written)],
    [id, received, Buffer.concat(role === 'initiator' ? ours : ours.slice(0, -3))],
  );
}

export async function survey() {
  const failures = kems.flatMap((kem) => checkVectors(kem).failures);
  if (!isDeepStrictEqual(runExchanges(aigis768X25519), expectedExchanges(aigis768X25519.name)))
    failures.push('hybrid');
  for (const set of cipherVectors.knownAnswers)
    if (!givesKnownAnswers(set)) failures.push(set.name);
  for (const talk of CONVERSATIONS) if (!(await replays(talk))) failures.push(talk.name);
  return {
    platform: process.platform,
    backends: [backend().name, ciphers.backend().name],
    sha3: backend().reason.includes('SHA3'),
    kems: kems.length,
    failures,
    distinctKeys: new Set(aigis768.keygenMany(3).map(({ publicKey }) => `${publicKey}`)).size,
    ciphers: cipherDigest(),
  };
}
