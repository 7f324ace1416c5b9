/** Checks each option, and copies its bytes, before anything is sent. */
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { checkKem, copyArgument } from '../kem/arguments.ts';
import { copyBytes, describe, isBytes } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import { checkInteger } from '../shared/integer.ts';
import { internalOf } from '../shared/internal.ts';
import { checkOptions } from '../shared/options.ts';
import type { Bytes, KemInfo, PreparedPublicKey, PreparedSecretKey } from '../shared/types.ts';
import { suiteOf } from '../suites/noise.ts';
import type { NoiseSuite } from '../suites/types.ts';
import { EMPTY } from './byte-queue.ts';
import { messageLengths, type Pattern } from './handshake.ts';
import { helloFor } from './hello.ts';
import type { LocalKey, RemoteKey, SizedKem } from './kem.ts';
import type { InitiateOptions, KeyHolder, RespondOptions, SessionKem, TypedKey } from './types.ts';
import { MAX_FRAME_BYTES } from './wire.ts';

const MAX_KEYS = 8;
const SHARED = 'secretKey kem context timeoutMs idleTimeoutMs signal maxMessageBytes'.split(' ');

export const OPTIONS = {
  initiator: ['peerKey', ...SHARED],
  responder: ['authorize', ...SHARED],
};

export type Role = keyof typeof OPTIONS;

export interface Settings {
  readonly kem: SizedKem;
  readonly suite: NoiseSuite;
  readonly pattern: Pattern;
  readonly hello: string;
  readonly context: Bytes;
  readonly timeoutMs: number;
  readonly idleTimeoutMs: number | undefined;
  readonly signal: AbortSignal | undefined;
  readonly maxMessageBytes: number;
  readonly authorize: RespondOptions['authorize'];
  /** Only an initiator has one. */
  readonly peerKey: RemoteKey | undefined;
  /** Bytes here are private copies, which `wipeKeys` wipes. */
  readonly secretKeys: (Bytes | LocalKey)[];
}

export function wipeKeys(keys: Settings['secretKeys']): void {
  for (const key of keys) if (isBytes(key)) key.fill(0);
}

function wrongType(name: string, expected: string, value: unknown): AigisError {
  return new AigisError('INVALID_TYPE', `${name} must be ${expected}, not ${describe(value)}.`);
}

/** The KEM that is given, or else the one that a decoded or prepared key carries. */
function chooseKem(given: SessionKem | undefined, keys: unknown[]): SizedKem {
  // A key holder may have a `kem` of any kind. A board's is only a name.
  const carried: SessionKem[] = keys
    .map(Object)
    .map((key) => internalOf(key) ?? (key.decapsulate ? undefined : key.kem))
    .filter(Boolean);
  const kem = given === undefined ? (carried[0] ?? aigis768X25519) : given;
  checkKem(kem as unknown as KemInfo);
  for (const method of ['keygen', 'getPublicKey', 'encapsulate', 'decapsulate'] as const) {
    if (typeof kem[method] !== 'function')
      throw wrongType(`kem.${method}`, 'a function', kem[method]);
  }
  checkInteger('kem.lengths.publicKey', kem.lengths.publicKey, 1);
  checkInteger('kem.lengths.cipherText', kem.lengths.cipherText, 1);
  const other = carried.find(({ name }) => name !== kem.name);
  if (!other) return kem as SizedKem;
  const message = `A key for ${other.name} cannot be used with ${kem.name}. A session's keys are all of one KEM.`;
  throw new AigisError('INVALID_ARGUMENT', message);
}

function copyKey(kem: SessionKem, type: TypedKey['type'], name: string, given: unknown): Bytes {
  const typed = Object(given) as Partial<TypedKey>;
  if (typed.kem && typed.type !== type) {
    throw new AigisError('INVALID_ARGUMENT', `${name} must be a ${type} key, and this is not one.`);
  }
  const [key, part] = [typed.kem ? typed.key : given, `${type}Key`] as const;
  if (!isBytes(key) || kem.lengths[part] === undefined) return copyBytes(key, name);
  try {
    return copyArgument(kem as unknown as KemInfo, part, key);
  } catch (error) {
    const { code, message } = error as AigisError;
    throw new AigisError(code, message.replace(part, name));
  }
}

function localKey(kem: SessionKem, key: unknown): Bytes | LocalKey {
  const holder = Object(key) as KeyHolder;
  if (typeof holder.decapsulate === 'function') {
    return {
      publicKey: copyKey(kem, 'public', 'secretKey.publicKey', holder.publicKey),
      // Node takes microseconds to make a signal, and a prepared key has no use for one.
      decapsulate: internalOf(holder)
        ? (holder as PreparedSecretKey).decapsulate
        : (cipherText, signal) => holder.decapsulate(cipherText, { signal: signal() }),
    };
  }
  if (isBytes(key) || typeof key === 'string' || 'kem' in holder) {
    return copyKey(kem, 'secret', 'secretKey', key);
  }
  throw wrongType('secretKey', 'a Uint8Array, or have publicKey and decapsulate', key);
}

function remoteKey(kem: SessionKem, key: unknown): RemoteKey {
  const { publicKey, encapsulate } = Object(key) as Partial<PreparedPublicKey>;
  return {
    publicKey: copyKey(kem, 'public', 'peerKey', encapsulate ? publicKey : key),
    encapsulate,
  };
}

export function readSettings(role: Role, options: InitiateOptions | RespondOptions): Settings {
  checkOptions(options ?? null, OPTIONS[role]);
  const { peerKey, secretKey, authorize } = options as InitiateOptions & RespondOptions;
  const { context = EMPTY, timeoutMs = 10_000, maxMessageBytes = 16 * 2 ** 20 } = options;
  const { idleTimeoutMs, signal } = options;
  if (authorize !== undefined && typeof authorize !== 'function') {
    throw wrongType('authorize', 'a function', authorize);
  }
  const initiates = role === 'initiator';
  let keys: unknown[] = initiates && secretKey === undefined ? [] : [secretKey];
  if (!initiates && Array.isArray(secretKey)) {
    checkInteger('The number of keys in secretKey', secretKey.length, 1, MAX_KEYS);
    keys = secretKey;
  }
  const kem = chooseKem(options.kem, [peerKey, ...keys]);
  const suite = suiteOf(kem);
  const pattern = (initiates ? keys.length > 0 : authorize) ? 'pqIK' : 'pqNK';
  const { first, second } = messageLengths(pattern, kem.lengths);
  if (Math.max(first, second) > MAX_FRAME_BYTES) {
    const message = `This KEM's keys and ciphertexts do not fit in a handshake message of ${MAX_FRAME_BYTES} bytes.`;
    throw new AigisError('INVALID_ARGUMENT', message);
  }
  const settings: Settings = {
    kem,
    suite,
    pattern,
    hello: helloFor(pattern, kem.name, suite.noiseName),
    context: copyBytes(context, 'context'),
    timeoutMs: checkInteger('timeoutMs', timeoutMs, 1),
    idleTimeoutMs:
      idleTimeoutMs === undefined ? undefined : checkInteger('idleTimeoutMs', idleTimeoutMs, 1),
    signal,
    maxMessageBytes: checkInteger('maxMessageBytes', maxMessageBytes, 1),
    authorize,
    peerKey: initiates ? remoteKey(kem, peerKey) : undefined,
    secretKeys: [],
  };
  try {
    for (const key of keys) settings.secretKeys.push(localKey(kem, key));
    return settings;
  } catch (error) {
    wipeKeys(settings.secretKeys);
    throw error;
  }
}
