import { beforeAll, expect, it } from 'vitest';
import { mod, Q, range } from '../../scripts/generate/ring.ts';
import { keep } from '../../scripts/m4/build.ts';
import { PLANTARD_FACTOR } from '../../scripts/m4/tables.ts';
import { buildFolder } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { sha256 } from '../support/bytes.ts';
import vectors from '../vectors/sampler.json' with { type: 'json' };
import { type Image, qemuImage } from './qemu.ts';
import { pack, random, unpack } from './support.ts';

const [SHAKE, SM3] = [0, 1];
const [PACKED, WORDS] = [0, 1];
const SIZES = [
  { suite: SHAKE, first: 504, block: 168 },
  { suite: SM3, first: 480, block: 32 },
];

const belowQ = (value: number) => value < Q;

/** The scheme's sampler, step by step, on a whole buffer at a time. */
function packedSample(stream: Buffer, first: number, block: number) {
  const kept: number[] = [];
  for (let buffer = stream.subarray(0, first), read = first; kept.length < 256; read += block) {
    let used = buffer.length - (buffer.length % 13);
    const candidates = unpack(Buffer.concat([buffer], used + 13), 13);
    kept.push(...candidates.splice(0, (8 * used) / 13).filter(belowQ));
    if (kept.length >= 249) {
      const count = Math.floor((8 * (buffer.length - used)) / 13);
      kept.push(...candidates.slice(0, count).filter(belowQ));
      used += Math.ceil((13 * count) / 8);
    }
    buffer = Buffer.concat([stream.subarray(read, read + block), buffer.subarray(used)]);
  }
  return kept.slice(0, 256);
}

/** Random bytes with a run of ones, which are all rejected, so that entries need many refills. */
const starved = range(400).map((n) =>
  random(`stream${n}`, 2048).fill(
    0xff,
    (37 * n) % 480,
    ((37 * n) % 480) + (n % 5 ? 30 + (n % 60) : 2 * n),
  ),
);

describeWith(['arm-gcc', 'qemu-arm'], "the Cortex-M4's matrix sampler", () => {
  let qemu: Image;
  beforeAll(() => {
    const sources = ['matrix.c', 'multiply.S', 'generated/tables.S'].map(
      (file) => `native/m4/${file}`,
    );
    const inputs = [
      '-DAIGIS_STREAMING',
      'test/m4/scripted_xof.c',
      ...sources,
      ...keep('sample_from'),
    ];
    qemu = qemuImage(buildFolder('test-m4', 'sampler'), ...inputs);
  });

  /** Multiplying by the reduction's own factor leaves the entry itself in the sum. */
  function sample(streams: Buffer[], suite: number, sampler: number) {
    const factor = new Int16Array(256).fill(PLANTARD_FACTOR);
    const sums = streams.map(() => new Int16Array(256));
    const read = qemu.run(
      streams.map((stream, n) => ['sample_from', sums[n], factor, stream, suite, sampler]),
    );
    return { read, entries: sums.map((sum) => Array.from(sum, (x) => mod(x))) };
  }

  it.each(SIZES)('gives the vectors that start with $first bytes', ({ suite, first, block }) => {
    const cases = vectors.filter((vector) => vector.first === first);
    const streams = cases.map(({ stream }) => Buffer.from(stream, 'hex'));
    const { read, entries } = sample(streams, suite, PACKED);
    expect(entries.map((entry) => sha256(pack(entry, 13)))).toEqual(
      cases.map((v) => v.packedSha256),
    );
    expect(streams.map((stream) => packedSample(stream, first, block))).toEqual(entries);
    // It reads in pieces, so it may stop within the stream's last block.
    for (const [n, { length }] of streams.entries()) {
      expect(read[n]).toBeLessThanOrEqual(length);
      expect(read[n]).toBeGreaterThan(length - block);
    }
  });

  it.each(SIZES)('refills $block bytes at a time on starved streams', ({ suite, first, block }) => {
    const expected = starved.map((stream) => packedSample(stream, first, block));
    expect(sample(starved, suite, PACKED).entries).toEqual(expected);
  });

  it('reads starved streams of words as one continuous stream', () => {
    const candidates = (stream: Buffer) =>
      range(1024).map((i) => stream.readUInt16LE(2 * i) & 0x1fff);
    const expected = starved.map((stream) => candidates(stream).filter(belowQ).slice(0, 256));
    expect(sample(starved, SHAKE, WORDS).entries).toEqual(expected);
  });
});
