/** What both ends of a tunnel do: listen, log their connections, and answer signals. */
import { once } from 'node:events';
import type { Server } from 'node:net';
import type { SecureSocket } from '../../ts/net.ts';
import { cannot } from '../io/errors.ts';
import { releaseSignals } from '../io/signals.ts';
import { type Address, showAddress } from './address.ts';
import { joinSockets, type Plain, reset } from './join.ts';
import type { Log } from './log.ts';

/** Less than the ten seconds after which Docker kills, since a killed process resets nothing. */
const DRAIN_SECONDS = 8;

export const PLAIN_OPTIONS = { allowHalfOpen: true, noDelay: true, keepAlive: true } as const;

export interface Connection {
  readonly secure: SecureSocket;
  readonly plain: Plain;
  /** The address that it was accepted from, and the fingerprint of the other end of the tunnel. */
  readonly who: { from: string; peer: string };
}

export async function listen(server: Server, address: Address, log: Log): Promise<void> {
  await once(server.listen(address), 'listening').catch((error) => {
    throw cannot(`listen on ${showAddress(address)}`, error);
  });
  server.on('error', ({ message }) => log.writeRefusal('', message));
  const bound = server.address() as string | { address: string; port: number };
  const shown = typeof bound === 'string' ? bound : showAddress({ ...bound, host: bound.address });
  log.write('listening', { address: shown });
}

export class Connections {
  readonly #open = new Map<Connection, Promise<void>>();
  readonly #log: Log;

  constructor(log: Log) {
    this.#log = log;
  }

  add(connection: Connection): void {
    const { secure, plain, who } = connection;
    const closed = joinSockets(secure, plain).then((failure) => {
      this.#open.delete(connection);
      this.#log.write(failure ? 'cut' : 'closed', { ...who, reason: failure?.message });
    });
    this.#open.set(connection, closed);
  }

  cut(reason: string, chosen: (peer: string) => boolean = () => true): void {
    for (const { secure, plain, who } of this.#open.keys()) {
      if (!chosen(who.peer)) continue;
      secure.destroy(new Error(reason));
      reset(plain);
    }
  }

  /** Serves until SIGTERM or SIGINT. `reload` runs on SIGHUP, and must change nothing if it throws. */
  async serve(server: Server, address: Address, reload: () => Promise<string>): Promise<void> {
    const log = this.#log;
    let reloads = Promise.resolve();
    releaseSignals();
    process.on('SIGHUP', () => {
      reloads = reloads.then(reload).then(
        (summary) => log.write('reloaded', { summary }),
        ({ message }) => log.write('unchanged', { reason: message }),
      );
    });
    const cutAll = (): void => this.cut('The tunnel is stopping.');
    const stopped = new Promise<NodeJS.Signals>((resolve) => {
      process.on('SIGTERM', resolve).on('SIGINT', resolve);
    });
    await listen(server, address, log);

    const seconds = (await stopped) === 'SIGTERM' ? DRAIN_SECONDS : 0;
    server.close();
    log.write('stopping', { summary: `${this.#open.size} open, with ${seconds} s to finish.` });
    process.on('SIGTERM', cutAll).on('SIGINT', cutAll);
    const timer = setTimeout(cutAll, 1000 * seconds);
    await Promise.all(this.#open.values());
    clearTimeout(timer);
  }
}
