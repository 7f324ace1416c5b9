/** test/vectors/session.json as conversations that either role can replay. */
import { getKem } from 'aigis-kem';
import { aigis768Sm2, aigis768X25519, aigis1024X25519 } from 'aigis-kem/hybrid';
import { initiate, respond } from 'aigis-kem/session';
import vectors from '../vectors/session.json' with { type: 'json' };

const HYBRIDS = [aigis768X25519, aigis1024X25519, aigis768Sm2];
const unhex = (text: string) => Buffer.from(text, 'hex');

export function roleIn(vector, role: 'initiator' | 'responder') {
  const real = HYBRIDS.find(({ name }) => name === vector.kem) ?? getKem(vector.kem);
  const responder = real.keygen(unhex(vector.responderSeed));
  const initiator = vector.initiatorSeed ? real.keygen(unhex(vector.initiatorSeed)) : undefined;
  const frames = vector.frames.map((frame) => ({ ...frame, bytes: unhex(frame.bytes) }));

  /** The coins are used up, so each handshake needs options of its own. */
  function options() {
    const coins = vector[`${role}Coins`].map(unhex);
    const kem = {
      ...real,
      keygen: () => real.keygen(unhex(vector.ephemeralSeed)),
      encapsulate: (publicKey) => real.encapsulate(publicKey, coins.shift()),
    };
    const keys =
      role === 'initiator'
        ? { peerKey: responder.publicKey, secretKey: initiator?.secretKey }
        : { secretKey: responder.secretKey, authorize: initiator && (() => true) };
    return { kem, context: unhex(vector.context), timeoutMs: 60_000, ...keys };
  }

  return {
    name: `the ${role} of ${vector.pattern} on ${vector.kem}`,
    role,
    id: vector.id,
    peerKey: (role === 'initiator' ? responder : initiator)?.publicKey,
    options,
    start: (stream) => (role === 'initiator' ? initiate : respond)(stream, options()),
    frames,
    ours: frames.filter(({ from }) => from === role).map(({ bytes }) => bytes) as Buffer[],
    theirs: frames.filter(({ from }) => from !== role).map(({ bytes }) => bytes) as Buffer[],
    /** How many of the peer's frames belong to the handshake. */
    handshakeFrames: role === 'initiator' ? 2 : 3,
    received: role === 'initiator' ? ['pong', 'two parts'] : ['ping', ''],
  };
}

export const CONVERSATIONS = vectors.flatMap((vector) => [
  roleIn(vector, 'initiator'),
  roleIn(vector, 'responder'),
]);
