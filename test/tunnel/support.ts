import { once } from 'node:events';
import net from 'node:net';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { encodeKey, fingerprint } from 'aigis-kem/keys';
import { onTestFinished } from 'vitest';
import { MAIN, sandbox, until } from '../cli/sandbox.ts';

/** A folder with keys for a server, Alice and Bob, and both of them on the list. */
export function site(kem = aigis768X25519) {
  const box = sandbox();
  function person(name: string) {
    const pair = kem.keygen();
    const pub = encodeKey(kem, pair.publicKey);
    box.write(`${name}.key`, encodeKey(kem, pair.secretKey));
    box.write(`${name}.pub`, pub);
    return { ...pair, pub, fingerprint: fingerprint(kem, pair.publicKey) };
  }
  const [server, alice, bob] = ['server', 'alice', 'bob'].map(person);
  box.write('clients.txt', `# Alice\n${alice.pub}# Bob\n${bob.pub}`);

  const launch = (line: string) => box.start(process.execPath, MAIN, 'tunnel', ...line.split(' '));

  /** Resolves once it listens. */
  async function tunnel(line: string) {
    const running = launch(line);
    const logs = (text: string | RegExp) => until(() => running.output.match(text));
    const [, address] = await logs(/listening(?: |","address":")([^\n"]+)[\n"]/);
    async function hangUp() {
      const answers = () => running.output.match(/^(reloaded|unchanged).*\n/gm) ?? [];
      const { length } = answers();
      running.child.kill('SIGHUP');
      return until(() => answers()[length]);
    }
    return Object.assign(running, {
      address,
      port: Number(address.split(':').at(-1)),
      logs,
      hangUp,
    });
  }

  const serve = (to, more = '--key server.key --allow clients.txt') =>
    tunnel(`server --listen 0 --to ${to} ${more}`);
  const clientOf = (to, name = 'alice') =>
    tunnel(`client --listen 0 --to ${to} --key ${name}.key --peer server.pub`);
  return { ...box, server, alice, bob, person, launch, tunnel, serve, clientOf };
}

/** What a socket received, and whether it then met an end or a reset. */
export function watch(socket) {
  const seen = { socket, text: '', ending: undefined };
  socket.on('data', (data) => {
    seen.text += data.toString('latin1');
  });
  socket.on('end', () => {
    seen.ending ??= 'end';
  });
  socket.on('error', ({ code }) => {
    seen.ending ??= code;
  });
  onTestFinished(() => void socket.destroy());
  return seen;
}

export const dial = (address) => watch(net.connect({ ...address, allowHalfOpen: true }));

/** A plain service on loopback, or at `path`. */
export async function service(handle = (socket) => socket.pipe(socket), path?: string) {
  const clients = [];
  const server = net.createServer({ allowHalfOpen: true }, (socket) => {
    clients.push(watch(socket));
    handle(socket);
  });
  onTestFinished(() => void server.close());
  await once(server.listen(path ? { path } : { host: '127.0.0.1', port: 0 }), 'listening');
  return { port: server.address().port, clients };
}

/** An open connection that has had one answer from an echo. */
export async function greeted(port: number) {
  const user = dial({ port, host: '127.0.0.1' });
  user.socket.write('hello');
  await until(() => user.text === 'hello');
  return user;
}
