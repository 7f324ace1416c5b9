/** The last byte of each of the sessions' lengths, the end of a message, and forgeries. */
import { aigis768X25519 as hybrid } from 'aigis-kem/hybrid';
import { initiate, respond } from 'aigis-kem/session';
import { beforeAll, expect, it } from 'vitest';
import { MAX_HANDSHAKE_BYTES } from '../../scripts/m4/peer.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { frame, scripted, settle } from '../session/support.ts';
import { hex } from '../support/bytes.ts';
import { CONVERSATIONS, ROLES, sessionImage } from './conversation.ts';
import { CODES, fromHex } from './support.ts';

const { OK, NO_ROOM, SESSION_OPENED, SESSION_MESSAGE } = CODES;
const [NK, IK] = CONVERSATIONS;
/** The initiator's hello, handshake and confirm, and the responder's hello and handshake. */
const OPENING = Buffer.concat(IK.framesTo('responder').slice(0, 3));
const ANSWER = Buffer.concat(IK.framesTo('initiator').slice(0, 2));

describeWith(['arm-gcc', 'qemu-arm'], "the limits of the Cortex-M4's sessions", () => {
  let m4: ReturnType<typeof sessionImage>;
  beforeAll(() => {
    m4 = sessionImage('session-limits');
  });

  it.each(ROLES)('as %s, reads a hello of 255 bytes to its end', (role) => {
    m4.check([
      [m4[role].start(IK.options[role]), OK],
      [m4[role].feed(Buffer.of(0, 255, ...Buffer.alloc(254, 'k'))), OK],
      [m4[role].feed(Buffer.from('k')), CODES.PROTOCOL_MISMATCH],
    ]);
  });

  it('starts only with room for the confirm too, in case the output is not taken', () => {
    const { initiator } = m4;
    const start = (sendBufferBytes) =>
      initiator.start({ ...IK.options.initiator, sendBufferBytes });
    m4.check([
      [start(OPENING.length - 1), NO_ROOM],
      // It allows for a hello of 64 bytes, and this one has 55.
      [start(OPENING.length + 9), OK],
      [initiator.feed(ANSWER), SESSION_OPENED],
      [initiator.get('output'), hex(OPENING)],
    ]);
  });

  it('refuses an authentic end inside a message', () => {
    const { initiator, responder } = m4;
    // No sender makes one, so it is spliced from two runs with the same randomness.
    const sentBy = (...calls) =>
      fromHex(
        m4
          .run([
            initiator.start(IK.options.initiator),
            initiator.feed(ANSWER),
            ...calls,
            initiator.get('output'),
          ])
          .at(-1),
      ).subarray(OPENING.length);
    const data = Uint8Array.of(1);
    const whole = sentBy(initiator.send(data));
    const part = sentBy(initiator.sendPart(data));
    const end = sentBy(initiator.send(data), initiator.end()).subarray(whole.length);
    const endingAfter = (record, event, result) => [
      [responder.start(IK.options.responder), OK],
      [responder.feed(OPENING), SESSION_OPENED],
      [responder.feed(record), event],
      [responder.feed(end), result],
    ];
    m4.check([
      ...endingAfter(whole, SESSION_MESSAGE, CODES.SESSION_ENDED),
      ...endingAfter(part, OK, CODES.BAD_RECORD),
    ]);
  });

  it('takes no record whose text is in clear, however well it reads', () => {
    const { responder } = m4;
    const forged = (...text) => frame(Buffer.concat([Buffer.from(text), Buffer.alloc(16)]));
    const unconfirmed = Buffer.concat(IK.framesTo('responder').slice(0, 2));
    const cases = [
      [OPENING, forged(0, 7), CODES.BAD_RECORD],
      [OPENING, forged(2), CODES.BAD_RECORD],
      [unconfirmed, forged(3), CODES.HANDSHAKE_FAILED],
      [unconfirmed, Buffer.of(0, 18), CODES.HANDSHAKE_FAILED],
    ];
    m4.check(
      cases.flatMap(([before, record, code]) => [
        [responder.start(IK.options.responder), OK],
        [responder.feed(before)],
        [responder.feed(record), code],
      ]),
    );
  });

  const spoilt = hybrid.keygen();
  spoilt.publicKey.fill(0, -32);
  /** A refused ciphertext gives no secret, and a forger would guess that zeros stand in for it. */
  const encapsulate = () => ({
    cipherText: new Uint8Array(hybrid.lengths.cipherText),
    sharedSecret: new Uint8Array(32),
  });

  it.each([
    ['ephemeral', NK, { kem: { ...hybrid, keygen: () => structuredClone(spoilt) } }],
    ['static', IK, { secretKey: { publicKey: spoilt.publicKey, decapsulate() {} } }],
    ["ciphertext's", NK, { kem: { ...hybrid, encapsulate } }],
  ])(
    'does not answer an authentic message whose %s point has low order',
    async (_, { options }, changes) => {
      const [stream, { peerKey, context }] = [scripted(), options.initiator];
      initiate(stream, { peerKey, context, ...changes }).catch(() => {});
      await settle();
      stream.destroy();
      m4.check([
        [m4.responder.start(options.responder), OK],
        [m4.responder.feed(stream.sent()), CODES.HANDSHAKE_FAILED],
        [['peer_asked', m4.responder.address], Number(options.responder.admits === true)],
        [m4.responder.get('output'), ''],
      ]);
    },
  );

  it("does not open on an answer whose ciphertext's point has low order", async () => {
    const stream = scripted(...NK.framesTo('responder').slice(0, 2));
    const { secretKey, context } = NK.options.responder;
    respond(stream, { secretKey, context, kem: { ...hybrid, encapsulate } }).catch(() => {});
    await settle();
    stream.destroy();
    m4.check([
      [m4.initiator.start(NK.options.initiator), OK],
      [m4.initiator.feed(stream.sent()), CODES.HANDSHAKE_FAILED],
    ]);
  });

  it('wipes all of a message, and the copy of its last byte, at the next byte', () => {
    const { responder } = m4;
    const [, , event, message, , memory] = m4.run([
      responder.start(IK.options.responder),
      responder.feed(OPENING),
      responder.feed(IK.framesTo('responder')[3]),
      responder.get('message'),
      responder.feed(Uint8Array.of(0)),
      responder.get('memory'),
    ]);
    expect(event).toBe(SESSION_MESSAGE);
    expect(message).not.toMatch(/^$|00$/);
    const received = memory.slice(-2 * MAX_HANDSHAKE_BYTES); // it ends with the receive buffer
    expect(received.slice(0, message.length + 2)).toMatch(/^0+$/);
  });
});
