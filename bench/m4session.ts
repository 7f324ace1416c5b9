/** What X25519 and a hybrid pqIK session cost on a Cortex-M4, for bench/m4.ts. */
import { join } from 'node:path';
import { addressesIn, armTool, codeBytes, linkAlone, linkingOnly } from '../scripts/m4/build.ts';
import { type Call, HybridExchange } from '../scripts/m4/calls.ts';
import { type Estimate, estimate } from '../scripts/m4/estimate.ts';
import { MAX_HANDSHAKE_BYTES, PEER_SOURCE, PEER_SYMBOLS, Peer } from '../scripts/m4/peer.ts';

export type Cost = Pick<Estimate, 'cycles' | 'stack'>;

const LARGER = 'Aigis1024-X25519';
const UNCOUNTED = '';

const filled = (length: number, byte: number): Uint8Array => new Uint8Array(length).fill(byte);

const total = (steps: Estimate[]): Cost => ({
  cycles: steps.reduce((sum, { cycles }) => sum + cycles, 0),
  stack: Math.max(...steps.map(({ stack }) => stack)),
});

type Step = [row: string, ...Call[]];

/** A handshake's rows include feeding it the peer's bytes. Each side gets its key in one form. */
function handshake(
  [client, server]: [Peer, Peer],
  keys: HybridExchange,
  { kem, prepared, suffix }: { kem?: string; prepared: boolean; suffix: string },
): Step[] {
  const [initiator, responder] = [`pqIK initiator${suffix}`, `pqIK responder${suffix}`];
  const buffers = { sendBufferBytes: MAX_HANDSHAKE_BYTES, receiveBufferBytes: MAX_HANDSHAKE_BYTES };
  const holding = (secretKey: Uint8Array) => ({
    kem,
    ...buffers,
    ...(prepared ? { prepared } : { secretKey }),
  });
  const clientKey = filled(32, 4);
  const preparing: Step[] = [
    [`prepare a key${suffix}`, client.prepare(clientKey, kem)],
    [UNCOUNTED, server.prepare(keys.secretKey, kem)],
  ];
  return [
    ...(prepared ? preparing : []),
    [
      initiator,
      client.start({ ...holding(clientKey), peerKey: keys.publicKey, random: filled(96, 5) }),
    ],
    [responder, server.start({ ...holding(keys.secretKey), admits: true, random: filled(128, 6) })],
    [responder, ...server.receiveFrom(client)],
    [initiator, ...client.receiveFrom(server)],
    [responder, ...server.receiveFrom(client)],
  ];
}

/** The cycles and stack of each row. Unless it says otherwise, it is for a prepared Aigis768-X25519 key. */
export function sessionCosts(folder: string, library: string): Record<string, Cost> {
  const [keys, larger] = [new HybridExchange(), new HybridExchange(LARGER)];
  const keygens = [keys, larger].map((exchange) => exchange.keygen(filled(32, 1)));
  const roots = [...PEER_SYMBOLS, 'one_x25519', ...keygens.map(([name]) => name)];
  const inputs = [PEER_SOURCE, 'bench/m4x25519.c', library];
  const elf = linkAlone(join(folder, 'session.elf'), roots, ...inputs);
  const address = addressesIn(elf);
  const [client, server] = [new Peer(address('initiator')), new Peer(address('responder'))];
  estimate(elf, keygens);

  const x25519 = (point: Uint8Array | 0): Call => [
    'one_x25519',
    address('x25519_m4') | 1,
    filled(32, 0),
    filled(32, 2),
    point,
  ];
  const steps: Step[] = [
    ['X25519', x25519(filled(32, 3))],
    ['X25519, base point', x25519(0)],
    ...handshake([client, server], keys, { prepared: true, suffix: '' }),
    ['send 1,024 bytes', client.send(filled(1024, 7))],
    ['receive 1,024 bytes', ...server.receiveFrom(client)],
    ...handshake([client, server], keys, { prepared: false, suffix: ', unprepared' }),
    ...handshake([client, server], larger, { kem: LARGER, prepared: true, suffix: `, ${LARGER}` }),
  ];
  const rows = steps.flatMap(([row, ...calls]) => calls.map(() => row));
  const results = estimate(
    elf,
    steps.flatMap(([, ...calls]) => calls),
  );
  const failed = results.findIndex(
    ({ registers: [code = 0] }, i) => !rows[i]?.startsWith('X25519') && (code | 0) < 0,
  );
  if (failed >= 0) throw new Error(`${rows[failed]} failed`);
  if (results[rows.lastIndexOf('receive 1,024 bytes')]?.registers[0] !== 2) {
    throw new Error('The message did not arrive');
  }
  const counted = rows.filter((row) => row !== UNCOUNTED);
  return Object.fromEntries(
    counted.map((row) => [row, total(results.filter((_, i) => rows[i] === row))]),
  );
}

/** The flash of a program with both roles and the generator, and the RAM of one session. */
export function sessionMemory(
  folder: string,
  library: string,
  costs: Record<string, Cost>,
): { flash: number; flashOfOneKem: number; ram: number } {
  const roots = armTool('nm', library).match(/(?<= T )aigis_(session|key|random)_\w+/g) ?? [];
  const link = (name: string, ...inputs: string[]): string =>
    linkAlone(
      join(folder, name),
      [...roots, 'one_session'],
      'bench/m4memory.c',
      ...inputs,
      library,
    );
  const [elf, alone] = [
    link('memory.elf'),
    link('memory-alone.elf', ...linkingOnly('AIGIS768_X25519')),
  ];
  const [, data, bss] = `${armTool('size', elf).split('\n')[1]}`.trim().split(/\s+/).map(Number);
  const stacks = Object.entries(costs).map(([row, { stack }]) =>
    row.includes(LARGER) ? 0 : stack,
  );
  const ram = Number(data) + Number(bss) + Math.max(...stacks);
  return { flash: codeBytes(elf), flashOfOneKem: codeBytes(alone), ram };
}
