/** Checks on a KEM's arguments. A wrong size is explained by what does have that size. */
import { HYBRID_TABLE, hybridInfo } from '../hybrid/table.ts';
import { byteLength, copyBytes, describe, hasLength } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import { OTHER_KEMS } from '../shared/other-kems.ts';
import type { Bytes, KemInfo, KemLengths } from '../shared/types.ts';
import { KEM_TABLE, type KemParameters, sizesOf } from './table.ts';

const MAX_BATCH = 100_000;

export type Argument = 'publicKey' | 'secretKey' | 'cipherText' | 'seed' | 'coins';

const NOUNS = { publicKey: 'public key', secretKey: 'secret key', cipherText: 'ciphertext' };
const PARTS = ['publicKey', 'secretKey', 'cipherText'] as const;

export function lengthsOf(row: KemParameters): KemLengths {
  return Object.freeze({ ...sizesOf(row), sharedSecret: 32, seed: 64, msg: 32, msgRand: 32 });
}

export function lengthFor({ lengths }: KemInfo, argument: Argument): number {
  return lengths[argument === 'coins' ? 'msg' : argument];
}

function whatHasLength(kem: KemInfo, argument: Argument, length: number): string {
  const others = [
    ...KEM_TABLE.map((row) => ({ name: row.name, ...sizesOf(row) })),
    ...HYBRID_TABLE.map((row) => ({ name: row.name, ...hybridInfo(row).lengths })),
    ...OTHER_KEMS,
  ];
  const guesses = PARTS.flatMap((part) => {
    if (kem.lengths[part] === length) return `this KEM's ${NOUNS[part]} (swapped arguments?)`;
    const names = others.filter((other) => other[part] === length).map(({ name }) => name);
    return names.length > 0 ? `a ${NOUNS[part]} of ${names.join(' or ')}` : [];
  });
  if (argument === 'secretKey' && length === kem.lengths.seed) {
    return ' That is the size of a seed, which keygen(seed) turns into a secret key.';
  }
  // A short seed or short coins are not likely to be some other KEM's key.
  if (guesses.length === 0 || (!(argument in NOUNS) && length <= 64)) return '';
  return ` That is the size of ${guesses.join(', and of ')}.`;
}

export function notAKem(value: unknown): AigisError {
  const hint = typeof value === 'string' ? ' Look a name up with getKem(name).' : '';
  const message = `kem must be a KEM such as aigis768, not ${describe(value)}.${hint}`;
  return new AigisError('INVALID_TYPE', message);
}

/** Throws unless `kem` is a KEM, for the functions that take one as their first argument. */
export function checkKem(kem: KemInfo): void {
  if (typeof kem?.name !== 'string' || !kem.lengths) throw notAKem(kem);
}

/** Throws unless `value` is a Uint8Array of the right size. `index` is its place in a batch. */
export function checkArgument(
  kem: KemInfo,
  argument: Argument,
  value: unknown,
  index?: number,
): void {
  const expected = lengthFor(kem, argument);
  if (hasLength(value, expected)) return;
  const label = index === undefined ? argument : `${plural(argument)}[${index}]`;
  const length = byteLength(value, label);
  const message = `${label} must be ${expected} bytes for ${kem.name}, not ${length}.`;
  throw new AigisError('INVALID_LENGTH', message + whatHasLength(kem, argument, length));
}

/** A checked, private copy of an argument. The caller wipes it, if it is a secret. */
export function copyArgument(kem: KemInfo, argument: Argument, value: unknown): Bytes {
  checkArgument(kem, argument, value);
  const copy = copyBytes(value, argument);
  checkArgument(kem, argument, copy);
  return copy;
}

function plural(argument: Argument): string {
  return argument === 'coins' ? argument : `${argument}s`;
}

export function checkCount(count: number, argument: string): void {
  if (Number.isInteger(count) && count >= 0 && count <= MAX_BATCH) return;
  const message = `${argument}: a batch holds 0 to ${MAX_BATCH} items, not ${count}.`;
  throw new AigisError('INVALID_LENGTH', message);
}

/**
 * Checks a whole batch, of `count` items if that is given, and returns its items in a new array.
 * A getter in the caller's array may change an earlier item, so all are read before any is checked.
 */
export function checkBatch(
  kem: KemInfo,
  argument: Argument,
  batch: unknown,
  count?: number,
): Uint8Array[] {
  const name = plural(argument);
  if (!Array.isArray(batch)) {
    const orCount = argument === 'seed' ? ' or a count' : '';
    const message = `${name} must be an array of Uint8Arrays${orCount}, not ${describe(batch)}.`;
    throw new AigisError('INVALID_TYPE', message);
  }
  const { length } = batch;
  checkCount(length, name);
  if (count !== undefined && length !== count) {
    const message = `${name} must have ${count} items, one for each public key, not ${length}.`;
    throw new AigisError('INVALID_LENGTH', message);
  }
  const items: Uint8Array[] = [];
  for (let i = 0; i < length; i++) items.push(batch[i]);
  for (let i = 0; i < length; i++) checkArgument(kem, argument, items[i], i);
  return items;
}
