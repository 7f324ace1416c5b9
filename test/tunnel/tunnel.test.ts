import { once } from 'node:events';
import net from 'node:net';
import { aigis768Sm2, aigis768X25519, aigis1024X25519 } from 'aigis-kem/hybrid';
import { encodeKey } from 'aigis-kem/keys';
import { connect } from 'aigis-kem/net';
import { expect, it } from 'vitest';
import { parseAddress } from '../../cli/tunnel/address.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { locked, until } from '../cli/sandbox.ts';
import { bytesOf } from '../support/bytes.ts';
import { dial, greeted, service, site, watch } from './support.ts';

const host = '127.0.0.1';
const DATA = Buffer.from(bytesOf('data', 1_000_000));
const ended = (seen) => until(() => seen.ending);

it.each([
  ['6380', { host, port: 6380 }],
  ['db.internal:7000', { host: 'db.internal', port: 7000 }],
  ['[::1]:65535', { host: '::1', port: 65535 }],
  ['/run/a:1', { path: '/run/a:1' }],
  ['redis.sock', { path: 'redis.sock' }],
])('reads the address %s', (text, address) => expect(parseAddress('to', text)).toEqual(address));

it.each(['', '0', '65536', ':7000', 'host:', 'localhost', '127.0.0.1', '::1:80', 'tcp://a:1', '-'])(
  'refuses the address "%s"',
  (text) => expect(() => parseAddress('to', text)).toThrow('--to'),
);

describeWith(['linux'], 'a tunnel', () => {
  it.each([aigis768X25519, aigis1024X25519, aigis768Sm2])(
    'carries bytes and each end, and logs who came, with $name',
    async (kem) => {
      const { serve, clientOf, alice, server } = site(kem);
      // It answers only after the client's end.
      const back = await service((socket) => socket.on('end', () => socket.end(DATA)));
      const far = await serve(back.port);
      const near = await clientOf(far.address);
      expect([far.address, near.address]).toEqual([`${host}:${far.port}`, `${host}:${near.port}`]);
      const user = dial({ host, port: near.port });
      user.socket.end('question');
      expect(await ended(user)).toBe('end');
      expect(user.text === DATA.toString('latin1')).toBe(true);
      expect(back.clients).toMatchObject([{ text: 'question', ending: 'end' }]);
      await Promise.all([far.logs(/^closed/m), near.logs(/^closed/m)]);
      for (const [end, peer] of [
        [far, alice],
        [near, server],
      ]) {
        const lines = end.output.trim().split('\n').slice(1);
        expect(lines.map((line) => line.replace(/ 127\S+/, ''))).toEqual(
          ['connected', 'closed'].map((event) => `${event} ${peer.fingerprint}`),
        );
      }
    },
  );

  it('runs over Unix sockets, for anyone, with a locked key, and logs JSON', async () => {
    const { tunnel, path, read, write } = site();
    await service(undefined, path('back.sock'));
    write('locked.key', await locked(read('server.key'), 'correct horse'));
    write('pass', 'correct horse\n');
    const far = await tunnel(
      'server --listen far.sock --to back.sock --key locked.key --passphrase-file pass --allow-anyone --json',
    );
    await tunnel('client --listen ./near.sock --to far.sock --peer server.pub');
    const user = dial({ path: path('near.sock') });
    user.socket.end('hello');
    expect([await ended(user), user.text]).toEqual(['end', 'hello']);
    await far.logs(/closed.*\n/);
    expect(
      far.output
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual([
      { event: 'listening', address: 'far.sock' },
      { event: 'connected', from: 'local', peer: 'anonymous' },
      { event: 'closed', from: 'local', peer: 'anonymous' },
    ]);
  });

  it('lets no stranger reach the service, or write on the terminal, or flood the log', async () => {
    const { serve, clientOf, person, server, alice } = site();
    const eve = person('eve');
    const back = await service();
    const far = await serve(back.port);
    const near = await clientOf(far.address, 'eve');
    expect(await ended(dial({ host, port: near.port }))).toBe('ECONNRESET');
    await far.logs(/not on the list/);
    expect(far.output).toContain(eve.fingerprint);

    // Anyone can put Alice's public key in a first message.
    const secretKey = { publicKey: alice.publicKey, decapsulate: () => new Uint8Array(32) };
    const hello = Buffer.from('aigis-kem/1 \x1b[2J\x9b\nconnected forged\r', 'latin1');
    const strangers = [
      watch(connect({ host, port: far.port, peerKey: server.publicKey, secretKey })),
      watch(connect({ host, port: far.port, peerKey: server.publicKey })),
      ...[Buffer.of(0, hello.length, ...hello), ...Array(200).fill('GET / HTTP/1.1\r\n\r\n')].map(
        (sent) => {
          const stranger = dial({ host, port: far.port });
          stranger.socket.end(sent);
          return stranger;
        },
      ),
    ];
    await Promise.all(strangers.map(ended));
    await far.logs(/\d+ more in that second/);
    expect(back.clients).toEqual([]);
    expect(far.output).toMatch(/^listening .*\n(refused [ -~]*\n)+$/);
    expect(far.output.split('\n').length).toBeLessThan(200);
  });

  it('resets both plain sides when the secure side is cut, and the user when the service fails', async () => {
    const { serve, clientOf } = site();
    const back = await service();
    const far = await serve(back.port);
    // A forged FIN: the stream simply stops, in both directions.
    const middle = await service((socket) =>
      socket.pipe(watch(net.connect(far.port, host)).socket).pipe(socket),
    );
    const near = await clientOf(middle.port);
    const user = await greeted(near.port);
    middle.clients[0].socket.end();
    expect(await Promise.all([user, back.clients[0]].map(ended))).toEqual([
      'ECONNRESET',
      'ECONNRESET',
    ]);

    const second = await greeted(near.port);
    back.clients[1].socket.resetAndDestroy();
    expect(await ended(second)).toBe('ECONNRESET');
    await far.logs(/^cut .*ECONNRESET/m);
  });

  it('resets the user when the service is down, and serves on', async () => {
    const { serve, clientOf, path } = site();
    const far = await serve('back.sock');
    const near = await clientOf(far.address);
    expect(await ended(dial({ host, port: near.port }))).toBe('ECONNRESET');
    await far.logs(/^cut .*ENOENT/m);
    await service(undefined, path('back.sock'));
    expect((await greeted(near.port)).ending).toBeUndefined();
  });

  it('cuts off a leaver on SIGHUP, and changes nothing for a list that does not parse', async () => {
    const { serve, clientOf, write, alice, bob } = site();
    const back = await service();
    const far = await serve(back.port);
    const [hers, his] = await Promise.all(
      ['alice', 'bob'].map((name) => clientOf(far.address, name)),
    );
    const [she, he] = [await greeted(hers.port), await greeted(his.port)];

    write('clients.txt', alice.pub + bob.pub.slice(0, 500));
    expect(await far.hangUp()).toMatch(/^unchanged clients.txt/);
    await greeted(his.port);

    write('clients.txt', alice.pub);
    expect(await far.hangUp()).toMatch(/^reloaded .*Clients: 1/);
    expect(await Promise.all([he, back.clients[1]].map(ended))).toEqual([
      'ECONNRESET',
      'ECONNRESET',
    ]);
    expect(await ended(dial({ host, port: his.port }))).toBe('ECONNRESET');
    await far.logs(/^cut .* taken off the list/m);
    she.socket.write(' again');
    await until(() => she.text === 'hello again');

    for (const empty of ['# nobody\n', '']) {
      write('clients.txt', alice.pub);
      await far.hangUp();
      const last = await greeted(hers.port);
      write('clients.txt', empty);
      expect(await far.hangUp()).toMatch(/Clients: 0/);
      expect(await ended(last)).toBe('ECONNRESET');
    }
  });

  it("moves to a server's new key on SIGHUP, at both ends", async () => {
    const { serve, clientOf, person, read, write } = site();
    write('old.key', read('server.key'));
    const far = await serve(
      (await service()).port,
      '--key server.key --key old.key --allow clients.txt',
    );
    const near = await clientOf(far.address);
    const { fingerprint } = person('server');
    expect(await far.hangUp()).toMatch(/^reloaded/);
    await greeted(near.port);
    expect(await near.hangUp()).toContain(fingerprint);
    write('old.key', read('server.key'));
    await far.hangUp();
    await greeted(near.port);

    write('old.key', await locked(read('server.key'), 'correct horse'));
    expect(await far.hangUp()).toMatch(/^unchanged old.key.*--passphrase-file/);
  });

  it('lets connections finish on SIGTERM, and resets them on a second', async () => {
    const { serve, clientOf } = site();
    const back = await service();
    const far = await serve(back.port);
    const near = await clientOf(far.address);
    const [quick, slow] = [await greeted(near.port), await greeted(near.port)];
    for (const end of [near, far]) {
      end.child.kill('SIGTERM');
      await end.logs(/^stopping 2 open/m);
      expect(await ended(dial({ host, port: end.port }))).toBe('ECONNREFUSED');
    }
    quick.socket.end(' and goodbye');
    expect([await ended(quick), quick.text]).toEqual(['end', 'hello and goodbye']);
    far.child.kill('SIGTERM');
    expect(await Promise.all([slow, back.clients[1]].map(ended))).toEqual([
      'ECONNRESET',
      'ECONNRESET',
    ]);
    expect(await Promise.all([far.closed, near.closed])).toEqual([
      [0, null],
      [0, null],
    ]);
  });

  it('copies files between two ends on standard input and output', async () => {
    const { shell, write, read } = site();
    write('up', DATA);
    write('down', DATA.toReversed());
    const { stdout, stderr } = shell(`
      aigis-kem tunnel server --listen ./s --to - --key server.key --allow clients.txt <down >got-up &
      until [ -S s ]; do sleep 0.05; done
      cat up | { aigis-kem tunnel client --listen - --to ./s --key alice.key --peer server.pub; echo $? >status; } | cat >got-down
      wait $!; echo $? $(cat status)`);
    expect(stdout, stderr).toBe('0 0\n');
    expect([read('got-up').equals(DATA), read('got-down').equals(DATA.toReversed())]).toEqual([
      true,
      true,
    ]);
  });

  it('shows an end on standard output while its input is open, and exits with 1 on a cut', async () => {
    const { serve, launch, start } = site();
    const back = await service((socket) => socket.end('banner'));
    const far = await serve(back.port);
    const line = `client --listen - --to ${far.port} --key alice.key --peer server.pub`;
    const direct = launch(line);
    await once(direct.child.stdout, 'end');
    direct.child.stdin.end('late');
    expect(await direct.closed).toEqual([0, null]);
    expect([await ended(back.clients[0]), back.clients[0].text]).toEqual(['end', 'late']);

    const piped = start(
      'sh',
      '-c',
      `mkfifo f; (cat f; echo " ended") & exec aigis-kem tunnel ${line} >f`,
    );
    await until(() => piped.output.includes(' ended'));
    far.child.kill('SIGINT');
    await far.closed;
    // After the peer's end, it takes a write to find that the peer has gone.
    await until(() => piped.child.exitCode ?? !piped.child.stdin.write('more'));
    expect(await piped.closed).toEqual([1, null]);
    expect(await ended(back.clients[1])).toBe('ECONNRESET');
  });

  it('names what is wrong with its command line and its files', () => {
    const { fails, write } = site();
    const server = 'tunnel server --listen 0 --to 1 --key server.key';
    write('sm.pub', encodeKey(aigis768Sm2, aigis768Sm2.keygen().publicKey));
    write('empty', '# nobody\n');
    fails(server, 2, '--allow-anyone');
    fails(`${server} --allow clients.txt --allow-anyone`, 2, 'either');
    fails(`${server} --allow sm.pub`, 1, /sm.pub.*Aigis768-SM2.*Aigis768-X25519/);
    fails(`${server} --allow empty`, 1, 'empty: ');
    fails(
      `${server} --allow-anyone ${[1, 2, 3, 4, 5, 6, 7, 8].map((i) => `-k ${i}`).join(' ')}`,
      2,
      'at most 8',
    );
    fails(
      'tunnel server --listen no/where --to 1 --key server.key --allow-anyone',
      1,
      'Cannot listen on no/where',
    );
    fails('tunnel client --listen - --to 1 --peer -', 2, 'Standard input');
    fails('tunnel client --listen 0 --to 1 --peer sm.pub --key alice.key', 1, /X25519.*SM2/);
  });
});
