/** Runs a session of the library on QEMU, against the conversations of session.json. */

import { kems } from 'aigis-kem';
import { aigis768X25519, aigis1024X25519 } from 'aigis-kem/hybrid';
import { expect } from 'vitest';
import { keep } from '../../scripts/m4/build.ts';
import type { Call } from '../../scripts/m4/calls.ts';
import { MAX_HANDSHAKE_BYTES, PEER_SOURCE, PEER_SYMBOLS, Peer } from '../../scripts/m4/peer.ts';
import { buildFolder } from '../../scripts/shared/paths.ts';
import vectors from '../vectors/session.json' with { type: 'json' };
import suites from '../vectors/suites.json' with { type: 'json' };
import { builtLibrary } from './built.ts';
import { qemuImage } from './qemu.ts';
import { fromHex } from './support.ts';

export const ROLES = ['initiator', 'responder'] as const;

export const kemNamed = (name: string) =>
  [aigis768X25519, aigis1024X25519, ...kems].find((k) => k.name === name);

export const LARGEST_BUFFERS = {
  sendBufferBytes: MAX_HANDSHAKE_BYTES,
  receiveBufferBytes: MAX_HANDSHAKE_BYTES,
};

/** That file names a message by its text alone. */
const larger = suites.sessions
  .filter(({ kem }) => kem === aigis1024X25519.name)
  .map((vector) => ({
    ...vector,
    buffers: LARGEST_BUFFERS,
    frames: vector.frames.map((frame) => ({
      ...frame,
      what: frame.what.replace(/^p.ng/, 'message: $&'),
    })),
  }));

/** Each vector, with the options of both sides, and each side's frames as bytes. */
export const CONVERSATIONS = [...vectors, ...larger].map((vector) => {
  const { kem, pattern, initiatorSeed, responderSeed, buffers } = vector;
  const mutual = pattern === 'pqIK';
  const keys = (seed: string) => kemNamed(kem).keygen(fromHex(seed));
  const [client, server] = [mutual ? keys(initiatorSeed) : undefined, keys(responderSeed)];
  const context = fromHex(vector.context);
  const options = {
    initiator: {
      ...buffers,
      ...{ kem, context, peerKey: server.publicKey, secretKey: client?.secretKey },
      random: fromHex(vector.initiatorCoins.join('') + vector.ephemeralSeed),
    },
    responder: {
      ...buffers,
      ...{ kem, context, secretKey: server.secretKey, admits: mutual || undefined },
      random: fromHex(vector.responderCoins.join('')),
    },
  };
  const framesTo = (role: string) =>
    vector.frames.filter(({ from }) => from !== role).map(({ bytes }) => fromHex(bytes));
  return { ...vector, options, framesTo, clientKey: client?.publicKey };
});

export function sessionImage(name: string, ...inputs: string[]) {
  const folder = buildFolder('test-m4', name);
  const qemu = qemuImage(folder, PEER_SOURCE, ...inputs, builtLibrary(), ...keep(...PEER_SYMBOLS));
  const [initiator, responder] = ROLES.map((role) => new Peer(qemu.address(role)));

  /** Gives each call's result: a number, or for `get` the bytes in hex, or null. */
  function run(calls: Call[]) {
    return qemu.run(calls).map((result, i) => {
      const [name, , out] = calls[i];
      if (!/^peer_(output|message|key|id|memory|prepared)$/.test(name)) return result;
      return result < 0 ? null : Buffer.from(out as Uint8Array).toString('hex', 0, result);
    });
  }

  /** Runs the calls in order. Those that come with a result must give it. */
  function check(steps: [Call, unknown?][]) {
    const results = run(steps.map(([call]) => call));
    for (const [i, [[name], ...expected]] of steps.entries()) {
      if (expected.length > 0) expect(results[i], `step ${i}, ${name}`).toEqual(expected[0]);
    }
  }
  return { initiator, responder, run, check };
}
