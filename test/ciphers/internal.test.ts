/** The part of a cipher that files, sessions and `seal` use, which makes no copies. */
import { describe, expect, it } from 'vitest';
import { internalOf } from '../../ts/shared/internal.ts';
import { BACKENDS, bytesOf, same, sample, VARIANTS } from './support.ts';

const LENGTHS = [0, 64, 65, 511, 512, 1500, 33_000];
const isZero = (bytes) => !bytes.some(Boolean);

describe.each(BACKENDS)('on $name', ({ api }) => {
  describe.each(VARIANTS.filter(({ family }) => ['chacha', 'aes', 'sm4'].includes(family)))(
    '$cipher with a key of $keyLength',
    (variant) => {
      const crypt = internalOf(api[variant.cipher]);
      const cases = LENGTHS.map((length) => {
        const { key, nonce, aad, plaintext } = sample(variant, length);
        const sealed = api[variant.cipher](key, nonce, aad).encrypt(plaintext);
        const run = (decrypting, ...arrays) => crypt(decrypting, key, nonce, aad, ...arrays);
        return { length, plaintext, sealed, run };
      });

      it('works in place, and zeroes the text of a forgery', () => {
        for (const { length, plaintext, sealed, run } of cases) {
          const data = bytesOf('stale', length + 16);
          data.set(plaintext);
          expect(run(false, data) && same(data, sealed)).toBe(true);
          expect(run(true, data) && same(data.subarray(0, length), plaintext)).toBe(true);
          data.set(sealed.with(-1, sealed.at(-1) ^ 1));
          expect(run(true, data)).toBe(false);
          expect(isZero(data.subarray(0, length))).toBe(true);
        }
      });

      it('writes to an output, zeroes it for a forgery, and leaves its input alone', () => {
        for (const { length, plaintext, sealed, run } of cases) {
          const [input, output] = [plaintext.slice(), bytesOf('stale', length + 16)];
          expect(run(false, input, output) && same(input, plaintext)).toBe(true);
          const opened = bytesOf('stale', length);
          expect(run(true, output, opened) && same(opened, plaintext)).toBe(true);
          expect(same(output, sealed)).toBe(true);
          output[0] ^= 1;
          expect(run(true, output, opened)).toBe(false);
          expect(isZero(opened) && same(output.subarray(1), sealed.subarray(1))).toBe(true);
        }
      });
    },
  );
});
