/** The shipped modules divide nothing, and no branch or address in them depends on a secret. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  committedPath,
  HYBRID_MODULE,
  KEM_MODULE,
  SHA256_MODULE,
  SM2_MODULE,
} from '../../scripts/build/wasm-modules.ts';
import { HYBRID_TABLE } from '../../ts/hybrid/table.ts';
import { Operation, Region, Status } from '../../ts/kem/engine.ts';
import { KEM_TABLE, sizesOf } from '../../ts/kem/table.ts';
import { traced } from '../support/wasm-trace.ts';

function load(module) {
  const { exports, traceOf } = traced(readFileSync(committedPath(module)));
  const region = (name) =>
    new Uint8Array(
      exports.memory.buffer,
      exports.arena_base() + exports.arena_offset(Region[name]),
    );
  const traceRun = (operation, id, count, status = Status.ok) =>
    traceOf(() => expect(exports.run(Operation[operation], id, count)).toBe(status));
  return { region, traceRun };
}

const { region, traceRun } = load(KEM_MODULE);
const bytes = (label, outputLength) =>
  createHash('shake128', { outputLength }).update(`${label}`).digest();
const ROUNDS = [0, 1, 2, 3, 4, 5, 6, 7];

/** The functions whose traces are not all the same. */
const varying = (traces) =>
  traces[0].flatMap((hash, i) => (traces.some((trace) => trace[i] !== hash) ? [i] : []));

describe.each(KEM_TABLE)('$name', (kem) => {
  const sizes = sizesOf(kem);
  const trace = (operation, status?) => traceRun(operation, kem.id, 1, status);
  const withSeed = (label, operation) => {
    region('seeds').set(bytes(label, 64));
    return trace(operation);
  };

  it('keygen varies only where expanding a public key does', () => {
    const publicly = varying(
      ROUNDS.map((round) => {
        region('publicKeys').set(bytes(round, sizes.publicKey));
        return trace('preparePublicKey');
      }),
    );
    expect(publicly).toHaveLength(1); // the rejection sampler, which shows that tracing works
    expect(varying(ROUNDS.map((round) => withSeed(round, 'keygen')))).toEqual(publicly);
  });

  it.each(['encapsulate', 'encapsulatePrepared'])('%s is blind to the coins', (operation) => {
    withSeed('key', 'keygen');
    trace('preparePublicKey');
    expect(varying(ROUNDS.map((round) => withSeed(round, operation)))).toEqual([]);
  });

  it('decapsulation is blind to s, z and whether it rejects', () => {
    const keys = ROUNDS.map((round) => {
      withSeed(round, 'keygen');
      return region('secretKeys').slice(0, sizes.secretKey);
    });
    withSeed('coins', 'encapsulate');
    // Every key gets the last one's public part, so that only the last accepts the ciphertext.
    const publicPart = keys.at(-1).subarray(416 * kem.k, -32);
    const traces = keys.map((key) => {
      key.set(publicPart, 416 * kem.k);
      region('secretKeys').set(key);
      return ['decapsulate', 'prepareSecretKey', 'decapsulatePrepared'].flatMap((op) => trace(op));
    });
    expect(varying(traces)).toEqual([]);
  });

  it('the key check is blind to what is wrong', () => {
    withSeed('key', 'keygen');
    const key = region('secretKeys').slice(0, sizes.secretKey);
    const traces = [0, 1, 415, 416 * kem.k - 1, key.length - 64, key.length - 33].map((at) => {
      region('secretKeys').set(key.with(at, key[at] ^ 0xff));
      return trace('checkSecretKey', Status.invalidSecretKey);
    });
    expect(varying(traces)).toEqual([]);
  });
});

describe.each(HYBRID_TABLE)('$name', (row) => {
  const { region, traceRun } = load(row.curve === 'SM2' ? SM2_MODULE : HYBRID_MODULE);
  const trace = (operation, count = 1) => traceRun(operation, row.id, count);
  const over = (name, operation, count = 1) =>
    ROUNDS.map((round) => {
      region(name).set(bytes(`${name} ${round}`, 192));
      return trace(operation, count);
    });
  const exchange = () => {
    region('seeds').set(bytes('exchange', 192));
    for (const operation of ['keygen', 'encapsulate']) trace(operation, 3);
  };

  it.each([
    ['seeds', 'keygen', 3],
    ['secretKeys', 'checkSecretKey', 1],
    ['secretKeys', 'prepareSecretKey', 1],
    ['secretKeys', 'decapsulate', 1],
  ])('over %s, %s varies only where expanding a public key does', (name, operation, count) => {
    const publicly = varying(
      ROUNDS.map((round) => {
        region('seeds').set(bytes(round, 32));
        trace('keygen');
        return trace('preparePublicKey');
      }),
    );
    exchange();
    const secretly = varying(over(name, operation, count));
    expect(secretly).toHaveLength(1); // the rejection sampler
    expect(publicly).toEqual(expect.arrayContaining(secretly));
  });

  it.each([
    ['encapsulate', 1],
    ['encapsulate', 3],
    ['encapsulatePrepared', 1],
  ])('%s of %i is blind to the coins', (operation, count) => {
    exchange();
    trace('preparePublicKey');
    expect(varying(over('seeds', operation, count))).toEqual([]);
  });

  it('prepared decapsulation is blind to the key, and to whether it rejects', () => {
    exchange();
    const rightKey = region('secretKeys').slice(0, 32);
    const traces = [rightKey, ...ROUNDS.map((round) => bytes(round, 32))].map((key) => {
      region('secretKeys').set(key);
      trace('prepareSecretKey');
      return trace('decapsulatePrepared', 3);
    });
    expect(varying(traces)).toEqual([]);
  });
});

it.each([
  ['SHA-256', SHA256_MODULE, 0],
  ['SM3', SM2_MODULE, 1],
])('%s and its HKDF are blind to their input', (_, module, id) => {
  const { region, traceRun } = load(module);
  const traces = ROUNDS.map((round) => {
    region('secretKeys').set(bytes(round, 100));
    return ['digestPart', 'digest', 'hkdf3'].flatMap((operation) => traceRun(operation, id, 100));
  });
  expect(varying(traces)).toEqual([]);
});
