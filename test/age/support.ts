import { buffer } from 'node:stream/consumers';
import { decrypt, encrypt } from 'aigis-kem/age';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { expect } from 'vitest';
import { bytesOf } from '../support/bytes.ts';

export const CHUNK = 65536;
export const SEALED = CHUNK + 16;
export const { publicKey, secretKey } = aigis768X25519.keygen();

export const dataOf = (length: number) => Buffer.from(bytesOf(length, length));
export const seal = (source, options?) => buffer(encrypt(source, [publicKey], options));
export const open = (source, options?) => buffer(decrypt(source, [secretKey], options));

/** Where a binary file's first chunk starts. */
export const chunksAt = (file: Buffer) => file.indexOf('\n--- ') + 49 + 16;

/** Gives every piece in one buffer, which it spoils at the end. */
export async function* pieces(data, size = CHUNK) {
  const [bytes, reused] = [Buffer.from(data), Buffer.alloc(size)];
  for (let at = 0; at < bytes.length; at += size) {
    yield reused.subarray(0, bytes.copy(reused, 0, at, at + size));
  }
  reused.fill(0xee);
}

/** All that a stream gives, and then its error, if any. */
export async function drain(stream: ReadableStream) {
  const given = [];
  let error: Error & { code?: string };
  try {
    for await (const piece of stream) given.push(piece);
  } catch (thrown) {
    error = thrown;
  }
  return { bytes: Buffer.concat(given), error };
}

export const refusal = (code: string, message: string | RegExp = '') => ({
  name: 'AigisError',
  code,
  message: expect.stringMatching(message),
});

export function expectSame(actual: Buffer, expected: Buffer) {
  expect([actual.length, actual.equals(expected)]).toEqual([expected.length, true]);
}

/** A script's success. age says that it waits for a plugin when the machine is busy. */
export const DONE = { status: 0, stderr: expect.stringMatching(/^(age: waiting on .*\n)*$/) };
