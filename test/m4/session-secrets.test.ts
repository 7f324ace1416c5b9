import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { range } from '../../scripts/generate/ring.ts';
import { addressesIn, linkAlone } from '../../scripts/m4/build.ts';
import { type Call, HybridExchange } from '../../scripts/m4/calls.ts';
import { type Estimate, estimate } from '../../scripts/m4/estimate.ts';
import { PEER_SOURCE, PEER_SYMBOLS, Peer } from '../../scripts/m4/peer.ts';
import { buildFolder } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { flipped } from '../support/vectors.ts';
import { builtLibrary } from './built.ts';
import { CODES, HYBRID_OPERATIONS, random } from './support.ts';
import { buildTracer, itKeepsSecrets } from './trace.ts';

/** The public functions' own frames, which hold saved registers and addresses. */
const [HYBRID_FRAME, SESSION_FRAMES] = [88, 128];

describeWith(['arm-gcc', 'gcc', 'unicorn'], 'the secrets of the Cortex-M4', () => {
  const [a, b] = [new HybridExchange(), new HybridExchange()];
  const secret = (name: string, n: number, length = 32) => random(`${name}${n}`, length);
  let trace: (calls: Call[]) => Estimate[];
  let [client, server]: Peer[] = [];
  let keygens: Estimate[];

  beforeAll(() => {
    const folder = buildFolder('test-m4', 'session-secrets');
    const inputs = [PEER_SOURCE, builtLibrary('test/m4/one_rho.c')];
    const elf = linkAlone(
      join(folder, 'peers.elf'),
      [...PEER_SYMBOLS, ...HYBRID_OPERATIONS],
      ...inputs,
    );
    const [tracer, address] = [buildTracer(folder), addressesIn(elf)];
    trace = (calls) => estimate(elf, calls, tracer);
    [client, server] = [new Peer(address('initiator')), new Peer(address('responder'))];
    keygens = trace([a, b].map((x, n) => x.keygen(secret('seed', n))));
  });

  describe("'s hybrid", () => {
    const runs: Record<string, Estimate[]> = {};
    beforeAll(() => {
      runs.keygen = keygens;
      runs.encapsulate = trace([a, b].map((x, n) => x.encapsulate(secret('coins', n, 64))));
      const reject = (index: number) =>
        a.decapsulate(flipped(a.cipherText, index), new Uint8Array(32));
      runs.decapsulate = trace([a.decapsulate(), b.decapsulate(), reject(0), reject(1023)]);
    });

    it('made two real exchanges', () => {
      expect([a.received, b.received]).toEqual([a.sent, b.sent]);
      expect(a.sent).not.toEqual(b.sent);
    });

    itKeepsSecrets(runs, () => [a.secretKey, secret('coins', 0, 64), a.sent], HYBRID_FRAME);
  });

  // It runs the same code, so all that is left to see is that its deeper stack is wiped.
  it('leaves zeros on the stack after Aigis1024-X25519', () => {
    const x = new HybridExchange('Aigis1024-X25519');
    for (const call of [
      x.keygen(secret('seed', 0)),
      x.encapsulate(secret('coins', 0, 64)),
      x.decapsulate(),
    ]) {
      expect(trace([call])[0].leftOnStack.slice(0, -2 * HYBRID_FRAME), call[0]).toMatch(/^0+$/);
    }
  });

  describe("'s sessions", () => {
    const runs: Record<string, Estimate[]> = {};
    const secrets = (n: number) => ({
      clientKey: secret('client', n),
      clientRandom: secret('first', n, 96),
      serverRandom: secret('second', n, 128),
      message: secret('message', n, 100),
    });

    const receive = (to: Peer, from: Peer, damage = 0) => to.receiveFrom(from, damage);

    /** A whole conversation. A step's last call is the one that is compared. */
    function conversation({ publicKey: peerKey, secretKey }: HybridExchange, n: number) {
      const { clientKey, clientRandom, serverRandom, message } = secrets(n);
      return {
        initiate: [client.start({ peerKey, secretKey: clientKey, random: clientRandom })],
        prepare: [server.prepare(secretKey)],
        respond: [server.start({ prepared: true, admits: true, random: serverRandom })],
        'read the first message': receive(server, client),
        'read the second message': receive(client, server),
        'read the confirm': receive(server, client),
        send: [client.send(message)],
        receive: receive(server, client),
        'send a part': [server.sendPart(message)],
        'refuse a record': receive(client, server, 1 << n),
        end: [server.send(message), server.end()],
      };
    }

    beforeAll(() => {
      const steps = [a, b].flatMap((keys, n) => Object.entries(conversation(keys, n)));
      const results = trace(steps.flatMap(([, calls]) => calls));
      for (const [name, calls] of steps) {
        runs[name] = [...(runs[name] ?? []), results.splice(0, calls.length).at(-1)];
      }
    });

    it('held two real conversations', () => {
      const { SESSION_OPENED: OPENED, SESSION_MESSAGE, BAD_RECORD } = CODES;
      for (const n of range(2)) {
        const results = Object.values(runs).map((pair) => pair[n].registers[0] | 0);
        expect(results).toEqual([0, 0, 0, 0, OPENED, OPENED, 0, SESSION_MESSAGE, 0, BAD_RECORD, 0]);
      }
    });

    itKeepsSecrets(runs, () => [a.secretKey, ...Object.values(secrets(0))], SESSION_FRAMES);
  });
});
