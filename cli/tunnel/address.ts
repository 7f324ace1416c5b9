/** An address is HOST:PORT, a Unix socket's path, or a bare port, which means loopback. */
import { isIP } from 'node:net';
import { integerFlag, UsageError } from '../command.ts';
import { STANDARD } from '../io/standard.ts';

export type Address = { readonly host: string; readonly port: number } | { readonly path: string };

const FORMS = "Give HOST:PORT, [IPv6]:PORT, a port on loopback, or a Unix socket's path";

/** Port 0, with which the system chooses, serves only for listening. */
export function parseAddress(flag: 'listen' | 'to', text: string): Address {
  if (text === STANDARD) throw new UsageError(`--${flag} is the secure side, so it cannot be "-".`);
  const [, v6, name, port] = /^(?:\[([^\]]+)\]:|([\w.-]+):)?(\d+)$/.exec(text) ?? [];
  if (port) {
    const lowest = flag === 'listen' ? 0 : 1;
    return { host: v6 ?? name ?? '127.0.0.1', port: integerFlag(flag, port, lowest, 65_535) };
  }
  const looksLikeHost = /^[^/\\]*:/.test(text) || text === 'localhost' || isIP(text);
  if (text && !looksLikeHost) return { path: text };
  throw new UsageError(`--${flag} has no address in ${JSON.stringify(text)}. ${FORMS}.`);
}

export function showAddress(address: Address): string {
  if ('path' in address) return address.path;
  return `${isIP(address.host) === 6 ? `[${address.host}]` : address.host}:${address.port}`;
}

/** Where an accepted socket comes from. */
export function showPeer(socket: { remoteAddress?: string; remotePort?: number }): string {
  const { remoteAddress: host, remotePort: port } = socket;
  return host && port ? showAddress({ host, port }) : 'local';
}
