import { beforeAll, describe, expect, it } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { KEM_TABLE } from '../../ts/kem/table.ts';
import { hex } from '../support/bytes.ts';
import { flipped } from '../support/vectors.ts';
import { CONVERSATIONS, kemNamed, LARGEST_BUFFERS, ROLES, sessionImage } from './conversation.ts';
import { CODES, fromHex, random } from './support.ts';

const { OK, SESSION_OPENED, SESSION_MESSAGE, SESSION_ENDED, HANDSHAKE_FAILED, NOT_OPEN } = CODES;
const [NK, IK, PLAIN] = CONVERSATIONS;
const text = (words: string) => Buffer.from(words);
const lengthOf = (length: number) => Uint8Array.of(length >> 8, length);

describeWith(['arm-gcc', 'qemu-arm'], "the Cortex-M4's sessions on QEMU", () => {
  let m4: ReturnType<typeof sessionImage>;
  beforeAll(() => {
    m4 = sessionImage('session');
  });

  /** Both sides on the chip, up to the confirm. */
  const opened = ({ options }, changes = {}) => [
    [m4.initiator.start({ ...options.initiator, ...changes }), OK],
    [m4.responder.start({ ...options.responder, ...changes }), OK],
    ...passed('responder', OK),
    ...passed('initiator', SESSION_OPENED),
    ...passed('responder', SESSION_OPENED),
  ];
  function passed(to: string, result: number, damage = 0) {
    const other = m4[ROLES.find((role) => role !== to)];
    const [most, last] = m4[to].receiveFrom(other, damage);
    return [
      [most, OK],
      [last, result],
    ];
  }
  /** Nothing is left but the code of the failure, and every call gives that. */
  const failedWith = (peer, code: number) => [
    [peer.get('output'), ''],
    [peer.get('message'), null],
    [peer.get('id'), null],
    [peer.get('key'), null],
    [peer.feed(Uint8Array.of(0)), code],
    [peer.send(text('x')), code],
    [peer.end(), code],
    [peer.get('memory'), expect.stringMatching(/^0*f.ffffff0*$/)],
  ];

  describe.each(CONVERSATIONS)('$pattern with $kem', (vector) => {
    const keyed = ROLES.filter((role) => vector.options[role].secretKey);
    const sides = [
      ...ROLES.map((role) => [role, 'plain']),
      ...keyed.map((role) => [role, 'prepared']),
    ];
    it.each(sides)("plays the vector's %s with a %s key, byte for byte", (role, form) => {
      const peer = m4[role];
      const { secretKey, kem, ...rest } = vector.options[role];
      const steps =
        form === 'plain'
          ? [[peer.start(vector.options[role]), OK]]
          : [
              [peer.prepare(secretKey, kem), OK],
              [peer.start({ ...rest, prepared: true }), OK],
            ];
      let [unsent, message] = ['', ''];
      for (const { from, what, bytes } of vector.frames) {
        const [kind, words = ''] = what.split(': ');
        if (from === role) {
          if (/message|last part/.test(kind)) steps.push([peer.send(text(words)), OK]);
          if (kind === 'first part') steps.push([peer.sendPart(text(words)), OK]);
          if (kind === 'end') steps.push([peer.end(), OK]);
          unsent += bytes;
          continue;
        }
        steps.push([peer.get('output'), unsent]);
        [unsent, message] = ['', message + words];
        const whole = /message|last part/.test(kind);
        const opens = kind === (role === 'initiator' ? 'handshake' : 'confirm');
        const event = whole
          ? SESSION_MESSAGE
          : opens
            ? SESSION_OPENED
            : kind === 'end'
              ? SESSION_ENDED
              : OK;
        steps.push([peer.feed(fromHex(bytes)), event]);
        steps.push([peer.get('message'), whole ? hex(text(message)) : null]);
        if (whole) message = '';
      }
      const proven = role === 'responder' && vector.clientKey;
      m4.check([
        ...steps,
        [peer.get('output'), unsent],
        [peer.get('id'), vector.id],
        [peer.get('key'), proven ? hex(proven) : null],
      ]);
    });
  });

  it.each(KEM_TABLE)('opens pqIK with $name in buffers of the stated size', ({ name }) => {
    const [client, server] = ROLES.map((role) => kemNamed(name).keygen(random(role, 64)));
    const options = {
      initiator: { ...client, peerKey: server.publicKey, random: random('first', 96) },
      responder: { ...server, admits: true, random: random('second', 64) },
    };
    m4.check([
      ...opened({ options }, { kem: name, ...LARGEST_BUFFERS }),
      [m4.responder.get('key'), hex(client.publicKey)],
    ]);
  });

  it('uses the hybrid unless it is told another KEM', () => {
    m4.check([...opened(IK, { kem: undefined }), [m4.initiator.get('id'), IK.id]]);
  });

  it.each(ROLES)('as %s, keeps nothing of its randomness or its chaining key once open', (role) => {
    const { random } = IK.options[role];
    const steps = opened(IK).map(([call]) => call);
    const memory = m4[role].get('memory');
    const [before, after] = [steps.slice(0, 2), steps].map((calls) =>
      m4.run([...calls, memory]).at(-1),
    );
    for (const piece of hex(random).match(/.{16}/g)) {
      expect(before).toContain(piece);
      expect(after).not.toContain(piece);
    }
    // In the state, h is followed by ck, k and n.
    expect(after).toContain(IK.id + '00'.repeat(32 + 32 + 8));
  });

  it.each([['initiator', NK], ...ROLES.map((role) => [role, IK])])(
    'as %s, keeps nothing of an expanded key once open: %#',
    (role, vector) => {
      const peer = m4[role];
      const steps = opened(vector).map(([call]) => call);
      const { secretKey = IK.options[role].secretKey, random } = vector.options[role];
      // An initiator's last 32 random bytes are its ephemeral key.
      const keys = [secretKey, random.subarray(-32)].flatMap((key) => [
        peer.prepare(key),
        peer.get('prepared'),
      ]);
      const [, own, , ephemeral, ...rest] = m4.run([...keys, ...steps, peer.get('memory')]);
      // After a pointer and the point come the scalar and the lattice's secret, and at the end z.
      const secrets = [own, ephemeral].map(
        (key) => key.slice(2 * 36, 2 * 1316) + key.slice(2 * 2244, 2 * 2276),
      );
      const left = secrets
        .join('')
        .match(/.{16}/g)
        .filter((piece) => rest.at(-1).includes(piece));
      expect(left).toEqual([]);
    },
  );

  it('refuses a prepared key that failed, was destroyed, or is for another KEM', () => {
    const { responder } = m4;
    const { secretKey, ...rest } = IK.options.responder;
    const start = (changes = {}) => responder.start({ ...rest, prepared: true, ...changes });
    const damaged = flipped(PLAIN.options.responder.secretKey, 0);
    const spoilers = [
      [responder.prepare(secretKey, 'Aigis768-SM2'), CODES.UNKNOWN_KEM],
      [responder.prepare(secretKey.subarray(1)), CODES.INVALID_SECRET_KEY],
      [responder.prepare(new Uint8Array(32)), CODES.INVALID_SECRET_KEY],
      [responder.prepare(damaged, PLAIN.kem), CODES.INVALID_SECRET_KEY],
      [['peer_destroy_key', responder.address]],
    ];
    m4.check(
      spoilers.flatMap((spoiler) => [
        [responder.prepare(secretKey), OK],
        [start({ kem: 'Aigis1024-X25519' }), CODES.INVALID_SECRET_KEY],
        [start(), OK],
        spoiler,
        [responder.get('prepared'), expect.stringMatching(/^0+$/)],
        [start(), CODES.INVALID_SECRET_KEY],
        [start({ kem: undefined }), CODES.INVALID_SECRET_KEY],
      ]),
    );
  });

  it('refuses options that are missing, of the wrong size, or meant for the other role', () => {
    const { peerKey, secretKey } = IK.options.initiator;
    const cases = [
      [IK, 'initiator', { peerKey: undefined }, 'INVALID_OPTIONS'],
      [IK, 'initiator', { admits: true }, 'INVALID_OPTIONS'],
      [IK, 'responder', { secretKey: undefined }, 'INVALID_OPTIONS'],
      [IK, 'responder', { peerKey }, 'INVALID_OPTIONS'],
      [IK, 'initiator', { sendBufferBytes: 4673 }, 'INVALID_OPTIONS'], // it overlaps the other
      [IK, 'initiator', { kem: 'Aigis-enc' }, 'UNKNOWN_KEM'],
      [IK, 'initiator', { peerKey: peerKey.subarray(32) }, 'INVALID_PUBLIC_KEY'],
      [IK, 'initiator', { peerKey: peerKey.slice().fill(0, -32) }, 'INVALID_PUBLIC_KEY'],
      [IK, 'initiator', { secretKey: secretKey.subarray(1) }, 'INVALID_SECRET_KEY'],
      [PLAIN, 'responder', { secretKey }, 'INVALID_SECRET_KEY'],
      ...ROLES.map((role) => [IK, role, { secretKey: new Uint8Array(32) }, 'INVALID_SECRET_KEY']),
      [IK, 'responder', { prepared: true }, 'INVALID_OPTIONS'],
      [
        PLAIN,
        'responder',
        { secretKey: flipped(PLAIN.options.responder.secretKey, 0) },
        'INVALID_SECRET_KEY',
      ],
      [
        PLAIN,
        'initiator',
        { secretKey: flipped(PLAIN.options.responder.secretKey, 0) },
        'INVALID_SECRET_KEY',
      ],
      [IK, 'initiator', { sendBufferBytes: 2912 }, 'NO_ROOM'],
      [IK, 'responder', { receiveBufferBytes: 2911 }, 'NO_ROOM'],
      ...ROLES.map((role) => [IK, role, { random: new Uint8Array(0) }, 'NO_RANDOMNESS']),
    ];
    m4.check(
      cases.flatMap(([{ options }, role, changes, code]) => [
        [m4[role].start({ ...options[role], ...changes }), CODES[code]],
        ...failedWith(m4[role], CODES[code]),
      ]),
    );
  });

  it.each(ROLES)(
    'as %s, refuses randomness that is blank in part, or is its last again',
    (role) => {
      const [peer, { random: good }] = [m4[role], IK.options[role]];
      const start = (random) => peer.start({ ...IK.options[role], random, remembersDraw: true });
      const blank = [0, 0xff].flatMap((byte) =>
        [0, 32].map((at) => Buffer.from(good).fill(byte, at)),
      );
      m4.check([
        [start(good), OK],
        [peer.destroy()],
        ...[good, ...blank, good].flatMap((random) => [
          [start(random), CODES.NO_RANDOMNESS],
          ...failedWith(peer, CODES.NO_RANDOMNESS),
        ]),
        [start(random('another', good.length)), OK],
      ]);
    },
  );

  it.each(ROLES)('as %s, fails on damage to any token, and then is silent and wiped', (role) => {
    const [hello, message] = IK.framesTo(role);
    const places = [2, 1000, 1026, 1950, 1960, message.length - 17, message.length - 1];
    m4.check(
      places.flatMap((place) => [
        [m4[role].start(IK.options[role]), OK],
        [m4[role].feed(Buffer.concat([hello, flipped(message, place)])), HANDSHAKE_FAILED],
        [['peer_asked', m4[role].address], 0],
        ...failedWith(m4[role], HANDSHAKE_FAILED),
      ]),
    );
  });

  it.each(ROLES)('as %s, refuses a wrong length before the body comes', (role) => {
    const [hello, message] = IK.framesTo(role);
    const wrong = [0, message.length - 3, message.length - 1, 65535].map(lengthOf);
    const streams = [
      text('GE'),
      lengthOf(0),
      lengthOf(256),
      ...wrong.map((bytes) => Buffer.concat([hello, bytes])),
    ];
    m4.check(
      streams.flatMap((stream) => [
        [m4[role].start(IK.options[role])],
        [m4[role].feed(stream), HANDSHAKE_FAILED],
        ...failedWith(m4[role], HANDSHAKE_FAILED),
      ]),
    );
  });

  it('answers another hello with its own, so that both ends can name the mismatch', () => {
    const [theirs, ours] = [NK.framesTo('responder')[0], IK.framesTo('initiator')[0]];
    m4.check([
      [m4.responder.start(IK.options.responder)],
      [m4.responder.feed(theirs), CODES.PROTOCOL_MISMATCH],
      [m4.responder.get('output'), hex(ours)],
      [m4.responder.feed(theirs), CODES.PROTOCOL_MISMATCH],
      [m4.responder.get('output'), ''],
      [m4.initiator.start(NK.options.initiator)],
      [m4.initiator.feed(ours), CODES.PROTOCOL_MISMATCH],
      ...failedWith(m4.initiator, CODES.PROTOCOL_MISMATCH),
    ]);
  });

  it.each([
    ['another context', { context: text('other') }, HANDSHAKE_FAILED],
    ['another key', { secretKey: random('other', 32) }, HANDSHAKE_FAILED],
    ['a key that is not admitted', { admits: false }, CODES.NOT_AUTHORIZED],
  ])('does not answer %s', (_, changes, code) => {
    m4.check([
      [m4.responder.start({ ...IK.options.responder, ...changes })],
      [m4.responder.feed(Buffer.concat(IK.framesTo('responder'))), code],
      ...failedWith(m4.responder, code),
    ]);
  });

  it('gives a replayed first message no session, no key and no record', () => {
    const { responder } = m4;
    const [hello, message, confirm] = IK.framesTo('responder');
    m4.check([
      [responder.start({ ...IK.options.responder, random: random('fresh', 128) })],
      [responder.feed(Buffer.concat([hello, message])), OK],
      [['peer_asked', responder.address], 1],
      [responder.get('id'), null],
      [responder.get('key'), null],
      [responder.send(text('early')), NOT_OPEN],
      [responder.end(), NOT_OPEN],
      [responder.feed(confirm), HANDSHAKE_FAILED],
      ...failedWith(responder, HANDSHAKE_FAILED),
    ]);
  });

  it('takes a message that just fits, however it is cut, and refuses one byte more', () => {
    const { initiator, responder } = m4;
    const message = random('long', 3072 - 17);
    const inParts = (tail: Uint8Array) => [
      [initiator.sendPart(message.subarray(0, 3000)), OK],
      ...passed('responder', OK),
      [initiator.send(tail), OK],
    ];
    m4.check([
      ...opened(PLAIN),
      ...inParts(message.subarray(3000)),
      ...passed('responder', SESSION_MESSAGE),
      [responder.get('message'), hex(message)],
      ...inParts(message.subarray(2999)),
      [responder.receiveFrom(initiator)[0], CODES.MESSAGE_TOO_LONG],
      ...failedWith(responder, CODES.MESSAGE_TOO_LONG),
      [initiator.feed(lengthOf(3073)), CODES.MESSAGE_TOO_LONG],
    ]);
  });

  it('goes on after a send that has no room, or that comes at the wrong time', () => {
    const { initiator, responder } = m4;
    const message = random('long', 3072 - 19);
    m4.check([
      [initiator.send(message), NOT_OPEN],
      [initiator.feed(message), NOT_OPEN],
      ...opened(PLAIN),
      [initiator.send(random('longer', message.length + 1)), CODES.NO_ROOM],
      [['aigis_session_send', initiator.address, message, -1], CODES.NO_ROOM],
      [initiator.send(message), OK],
      [initiator.end(), CODES.NO_ROOM],
      ...passed('responder', SESSION_MESSAGE),
      [responder.get('message'), hex(message)],
      [initiator.sendPart(text('')), OK],
      [initiator.get('output'), ''],
      [initiator.sendPart(text('a')), OK],
      [initiator.end(), NOT_OPEN],
      [initiator.send(text('b')), OK],
      ...passed('responder', SESSION_MESSAGE),
      [initiator.end(), OK],
      [initiator.send(text('late')), NOT_OPEN],
      ...passed('responder', SESSION_ENDED),
      [responder.send(text('still')), OK],
      ...passed('initiator', SESSION_MESSAGE),
      [responder.feed(Uint8Array.of(0)), CODES.BAD_RECORD],
      [initiator.destroy()],
      [initiator.get('memory'), expect.stringMatching(/^0+$/)],
    ]);
  });

  it('fails on a record that is damaged, repeated, skipped or too short', () => {
    const [hello, message, confirm, first, second] = PLAIN.framesTo('responder');
    const { responder } = m4;
    const cases = [
      [flipped(first, 2)],
      [flipped(first, first.length - 1)],
      [first, first],
      [second],
      [confirm],
      [lengthOf(16)],
    ];
    m4.check(
      cases.flatMap((records) => [
        [responder.start(PLAIN.options.responder)],
        [responder.feed(Buffer.concat([hello, message, confirm])), SESSION_OPENED],
        ...records.map((record, i) => [
          responder.feed(record),
          i < records.length - 1 ? SESSION_MESSAGE : CODES.BAD_RECORD,
        ]),
        ...failedWith(responder, CODES.BAD_RECORD),
      ]),
    );
  });
});
