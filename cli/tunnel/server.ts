/** The end that takes secure connections, and makes a plain one for each proven client. */
import { once } from 'node:events';
import net from 'node:net';
import { fingerprint } from '../../ts/keys/fingerprint.ts';
import { type SecureOptions, type SecureSocket, secure } from '../../ts/net.ts';
import type { Bytes, Kem } from '../../ts/shared/types.ts';
import type { PassphraseFlags } from '../passphrase.ts';
import { type Address, showPeer } from './address.ts';
import { joinStandardStreams } from './join.ts';
import { listReader, type OwnKey, retire, secretKeyReader } from './keys.ts';
import { Connections, listen, PLAIN_OPTIONS } from './listener.ts';
import type { Log } from './log.ts';

export interface ServerSettings {
  readonly listen: Address;
  /** Undefined for standard input and output. */
  readonly to: Address | undefined;
  readonly keys: readonly string[];
  /** With no list, every client is anonymous and is admitted. */
  readonly lists: readonly string[];
}

interface Access {
  readonly kem: Kem;
  readonly keys: readonly OwnKey[];
  readonly allowed: ReadonlySet<string> | undefined;
}

function accessReader(flags: PassphraseFlags, settings: ServerSettings): () => Promise<Access> {
  const keyReaders = settings.keys.map((path) => secretKeyReader(flags, path));
  const listReaders = settings.lists.map((path) => listReader(flags, path));
  return async () => {
    const keys: OwnKey[] = [];
    for (const read of keyReaders) keys.push(await read(keys[0]?.kem));
    const { kem } = keys[0] as OwnKey;
    const lists: string[][] = [];
    for (const read of listReaders) lists.push(await read(kem));
    return { kem, keys, allowed: lists.length > 0 ? new Set(lists.flat()) : undefined };
  };
}

class NotListed extends Error {}

function optionsOf({ kem, keys, allowed }: Access): SecureOptions {
  const authorize = (peerKey: Bytes): true => {
    const claimed = fingerprint(kem, peerKey);
    if (allowed?.has(claimed)) return true;
    throw new NotListed(`The client claims the key ${claimed}, which is not on the list.`);
  };
  return { kem, secretKey: keys.map((key) => key.prepared), authorize: allowed && authorize };
}

export async function runServer(
  flags: PassphraseFlags,
  settings: ServerSettings,
  log: Log,
): Promise<void> {
  const readAccess = accessReader(flags, settings);
  let access = await readAccess();
  const server = secure(net.createServer({ allowHalfOpen: true }), () => optionsOf(access));
  server.on('handshakeError', (error: Error, raw: net.Socket) => {
    log.writeRefusal(
      showPeer(raw),
      (error.cause instanceof NotListed ? error.cause : error).message,
    );
  });

  const isListed = (peer: string): boolean => access.allowed?.has(peer) ?? true;
  function introduce(socket: SecureSocket): { from: string; peer: string } | undefined {
    const { kem } = access;
    // A reload during the handshake may have changed the list, or even the KEM.
    const isOfKem = socket.peerKey?.length === kem.lengths.publicKey;
    const peer = isOfKem ? fingerprint(kem, socket.peerKey as Bytes) : 'anonymous';
    const who = { from: showPeer(socket), peer };
    if (isListed(peer)) {
      log.write('connected', who);
      return who;
    }
    log.writeRefusal(who.from, `The key ${peer} has just been taken off the list.`);
    socket.destroy();
    return undefined;
  }

  const { to } = settings;
  if (!to) {
    await listen(server, settings.listen, log);
    const [socket] = await once(server, 'connection');
    server.close().on('connection', (late) => late.destroy());
    introduce(socket);
    return joinStandardStreams(socket);
  }

  const connections = new Connections(log);
  server.on('connection', (socket: SecureSocket) => {
    const who = introduce(socket);
    if (!who) return;
    const plain = { socket: net.connect({ ...to, ...PLAIN_OPTIONS }), isTcp: 'port' in to };
    connections.add({ secure: socket, plain, who });
  });
  await connections.serve(server, settings.listen, async () => {
    const before = access;
    access = await readAccess();
    retire(before.keys, access.keys);
    connections.cut('The key was taken off the list.', (peer) => !isListed(peer));
    return `Keys: ${access.keys.length}. Clients: ${access.allowed?.size ?? 'anyone'}.`;
  });
}
