/** The shipped modules divide nothing, and no branch or address in them depends on a secret. */
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Parameter } from '../../ts/ciphers/engine.ts';
import { traced } from '../support/wasm-trace.ts';
import { bytesOf, VARIANTS } from './support.ts';

const SECRETS = [
  ...[0, 0xff].map((byte) => (length) => new Uint8Array(length).fill(byte)),
  ...['a', 'b', 'c', 'd'].map((label) => (length) => bytesOf(label + length, length)),
];

describe.each(VARIANTS)(
  '$cipher with a key of $keyLength, in $family',
  ({ id, keyLength, family }) => {
    const { exports, traceOf } = traced(readFileSync(`wasm/generated/${family}.wasm`));
    const parameters = new Uint8Array(exports.memory.buffer, exports.parameters(), Parameter.end);
    const window = new Uint8Array(exports.memory.buffer, exports.window(), 2000);

    /** Associated data would run no other code. */
    function trace(decrypting, length, authentic = true) {
      return traceOf(() => {
        const twice = exports.start(id, decrypting, keyLength, 0, length);
        exports.firstPass(length);
        expect(exports.tag()).toBe(Number(authentic));
        if (twice) exports.secondPass(length);
        exports.end(0);
      });
    }

    it.each([1, 150, 1300])(
      'takes one path for all secrets, and for all tags, at %i bytes',
      (length) => {
        const traces = SECRETS.map((secret, i) => {
          parameters.set(secret(parameters.length));
          window.set(secret(length));
          const encrypting = trace(false, length);
          // The first tag is right, and each other is wrong in a different place.
          if (i > 0) parameters[Parameter.tag + 3 * i] ^= 1;
          return [...encrypting, ...trace(true, length, i === 0)];
        });
        for (const other of traces) expect(other).toEqual(traces[0]);
        expect(trace(false, length + 1)).not.toEqual(trace(false, length));
      },
    );
  },
);
