import { createHash } from 'node:crypto';
import http from 'node:http';
import { ignore } from '../session/errors.ts';
import { OPTIONS } from '../session/options.ts';
import type { InitiateOptions, TypedKey } from '../session/types.ts';
import { isBytes } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import { checkOptions } from '../shared/options.ts';
import { connect, NET_OPTIONS } from './connect.ts';
import { pick, prepare } from './options.ts';
import type { SecureSocket } from './socket.ts';

export type AgentOptions = http.AgentOptions & Partial<Omit<InitiateOptions, 'signal'>>;

/** A request's `signal` must not outlive it in a socket. */
const SESSION_OPTIONS = OPTIONS.initiator.filter((name) => name !== 'signal');
const POOL_OPTIONS = [
  ...['keepAliveMsecs', 'maxSockets', 'maxTotalSockets', 'maxFreeSockets', 'scheduling'],
  'agentKeepAliveTimeoutBuffer',
];

/** What a request asked for, and the name of the pool that has such sockets. */
const SESSION: unique symbol = Symbol('session');
type Request = http.RequestOptions & { [SESSION]?: { options: InitiateOptions; pool: string } };

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** Bytes count by their value. Any other key counts by its identity, as its public half proves nothing. */
function nameOf(value: unknown): string {
  if (isBytes(value)) return createHash('sha256').update(value).digest('base64');
  if (typeof value !== 'object' || !value) return typeof value;
  const { kem, key, type } = value as Partial<TypedKey>;
  if (kem && key) return `${nameOf(kem)} ${type} ${nameOf(key)}`;
  if (!serials.has(value)) serials.set(value, ++lastSerial);
  return `#${serials.get(value)}`;
}

function poolOf({ peerKey, secretKey, context, kem }: Partial<InitiateOptions>): string {
  return [peerKey, secretKey, context, kem].map(nameOf).join(':');
}

/** Node's types leave these out. */
const Base = http.Agent as unknown as new (
  options?: AgentOptions,
) => http.Agent & {
  options: AgentOptions;
  addRequest(request: http.ClientRequest, options: http.RequestOptions): void;
  getName(options?: http.RequestOptions): string;
};

/** An `http.Agent` that uses `connect`. A request may bring keys of its own, which come first. */
export class Agent extends Base {
  constructor(options: AgentOptions = {}) {
    checkOptions(options, [...SESSION_OPTIONS, ...POOL_OPTIONS, ...NET_OPTIONS]);
    super(options.peerKey ? prepare('initiator', options as InitiateOptions) : options);
  }

  #sessionFor(request: Request): NonNullable<Request[typeof SESSION]> {
    const ours = pick<object>(this.options, SESSION_OPTIONS);
    const options = pick<InitiateOptions>(request, SESSION_OPTIONS, ours);
    return { options, pool: poolOf(options) };
  }

  /** Node goes on to lay the agent's options over the request's, so this comes first. */
  override addRequest(request: http.ClientRequest, options: Request): void {
    options[SESSION] = this.#sessionFor(options);
    super.addRequest(request, options);
  }

  override getName(request: Request = {}): string {
    return `${super.getName(request)}:${(request[SESSION] ?? this.#sessionFor(request)).pool}`;
  }

  override createConnection(
    request: Request,
    callback?: (error: Error | null, socket: never) => void,
  ): SecureSocket | undefined {
    try {
      const { options, pool } = request[SESSION] ?? this.#sessionFor(request);
      if (pool !== poolOf(options)) {
        throw new AigisError(
          'INVALID_ARGUMENT',
          'A key was changed while its request waited for a socket.',
        );
      }
      // A request hears of its own errors. Between two requests, nobody may be listening.
      return connect({ ...pick<{ port: number }>(request, NET_OPTIONS), ...options }).on(
        'error',
        ignore,
      );
    } catch (error) {
      if (!callback) throw error;
      callback(error as Error, undefined as never);
      return undefined;
    }
  }
}
