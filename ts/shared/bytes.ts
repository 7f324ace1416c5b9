/** Checks on byte arguments. They read lengths intrinsically, so a subclass cannot lie to them. */
import { AigisError } from './errors.ts';
import type { Bytes } from './types.ts';

const typedArray: Uint8Array = Object.getPrototypeOf(Uint8Array.prototype);

function intrinsic<T>(property: PropertyKey): (this: unknown) => T {
  return Object.getOwnPropertyDescriptor(typedArray, property)?.get as () => T;
}

const kindOf = intrinsic<string | undefined>(Symbol.toStringTag);
const lengthOf = intrinsic<number>('length');
const bufferOf = intrinsic<ArrayBufferLike>('buffer');
const offsetOf = intrinsic<number>('byteOffset');

/** True for any Uint8Array: a Buffer, a view, or one from another realm. */
export function isBytes(value: unknown): value is Uint8Array {
  return kindOf.call(value) === 'Uint8Array';
}

export function hasLength(value: unknown, length: number): value is Uint8Array {
  return isBytes(value) && lengthOf.call(value) === length;
}

/** Names a value's type for a message, and never shows the value. */
export function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  const tag =
    typeof value === 'object' && Object.prototype.toString.call(value).slice(8, -1).slice(0, 31);
  const type = tag && tag !== 'Object' ? tag : typeof value;
  return `${/^[aeio]/i.test(type) ? 'an' : 'a'} ${type}`;
}

function conversion(value: unknown): string {
  if (typeof value === 'string') {
    return " Decode it first, with Buffer.from(text, 'hex') or Buffer.from(text, 'base64'); for plain text, use new TextEncoder().encode(text).";
  }
  if (ArrayBuffer.isView(value)) {
    return ' View its bytes with new Uint8Array(view.buffer, view.byteOffset, view.byteLength).';
  }
  if (describe(value) === 'an Array')
    return ' Convert an array of numbers with Uint8Array.from(array).';
  return describe(value).endsWith('ArrayBuffer') ? ' Wrap it with new Uint8Array(buffer).' : '';
}

/** A view whose buffer was transferred reads as empty, and must not pass for an empty message. */
function checkAttached(bytes: Uint8Array, argument: string): void {
  try {
    typedArray.at.call(bytes, 0);
  } catch {
    const message = `${argument} has 0 bytes, because its buffer was transferred or shrunk.`;
    throw new AigisError('INVALID_LENGTH', message);
  }
}

/** The length of a Uint8Array. Anything else throws `INVALID_TYPE`. */
export function byteLength(value: unknown, argument: string): number {
  if (!isBytes(value)) {
    const message = `${argument} must be a Uint8Array, not ${describe(value)}.${conversion(value)}`;
    throw new AigisError('INVALID_TYPE', message);
  }
  const length = lengthOf.call(value);
  if (length === 0) checkAttached(value, argument);
  return length;
}

/** Throws unless `value` is a Uint8Array of `expected` bytes. */
export function checkLength(value: unknown, argument: string, expected: number): void {
  const length = byteLength(value, argument);
  if (length === expected) return;
  throw new AigisError('INVALID_LENGTH', `${argument} must be ${expected} bytes, not ${length}.`);
}

/** A private copy of a Uint8Array, which no other thread can change or grow. */
export function copyBytes(value: unknown, argument: string): Bytes {
  byteLength(value, argument);
  return allocate(value as Uint8Array);
}

/** A new array of this length, or with these contents. Throws `OUT_OF_MEMORY` if there is no room. */
export function allocate(source: number | Uint8Array): Bytes {
  try {
    return new Uint8Array(source as Uint8Array);
  } catch (cause) {
    const message =
      'There is not enough memory for the result. Free some, or work in smaller parts.';
    throw new AigisError('OUT_OF_MEMORY', message, { cause });
  }
}

/** Part of a checked array, without calling on a subclass's own methods. */
export function view(bytes: Uint8Array, start: number, length: number): Uint8Array {
  return new Uint8Array(bufferOf.call(bytes), offsetOf.call(bytes) + start, length);
}

/** Whether two checked arrays have a byte in common. */
export function overlap(a: Uint8Array, b: Uint8Array): boolean {
  if (bufferOf.call(a) !== bufferOf.call(b)) return false;
  const gap = offsetOf.call(b) - offsetOf.call(a);
  return gap < lengthOf.call(a) && -gap < lengthOf.call(b);
}

/** Copies an array that had `length` bytes when it was checked. Another thread may since grow it. */
export function copyInto(target: Bytes, source: Uint8Array, start: number, length: number): void {
  try {
    target.set(source, start);
    if (lengthOf.call(source) === length) return;
  } catch (error) {
    if (lengthOf.call(source) === length) throw error;
  }
  throw new AigisError('INVALID_LENGTH', "An argument's shared buffer grew during the call.");
}

/** Some hosts, such as jsdom, have no TextEncoder. */
export function ascii(text: string): Bytes {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
