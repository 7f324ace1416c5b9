import net from 'node:net';
import { establish } from '../session/establish.ts';
import { OPTIONS, readSettings, wipeKeys } from '../session/options.ts';
import type { InitiateOptions } from '../session/types.ts';
import { Wire } from '../session/wire.ts';
import { checkSignal } from '../shared/abort.ts';
import { checkOptions } from '../shared/options.ts';
import { pick } from './options.ts';
import { SecureSocket } from './socket.ts';

export const NET_OPTIONS = [
  ...['host', 'port', 'path', 'localAddress', 'localPort', 'family', 'hints', 'lookup'],
  ...['autoSelectFamily', 'autoSelectFamilyAttemptTimeout', 'blockList', 'allowHalfOpen'],
  ...['noDelay', 'keepAlive', 'keepAliveInitialDelay', 'timeout'],
];
const KNOWN = [...OPTIONS.initiator, ...NET_OPTIONS, 'highWaterMark'];

type NetOptions<T> = Omit<T, 'onread' | 'fd' | 'readable' | 'writable'>;

export type ConnectOptions = InitiateOptions & { readonly highWaterMark?: number } & (
    | NetOptions<net.TcpNetConnectOpts>
    | NetOptions<net.IpcNetConnectOpts>
  );

/** Gives a socket at once, which holds writes until `secureConnect`. A wrong option throws. */
export function connect(options: ConnectOptions, onSecureConnect?: () => void): SecureSocket {
  // `http.request` passes all its own options to the `createConnection` that is among them.
  if (!('createConnection' in Object(options))) checkOptions(options ?? null, KNOWN);
  checkSignal(options.signal);
  const settings = readSettings('initiator', pick(options, OPTIONS.initiator));
  let raw: net.Socket | undefined;
  let socket: SecureSocket;
  try {
    raw = net.connect(pick<net.NetConnectOpts>(options, NET_OPTIONS));
    const stream = pick<object>(options, ['allowHalfOpen', 'highWaterMark', 'signal']);
    socket = new SecureSocket(raw, { allowHalfOpen: false, ...stream });
  } catch (error) {
    raw?.destroy();
    wipeKeys(settings.secretKeys);
    throw error;
  }
  const wire = new Wire(raw);
  const { keepAlive = true, keepAliveInitialDelay, noDelay } = options as net.TcpNetConnectOpts;
  if (!keepAlive || keepAliveInitialDelay) raw.setKeepAlive(keepAlive, keepAliveInitialDelay);
  if (noDelay === false) raw.setNoDelay(false);
  if (onSecureConnect) socket.once('secureConnect', onSecureConnect);
  establish(wire, settings).then(
    (channel) =>
      SecureSocket.open(socket, channel, () => {
        for (const event of ['connect', 'ready', 'secureConnect']) socket.emit(event);
      }),
    (error) => socket.destroy(error),
  );
  return socket;
}
