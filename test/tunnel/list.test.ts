/** Whom the tunnel's server admits, and how a reload changes that. It runs in this process. */
import { aigis768Sm2, aigis768X25519, aigis1024X25519 } from 'aigis-kem/hybrid';
import { encodeKey } from 'aigis-kem/keys';
import { connect } from 'aigis-kem/net';
import { expect, it, onTestFinished, vi } from 'vitest';
import { runServer } from '../../cli/tunnel/server.ts';
import { locked, until } from '../cli/sandbox.ts';
import { service, site, watch } from './support.ts';

const host = '127.0.0.1';

async function serve(box, { keys = ['server.key'], lists = ['clients.txt'], flags = {} } = {}) {
  const back = await service();
  const [lines, signals] = [[], {}];
  const log = {
    write: (event, details) => lines.push({ event, ...details }),
    writeRefusal: (_, reason) => lines.push({ event: 'refused', reason }),
  };
  const on = vi.spyOn(process, 'on').mockImplementation((signal, handler) => {
    signals[signal] ??= handler;
    return process;
  });
  onTestFinished(() => on.mockRestore());
  const [listen, to] = [0, back.port].map((port) => ({ host, port }));
  const settings = { listen, to, keys: keys.map(box.path), lists: lists.map(box.path) };
  const running = runServer(flags, settings, log);
  await Promise.race([running, until(() => lines.length)]);
  onTestFinished(() => {
    signals.SIGINT('SIGINT');
    return running;
  });
  const port = Number(lines[0].address.split(':')[1]);

  async function reload() {
    const { length } = lines;
    signals.SIGHUP();
    const { summary, reason } = await until(() =>
      lines.slice(length).find(({ event }) => /reloaded|unchanged/.test(event)),
    );
    return summary ?? reason;
  }

  /** Resolves once the service has echoed, or the connection has failed. */
  async function visit(secretKey?, peerKey = box.server.publicKey) {
    const user = watch(connect({ host, port, peerKey, secretKey }));
    user.socket.write('hello');
    await until(() => user.text || user.ending);
    return user;
  }
  const admits = async (...keys) => (await visit(...keys)).text === 'hello';
  return { back, lines, reload, visit, admits };
}

it('admits those on any of its lists, and logs who they are', async () => {
  const box = site();
  const [carol, eve] = ['carol', 'eve'].map(box.person);
  const { admits, lines, back } = await serve(box, { lists: ['clients.txt', 'carol.pub'] });
  for (const [who, isAdmitted] of [
    [box.alice, true],
    [eve, false],
    [carol, true],
    [{}, false],
  ]) {
    expect(await admits(who.secretKey)).toBe(isAdmitted);
  }
  expect(back.clients).toHaveLength(2);
  await until(() => lines.length === 5);
  expect(lines.slice(1)).toMatchObject([
    { event: 'connected', peer: box.alice.fingerprint },
    { event: 'refused', reason: expect.stringMatching(/^The client claims .*not on the list/) },
    { event: 'connected', peer: carol.fingerprint },
    { event: 'refused', reason: expect.stringContaining('pqNK') },
  ]);
});

it('carries an answer that comes after the client’s end', async () => {
  const box = site();
  const user = await (await serve(box)).visit(box.alice.secretKey);
  user.socket.end('!');
  await until(() => user.ending);
  expect(user).toMatchObject({ text: 'hello!', ending: 'end' });
});

it('admits anyone only where there is no list', async () => {
  const { visit, reload, lines } = await serve(site(), { lists: [] });
  const user = await visit();
  expect(await reload()).toBe('Keys: 1. Clients: anyone.');
  expect(lines[1]).toMatchObject({ event: 'connected', peer: 'anonymous' });
  user.socket.write('!');
  await until(() => user.text === 'hello!' || user.ending);
  expect(user.ending).toBeUndefined();
});

it.each([
  ['Alice', (box) => box.alice.pub, 1],
  ['a comment', () => '# nobody\n', 0],
  ['a blank line', () => ' \n', 0],
])('cuts off only the leavers when the list is down to %s', async (_, listOf, count) => {
  const box = site();
  const { visit, admits, reload, lines } = await serve(box);
  for (const { secretKey } of [box.bob, box.alice]) await visit(secretKey);
  box.write('clients.txt', listOf(box));
  expect(await reload()).toBe(`Keys: 1. Clients: ${count}.`);
  expect(await admits(box.bob.secretKey)).toBe(false);
  expect(await admits(box.alice.secretKey)).toBe(count > 0);
  const cut = () => lines.filter(({ event }) => event === 'cut').map(({ peer }) => peer);
  await until(() => cut().length >= 2 - count);
  expect(cut().sort()).toEqual(
    [box.bob.fingerprint, box.alice.fingerprint].slice(0, 2 - count).sort(),
  );
});

it.each([
  [() => '', 'is empty'],
  [() => '# nobody\n', 'no key'],
  [(box) => box.read('alice.key'), 'holds a secret key'],
  [() => encodeKey(aigis768Sm2, aigis768Sm2.keygen().publicKey), 'not for Aigis768-X25519'],
])('does not start with a list that can admit nobody: %#', async (listOf, message) => {
  const box = site();
  box.write('clients.txt', listOf(box));
  await expect(serve(box)).rejects.toThrow(message);
});

it('changes nothing for a list that does not parse, or for keys of two KEMs', async () => {
  const box = site();
  const { admits, reload } = await serve(box, { keys: ['server.key', 'a.key'] });
  box.write('clients.txt', box.alice.pub + box.bob.pub.slice(0, 500));
  expect(await reload()).toMatch(/clients.txt.*truncated/);
  box.write('a.key', encodeKey(aigis768Sm2, aigis768Sm2.keygen().secretKey));
  expect(await reload()).toMatch(/a.key.*not for Aigis768-X25519/);
  expect(await admits(box.bob.secretKey)).toBe(true);
});

it.each([
  ['is taken off the list', (box) => box.write('clients.txt', box.alice.pub)],
  [
    'finds every key changed to another KEM',
    (box) => {
      const { publicKey, secretKey } = aigis1024X25519.keygen();
      box.write('server.key', encodeKey(aigis1024X25519, secretKey));
      box.write('clients.txt', encodeKey(aigis1024X25519, publicKey));
    },
  ],
])('refuses a client that %s in the middle of its handshake', async (_, change) => {
  const box = site();
  const { visit, reload, lines, back } = await serve(box);
  async function decapsulate(cipherText) {
    change(box);
    await reload();
    return aigis768X25519.decapsulate(cipherText, box.bob.secretKey);
  }
  const late = await visit({ publicKey: box.bob.publicKey, decapsulate });
  expect([late.ending, back.clients]).toEqual(['SESSION_CLOSED', []]);
  expect(lines.at(-1).reason).toMatch('just been taken off');
});

it('takes a new key on a reload, and later wipes only the one that it replaced', async () => {
  const box = site();
  const { admits, reload } = await serve(box, { keys: ['server.key', 'bob.key'] });
  const renewed = box.person('server');
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  expect(await reload()).toBe('Keys: 2. Clients: 2.');
  const wipes = timers.mock.calls.filter(([, ms]) => ms === 60_000);
  expect(wipes).toHaveLength(1);
  wipes[0][0]();
  const reaches = ({ publicKey }) => admits(box.alice.secretKey, publicKey);
  expect(await Promise.all([box.server, renewed, box.bob].map(reaches))).toEqual([
    false,
    true,
    true,
  ]);
});

it('unlocks a new key on a reload only from a passphrase file', async () => {
  for (const [flagsOf, outcome] of [
    [(box) => ({ 'passphrase-file': box.path('pass') }), 'Keys: 1'],
    [() => ({}), 'only by --passphrase-file'],
  ]) {
    const box = site();
    box.write('pass', 'sesame');
    const { reload } = await serve(box, { flags: flagsOf(box) });
    box.write('server.key', box.server.pub + (await locked(box.read('server.key'), 'sesame')));
    expect(await reload()).toMatch(outcome);
  }
});
