import { ServerResponse } from 'node:http';
import type { ServerHttp2Session } from 'node:http2';
import { Server, type Socket } from 'node:net';
import { asAigisError } from '../session/errors.ts';
import { establish } from '../session/establish.ts';
import { OPTIONS, readSettings } from '../session/options.ts';
import type { RespondOptions } from '../session/types.ts';
import { Wire } from '../session/wire.ts';
import { describe } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import { checkInteger } from '../shared/integer.ts';
import { checkOptions } from '../shared/options.ts';
import { pick, prepare } from './options.ts';
import { SecureSocket } from './socket.ts';

export interface SecureOptions extends RespondOptions {
  /** The most handshakes that may be under way: 1,024 if left out. */
  readonly maxHandshakes?: number;
}

const secured = new WeakSet<Server>();

/** Checks the names of all the options, and gives the one that is not `respond`'s. */
function maxHandshakesOf(options: SecureOptions): number {
  checkOptions(options ?? null, [...OPTIONS.responder, 'maxHandshakes']);
  return checkInteger('maxHandshakes', options.maxHandshakes ?? 1024, 1);
}

/**
 * The handshakes under way, oldest first. Those whose first message has decrypted are kept apart,
 * and the larger group gives way to a newcomer, so neither kind of stranger can crowd out the other.
 */
class Handshakes {
  readonly unheard = new Set<Wire>();
  readonly heard = new Set<Wire>();

  delete(wire: Wire): void {
    this.unheard.delete(wire);
    this.heard.delete(wire);
  }

  /** Drops handshakes until `count` are left. */
  trim(count: number, why: string): void {
    while (this.unheard.size + this.heard.size > count) {
      const [oldest] = this.unheard.size >= this.heard.size ? this.unheard : this.heard;
      this.delete(oldest as Wire);
      oldest?.destroy(new AigisError('HANDSHAKE_FAILED', `The handshake was dropped, as ${why}.`));
    }
  }
}

function markIdle(this: ServerResponse): void {
  if (this.socket instanceof SecureSocket) SecureSocket.markIdle(this.socket);
}

/** HTTP/2 wraps a socket in one of its own, which is the one that a handler sees. */
function showKeys({ socket: wrapper }: ServerHttp2Session, socket: SecureSocket): void {
  const {
    peerKey,
    localKey,
    id,
    remoteAddress: address,
    remotePort: port,
    remoteFamily: family,
  } = socket;
  Object.assign(wrapper, { peerKey, localKey, id, _peername: { address, port, family } });
}

/**
 * Makes a server's `connection` listeners get secure sockets, once their handshakes have finished.
 * A failed one emits `handshakeError`, with the error and the closed TCP socket.
 */
export function secure<T extends Server>(
  server: T,
  options: SecureOptions | (() => SecureOptions),
): T {
  if (!(server instanceof Server)) {
    const message = `server must be a net.Server, such as http.createServer(app), not ${describe(server)}.`;
    throw new AigisError('INVALID_TYPE', message);
  }
  if (secured.has(server)) {
    const message = 'This server is secure already. To change its keys, give secure a function.';
    throw new AigisError('INVALID_ARGUMENT', message);
  }
  if (typeof options !== 'function') maxHandshakesOf(options);
  const source = typeof options === 'function' ? options : prepare('responder', options);
  const handshakes = new Handshakes();
  const emit = server.emit.bind(server) as (event: string, ...values: unknown[]) => boolean;
  const close = server.close.bind(server);
  let newest: SecureSocket | undefined;

  async function shakeHands(wire: Wire): ReturnType<typeof establish> {
    try {
      const current = typeof source === 'function' ? source() : source;
      const maxHandshakes = maxHandshakesOf(current);
      const settings = readSettings('responder', pick(current, OPTIONS.responder));
      handshakes.trim(maxHandshakes - 1, 'more than maxHandshakes were under way');
      handshakes.unheard.add(wire);
      return await establish(wire, settings, () => {
        if (handshakes.unheard.delete(wire)) handshakes.heard.add(wire);
      });
    } finally {
      handshakes.delete(wire);
    }
  }

  function accept(raw: Socket): void {
    const { allowHalfOpen } = raw;
    // The system forgets the address when the socket closes, and Node remembers it once it is read.
    void raw.remoteAddress;
    const wire = new Wire(raw);
    shakeHands(wire).then(
      (channel) => {
        const socket = new SecureSocket(raw, { allowHalfOpen });
        SecureSocket.open(socket, channel, () => {
          newest = socket;
          emit('connection', socket);
          newest = undefined;
        });
      },
      (error) => {
        wire.destroy();
        emit(
          'handshakeError',
          asAigisError(error, 'HANDSHAKE_FAILED', 'The handshake failed'),
          raw,
        );
      },
    );
  }

  secured.add(server);
  server.emit = (event: string, ...values: unknown[]): boolean => {
    if (event === 'session' && newest) showKeys(values[0] as ServerHttp2Session, newest);
    if (event === 'request' && values[1] instanceof ServerResponse) {
      values[1].prependListener('finish', markIdle);
    }
    if (event !== 'connection') return emit(event, ...values);
    accept(values[0] as Socket);
    return true;
  };
  server.close = (callback) => {
    handshakes.trim(0, 'the server closed');
    return close(callback);
  };
  return server;
}
