/** The generator from a stored seed, on boots.c's flash. */
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { range } from '../../scripts/generate/ring.ts';
import { keep, linkAlone } from '../../scripts/m4/build.ts';
import { type Estimate, estimate } from '../../scripts/m4/estimate.ts';
import { buildFolder } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { hex } from '../support/bytes.ts';
import { flipped } from '../support/vectors.ts';
import { builtLibrary } from './built.ts';
import { type Image, qemuImage } from './qemu.ts';
import { CODES, fromHex, random } from './support.ts';
import { buildTracer, itKeepsSecrets } from './trace.ts';

const { OK, NO_SEED, SEED_NOT_STORED, NO_RANDOMNESS } = CODES;
const SLOT = 48;
/** Each of two writes erases a slot, and programs it. */
const STEPS = 4 * SLOT;
const ZEROS = Buffer.alloc(32);
const ERASED = Buffer.alloc(2 * SLOT, 0xff);

/** Slots as boards in the field hold them. They must start the generator in every release. */
const STORED = fromHex(
  '111550d6eb03538638b5a52c3241831b81bd1d95d694455479a4df2709c8c58a01000000f5a9699b908b6e2ce7e00640' +
    '111550d6eb03538638b5a52c3241831b81bd1d95d694455479a4df2709c8c58a02000000e30ace5a39e4d70ce310d23e',
);

function board(slots: Uint8Array, { steps = 255, lies = 0, unreadable = 0, hardware = [] } = {}) {
  const settings = Buffer.of(steps, lies, unreadable, hardware.length);
  return Buffer.concat([slots, settings, ...hardware], 2 * SLOT + 4 + 4 * 32);
}

function shake(purpose: number, outputLength: number, ...parts: Uint8Array[]) {
  const input = Buffer.concat([Buffer.from('aigis-kem random'), Buffer.of(purpose), ...parts]);
  return createHash('shake256', { outputLength }).update(input).digest();
}

function slotOf(seed: Uint8Array, count: number) {
  const body = Buffer.concat([seed, Buffer.of(count, 0, 0, 0)]);
  return Buffer.concat([body, shake(0, 12, body)]);
}

describeWith(['arm-gcc', 'qemu-arm'], "the Cortex-M4's generator", () => {
  let qemu: Image;
  beforeAll(() => {
    const inputs = [
      'test/m4/boots.c',
      builtLibrary(),
      ...keep('provision', 'boot', 'lack_callback'),
    ];
    qemu = qemuImage(buildFolder('test-m4', 'random'), ...inputs);
  });

  function boot(boards: Buffer[], length = 32, draws = 1) {
    const outs = boards.map(() => Buffer.alloc(length * draws, 0xaa));
    const codes = boards.map(() => Buffer.alloc(draws));
    const started = qemu.run(boards.map((b, i) => ['boot', b, outs[i], length, draws, codes[i]]));
    return boards.map((b, i) => ({
      started: started[i],
      results: [...new Int8Array(codes[i])],
      out: hex(outs[i]),
      slots: b.subarray(0, 2 * SLOT),
    }));
  }

  function install(boards: Buffer[], seed: Uint8Array) {
    const results = qemu.run(boards.map((b) => ['provision', b, seed]));
    return boards.map((b, i) => ({ result: results[i], slots: b.subarray(0, 2 * SLOT) }));
  }

  const refusal = (started: number) => ({ started, results: [NO_SEED], out: hex(ZEROS) });

  it.each([0, 1, 7, 8, 103, 104, 105, 500])('gives SHAKE256 of a stored seed, %i bytes', (n) => {
    const hardware = range(3).map((i) => random(`hardware${i}`, 32));
    const runs = boot([board(STORED), board(STORED, { hardware })], n, 2);
    for (const [i, fresh] of [[ZEROS, ZEROS, ZEROS], hardware].entries()) {
      const next = shake(1, 64, STORED.subarray(0, 32), fresh[0]);
      const first = shake(2, 32 + n, next.subarray(32), fresh[1]);
      const second = shake(2, 32 + n, first.subarray(0, 32), fresh[2]);
      expect(runs[i]).toEqual({
        started: OK,
        results: [OK, OK],
        out: hex(first.subarray(32)) + hex(second.subarray(32)),
        slots: Buffer.concat([3, 2].map((count) => slotOf(next.subarray(0, 32), count))),
      });
    }
  });

  it('repeats no output and keeps its seed, wherever the power fails in three boots in a row', () => {
    const coarse = [0, 20, SLOT, 80, 2 * SLOT, 116, 3 * SLOT, STEPS - 1, STEPS];
    let histories = [{ slots: STORED, outputs: [] }];
    for (const cuts of [range(STEPS + 1), coarse, [70, STEPS], [STEPS], [STEPS]]) {
      const cases = histories.flatMap((history) => cuts.map((steps) => ({ ...history, steps })));
      const runs = boot(cases.map(({ slots, steps }) => board(slots, { steps })));
      const distinct = new Map();
      for (const [i, { started, out, slots }] of runs.entries()) {
        const { steps, outputs } = cases[i];
        expect(started).toBe(steps < STEPS ? SEED_NOT_STORED : OK);
        if (started === OK) expect([hex(ZEROS), ...outputs]).not.toContain(out);
        else expect(out).toBe(hex(ZEROS));
        const seen = started === OK ? [...outputs, out] : outputs;
        distinct.set(hex(slots) + seen, { slots, outputs: seen });
      }
      histories = [...distinct.values()];
    }
    expect(histories.length).toBeGreaterThan(2);
  });

  it('gives nothing after a write that fails, though it says that it worked', () => {
    // A cut in the last byte may leave it right by chance.
    const runs = boot(range(STEPS - 1).map((steps) => board(STORED, { steps, lies: 1 })));
    for (const run of runs) expect(run).toMatchObject(refusal(SEED_NOT_STORED));
    for (const next of boot(runs.map(({ slots }) => board(slots)))) expect(next.started).toBe(OK);
  });

  it('stops a running generator when it is started again and finds no seed', () => {
    const [running, again] = boot([board(STORED), board(ERASED)]);
    expect(running.results).toEqual([OK]);
    expect(again).toMatchObject(refusal(NO_SEED));
  });

  it.each([0, 1])('needs both callbacks: %i', (reading) => {
    const results = Buffer.alloc(2);
    qemu.run([['lack_callback', board(STORED), reading, results]]);
    expect([...new Int8Array(results)]).toEqual([CODES.INVALID_OPTIONS, CODES.INVALID_OPTIONS]);
  });

  it('does not go back when either slot later decays, or cannot be read', () => {
    const [first] = boot([board(STORED)]);
    const [expected, ...others] = boot([
      board(first.slots),
      ...range(2 * SLOT).map((i) => board(flipped(first.slots, i))),
      ...[1, 2].map((unreadable) => board(first.slots, { unreadable })),
    ]);
    expect(expected.out).not.toBe(first.out);
    for (const run of others.slice(0, -2)) expect(run.out).toBe(expected.out);
    for (const run of others.slice(-2)) expect(run).toMatchObject(refusal(SEED_NOT_STORED));
  });

  it.each([
    ['first', 2 * SLOT, 1],
    ['second', STEPS, 0],
  ])(
    'never relies on its %s write alone, which may have been cut as it ended',
    (_, steps, slot) => {
      const [{ slots }] = boot([board(STORED)]);
      const weak = Buffer.from(steps === STEPS ? slots : STORED);
      slots.copy(weak, SLOT, SLOT);
      const [cut] = boot([board(weak, { steps: 10 })]);
      expect(boot([board(flipped(cut.slots, slot * SLOT + 20))])[0].started).toBe(OK);
    },
  );

  it('refuses a seed that is missing, erased, zero or damaged, and writes nothing', () => {
    const blank = [0, 0xff].map((byte) => slotOf(Buffer.alloc(32, byte), 1));
    const boards = [
      board(STORED, { unreadable: 3 }),
      board(ERASED),
      board(Buffer.alloc(2 * SLOT)),
      board(Buffer.concat(blank)),
      board(flipped(flipped(STORED, 0), SLOT)),
    ];
    const before = boards.map((b) => Buffer.from(b.subarray(0, 2 * SLOT)));
    expect(boot(boards)).toEqual(before.map((slots) => ({ ...refusal(NO_SEED), slots })));
  });

  it('refuses hardware that fails, is blank or repeats itself, and then goes on', () => {
    const [a, b] = [random('a', 32), random('b', 32)];
    const lists = [
      [ZEROS],
      [a],
      [a, a, b],
      [a, ZEROS, b],
      [a, ERASED.subarray(0, 32), b],
      [a, b, b],
    ];
    const runs = boot(
      lists.map((hardware) => board(STORED, { hardware })),
      32,
      2,
    );
    expect(runs.map(({ started, results }) => [started, ...results])).toEqual([
      [NO_RANDOMNESS, NO_SEED, NO_SEED],
      [OK, NO_RANDOMNESS, NO_RANDOMNESS],
      ...range(3).map(() => [OK, NO_RANDOMNESS, OK]),
      [OK, OK, NO_RANDOMNESS],
    ]);
    expect(runs[1].out).toMatch(/^0+$/);
  });

  it('installs a first seed, wherever the power fails, but no blank one', () => {
    const seed = random('first seed', 32);
    const tries = install(
      range(STEPS + 1).map((steps) => board(ERASED, { steps })),
      seed,
    );
    expect(tries.at(-1)).toEqual({ result: OK, slots: expect.anything() });
    const [whole] = boot([board(tries.at(-1).slots)]);
    expect(whole.started).toBe(OK);
    for (const [steps, run] of boot(tries.map(({ slots }) => board(slots))).entries()) {
      if (steps < 2 * SLOT - 1) expect(run).toMatchObject(refusal(NO_SEED));
      if (steps >= 2 * SLOT) expect(run.out).toBe(whole.out);
    }
    for (const blank of [ZEROS, ERASED.subarray(0, 32)]) {
      expect(install([board(ERASED)], blank)).toEqual([{ result: NO_SEED, slots: ERASED }]);
    }
  });

  it('does not go back if firmware installs the same seed at every boot', () => {
    const outputs = new Set();
    let slots = ERASED;
    for (const _ of range(3)) {
      const [installed] = install([board(slots)], random('first seed', 32));
      const [run] = boot([board(installed.slots)]);
      slots = run.slots;
      outputs.add(run.out);
    }
    expect(outputs.size).toBe(3);
  });
});

describeWith(['arm-gcc', 'gcc', 'unicorn'], "the secrets of the Cortex-M4's generator", () => {
  const runs: Record<string, Estimate[]> = { install: [], start: [], fill: [] };
  const secrets: Uint8Array[] = [];

  beforeAll(() => {
    const folder = buildFolder('test-m4', 'random-secrets');
    const names = ['provision', 'start_only', 'fill_only'];
    const elf = linkAlone(join(folder, 'boots.elf'), names, 'test/m4/boots.c', builtLibrary());
    const tracer = buildTracer(folder);
    for (const n of [1, 0]) {
      const [seed, out] = [random(`seed${n}`, 32), Buffer.alloc(100)];
      const slots = Buffer.concat([slotOf(seed, 1), slotOf(seed, 2)]);
      const hardware = range(2).map((i) => random(`hardware${n}${i}`, 32));
      const b = board(slots, { hardware });
      const calls = [
        ['provision', board(ERASED), seed],
        ['start_only', b],
        ['fill_only', b, out, out.length],
      ];
      const results = estimate(elf, calls, tracer);
      expect(results.map(({ registers }) => registers[0])).toEqual([OK, OK, OK]);
      for (const [i, list] of Object.values(runs).entries()) list.unshift(results[i]);
      secrets.push(seed, out, b.subarray(0, 32), ...hardware);
    }
  });

  itKeepsSecrets(runs, () => secrets, 48);
});
