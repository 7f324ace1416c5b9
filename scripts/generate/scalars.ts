/** The constants of arithmetic modulo q, and the portable backend's twiddles. */
import { constants, table } from './c.ts';
import { inverse, montgomery, Q, Q_INVERSE, range, zeta } from './ring.ts';

export const constantsHeader: string = constants([
  ['Q_INVERSE', Q_INVERSE, '1 / q modulo 2^16'],
  ['Q_RECIPROCAL', Math.ceil(2 ** 40 / Q), '2^40 / q, rounded up'],
  ['COMPRESSION_RATIO', Math.round(2 ** 26 / Q), '2^15 * 2^11 / q, rounded'],
  ['MONTGOMERY_R', montgomery(2 ** 16), '2^16 * 2^16 modulo q'],
  ['MONTGOMERY_1_128TH', montgomery(inverse(128)), '2^16 / 128 modulo q'],
  ['MONTGOMERY_1_256TH', montgomery(inverse(256)), '2^16 / 256 modulo q'],
]);

export const zetasHeader: string = table(
  '62^brv8(i) * 2^16 modulo q. Seven layers use the first half only.',
  'int16_t ZETAS[256]',
  range(256).map((i) => montgomery(zeta(i))),
);
