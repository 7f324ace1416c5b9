/** Firmware that has AIGIS_LINK_ONLY, and so lacks the other KEMs' rows and code. */
import { it } from 'vitest';
import { keep, linkingOnly } from '../../scripts/m4/build.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { KEM_TABLE } from '../../ts/kem/table.ts';
import { CONVERSATIONS, kemNamed, ROLES, sessionImage } from './conversation.ts';
import { CODES, random } from './support.ts';

const [, IK] = CONVERSATIONS;

describeWith(['arm-gcc', 'qemu-arm'], 'firmware that links one KEM', () => {
  it.each([
    ['AIGIS768_X25519', 'Aigis768-X25519', 'Aigis-enc-2'],
    ['AIGIS_ENC_1_SM3', 'Aigis-enc-1-SM3', undefined],
  ])('holds a session with %s, and knows no other', (constant, kem, other) => {
    const m4 = sessionImage('one-kem', ...linkingOnly(constant), ...keep('aigis_public_key_bytes'));
    const { initiator, responder } = m4;
    const { keygen, lengths } = kemNamed(kem);
    const [client, server] = ROLES.map((role) => keygen(random(role, lengths.seed)));
    const first = { ...client, peerKey: server.publicKey, random: random('first', 96) };
    const second = { ...server, admits: true, random: random('second', 2 * lengths.msg) };
    m4.check([
      [responder.start({ ...IK.options.responder, kem: other }), CODES.UNKNOWN_KEM],
      ...[...KEM_TABLE, { id: 10 }].map(({ id, name }) => [
        ['aigis_public_key_bytes', id],
        name === kem ? lengths.publicKey : 0,
      ]),
      [initiator.start({ ...first, kem }), CODES.OK],
      [responder.start({ ...second, kem }), CODES.OK],
      ...responder.receiveFrom(initiator).map((call) => [call, CODES.OK]),
      ...initiator.receiveFrom(responder).map((call, last) => [call, last && CODES.SESSION_OPENED]),
    ]);
  });
});
