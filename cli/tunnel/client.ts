/** The end that takes plain connections, and makes a secure one for each. */
import net from 'node:net';
import { fingerprintOf } from '../../ts/keys/fingerprint.ts';
import { connect, type SecureSocket } from '../../ts/net.ts';
import type { PassphraseFlags } from '../passphrase.ts';
import { type Address, showPeer } from './address.ts';
import { joinStandardStreams } from './join.ts';
import { type OwnKey, publicKeyReader, retire, secretKeyReader } from './keys.ts';
import { type Connection, Connections, PLAIN_OPTIONS } from './listener.ts';
import type { Log } from './log.ts';

export interface ClientSettings {
  /** Undefined for standard input and output. */
  readonly listen: Address | undefined;
  readonly to: Address;
  /** With no key, the client is anonymous. */
  readonly key: string | undefined;
  readonly peer: string;
}

interface Dialler {
  readonly keys: readonly OwnKey[];
  readonly peer: string;
  dial(from: string): Omit<Connection, 'plain'>;
}

function diallerReader(
  flags: PassphraseFlags,
  { to, key, peer: peerPath }: ClientSettings,
  log: Log,
): () => Promise<Dialler> {
  const readPeer = publicKeyReader(flags, peerPath);
  const readKey = key === undefined ? undefined : secretKeyReader(flags, key);
  return async () => {
    const server = await readPeer();
    const own = await readKey?.(server.kem);
    const peer = fingerprintOf(server);
    const keys = { peerKey: server.kem.preparePublicKey(server.key), secretKey: own?.prepared };
    function dial(from: string): Omit<Connection, 'plain'> {
      const who = { from, peer };
      const secure: SecureSocket = connect({ ...to, ...keys, allowHalfOpen: true });
      return { who, secure: secure.once('secureConnect', () => log.write('connected', who)) };
    }
    return { keys: own ? [own] : [], peer, dial };
  };
}

export async function runClient(
  flags: PassphraseFlags,
  settings: ClientSettings,
  log: Log,
): Promise<void> {
  const readDialler = diallerReader(flags, settings, log);
  let dialler = await readDialler();
  const { listen } = settings;
  if (!listen) return joinStandardStreams(dialler.dial('-').secure);

  const connections = new Connections(log);
  const server = net.createServer(PLAIN_OPTIONS, (socket) => {
    const plain = { socket, isTcp: 'port' in listen };
    connections.add({ ...dialler.dial(showPeer(socket)), plain });
  });
  await connections.serve(server, listen, async () => {
    const before = dialler;
    dialler = await readDialler();
    retire(before.keys, dialler.keys);
    return `The server's key is ${dialler.peer}.`;
  });
}
