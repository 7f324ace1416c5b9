/** No memory error, undefined behaviour or lossy signed narrowing, for any input. */
import { describe, expect, it } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { eva } from './eva.ts';
import { NATIVE, planted } from './faults.ts';

/** Every loop is unrolled, so that each coefficient keeps a range of its own. */
const kernel = (main: string, fault: string[], ...more: string[]) => ({
  harness: 'kernels',
  main,
  options: ['-eva-slevel', '1000000', '-eva-subdivide-non-linear', '12', ...more],
  fault: [`portable/${fault[0]}`, ...fault.slice(1)],
});

const scheme = (main: string, fault: string[]) => ({
  harness: 'scheme',
  main,
  sources: ['common/declassify.c', 'kem/generated/kems.c', 'kem/kem.c', 'kem/noise.c', 'kem/pke.c'],
  options: [
    ...['-eva-slevel', '3000', '-eva-plevel', '2000', '-eva-slevel-function', 'bytes_differ:0'],
    ...['-eva-split-return-function', 'any_kem:full'],
  ],
  fault,
});

const frames = (main: string, fault: string[]) => ({
  harness: 'frames',
  main,
  options: ['-eva-slevel', '200', '-eva-split-return', 'full', '-eva-domains', 'octagon'],
  fault: ['m4/firmware/bridge/frame.c', ...fault],
});

const EACH_WAY_OUT = [
  ...['aigis_session_feed', 'aigis_session_feed_bytes', 'read_length_byte', 'take_body'],
  ...['read_frame', 'wiped', 'read_record', 'check_record_length'],
];

const PROOFS = [
  kernel('transforms', ['ntt.c', 'layer % 2 == 0', 'layer % 3 == 0']),
  kernel('products', ['ntt.c', 'j < k', 'j <= k']),
  kernel('sums', ['field.h', '(a - b)', '(a - 2 * b)']),
  kernel('packing', ['bits.h', 'reader->held < width', 'reader->held <= width']),
  kernel('representative', ['pack.c', '(Q & sign_mask(x))', '((Q + 1) & sign_mask(x))']),
  kernel('secret_keys', ['pack.c', '(value - Q)', '(value - Q - 1)'], '-eva-use-spec', 'canonical'),
  kernel('noise', ['sample.c', 'i < N', 'i <= N']),
  kernel('rejection', ['sample.c', 'kept = 0', 'kept = 1']),
  kernel('hashes', ['../hash/one_lane.h', 'w[68]', 'w[67]']),
  scheme('key_generation', ['kem/pke.c', 'rho, SEED_BYTES)', 'rho, SEED_BYTES - 1)']),
  scheme('encapsulation', ['kem/pke.c', 'kem->k + 1);', 'kem->k + 2);']),
  scheme('decapsulation', ['kem/pke.c', '[MAX_CIPHER_TEXT_BYTES]', '[MAX_CIPHER_TEXT_BYTES - 1]']),
  frames('receiving', ['== sizeof parser->message', '> sizeof parser->message']),
  frames('sending', ['i < length ? message', 'i <= length ? message']),
  {
    harness: 'records',
    main: 'feeding',
    options: [
      ...['-eva-slevel', '30', '-eva-slevel-function', 'feeding:100000'],
      ...['-eva-use-spec', 'drop_type'],
      ...['-eva-split-return-function', EACH_WAY_OUT.map((name) => `${name}:full`).join()],
    ],
    fault: ['m4/session/records.c', 'c->in.capacity - c->in.length ?', 'c->in.capacity ?'],
  },
  {
    harness: 'records',
    main: 'moving',
    options: ['-eva-slevel', '100000'],
    fault: ['m4/session/records.c', 'length >= 16', 'length >= 15'],
  },
];

describeWith(['frama-c'], 'Eva', () => {
  describe.each(PROOFS)('$harness: $main', { timeout: 400_000 }, (proof) => {
    it('is safe', () => expect(eva(NATIVE, proof)).toBe('proved'));
    it('is not with a fault', () => expect(eva(planted(proof.fault), proof)).toMatch(/^alarm/));
  });
});
