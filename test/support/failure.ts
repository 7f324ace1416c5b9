import { AigisError } from 'aigis-kem';
import { expect } from 'vitest';

function thrownBy(code: string, call: () => unknown): Error {
  try {
    call();
  } catch (error) {
    expect(error).toMatchObject({ name: 'AigisError', code });
    return error;
  }
  expect.fail(`Expected ${code}, but nothing was thrown.`);
}

/** The message of the error that `call` must throw, from any copy of the package. */
export function messageOf(code: string, call: () => unknown): string {
  return thrownBy(code, call).message;
}

/** Expects an AigisError with this code, and a message that holds or matches `message`. */
export function expectFailure(call: () => unknown, code: string, message: string | RegExp = '') {
  const error = thrownBy(code, call);
  expect(error).toBeInstanceOf(AigisError);
  expect(error.message).toMatch(message);
}
