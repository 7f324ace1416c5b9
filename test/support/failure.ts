import { AigisError } from 'aigis-kem';
import { expect } from 'vitest';

/** Expects an AigisError with this code, and a message that holds or matches `message`. */
export function expectFailure(call: () => unknown, code: string, message: string | RegExp = '') {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(AigisError);
    expect(error.message).toMatch(message);
    expect(error.code).toBe(code);
    return;
  }
  expect.fail(`Expected ${code}, but nothing was thrown.`);
}
