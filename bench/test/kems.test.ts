import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { aigis768, backend } from 'aigis-kem';
import { expect, it } from 'vitest';
import { timed } from '../../cli/measure.ts';
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { seededExchange } from '../kems/cases.ts';
import { measureMemory } from '../kems/probes.ts';

const folder = buildFolder('bench-test');
const number = expect.any(Number);

function run(script: string, ...args: string[]) {
  const options = { cwd: ROOT, encoding: 'utf8', timeout: 100_000 } as const;
  return spawnSync(process.execPath, ['--import', 'tsx', script, ...args], options);
}

const bench = (...args: string[]) => run('bench/kems.ts', '--seconds', '0.1', ...args);

/** A peer that offers `ids`, and answers each turn with the value of `answer`. */
function fakePeer(name: string, ids: string, answer: string) {
  const path = join(folder, `${name} peer.cjs`);
  const source = `#!/usr/bin/env node
    console.log(${JSON.stringify(ids)});
    require('node:readline').createInterface(process.stdin).on('line', (line) => {
      const [index, calls] = line.split(' ').map(Number);
      console.log(${answer});
    });`;
  writeFileSync(path, source, { mode: 0o755 });
  return path;
}

describeWith(['time', 'linux'], 'npm run bench', () => {
  it('prints JSON of the documented shape', () => {
    const ids = [
      'wasm-simd/Aigis-enc-2/exchange',
      'wasm-simd/Aigis-enc-2/decapsulate-prepared',
      'wasm-simd/Aigis-enc-2/encapsulateMany:1000',
      'noble/ML-KEM-768/exchange',
      'liboqs-js/ML-KEM-768/exchange-drawn',
      'node/X25519/exchange-drawn',
      'wasm-simd/Aigis-enc-2/first-result',
      'wasm-simd/Aigis-enc-2/workers:2x2000',
    ];
    const { status, stdout } = bench('--json', '--slow', '--filter', `^(${ids.join('|')})$`);
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toEqual({
      machine: { cpu: expect.any(String), cores: number, node: process.versions.node },
      seconds: 0.1,
      results: ids.map((id) => {
        const [library, kem, operation] = id.split('/');
        return { id, library, kem, operation, micros: number, best: number };
      }),
      memory: [],
      ratios: ['noble', 'liboqs-js'].map((peer) => ({
        name: `WebAssembly in Node, speed over ${peer}`,
        value: number,
      })),
    });
  });

  it('takes a peer’s own times into the table and the chart', () => {
    const ids = 'A&B/ML-KEM-768/exchange A&B/ML-KEM-768/keygenMany:2x5';
    const peer = fakePeer('steady', ids, 'calls * [0.125, 0.5][index]');
    const chart = join(folder, 'chart.svg');
    const { stdout } = bench('--peer', peer, '--filter', 'a&b', '--chart', chart);
    expect(stdout).toMatch(/exchange +\| +125\.00 /);
    expect(stdout).toMatch(/keygenMany:2x5 +\| +50\.00 /);
    expect(readFileSync(chart, 'utf8')).toMatch(/A&#38;B.*125 µs.*estimate is lower/s);
  });

  it('charts the hybrid beside X25519 and X-Wing, and times a baseline', () => {
    const chart = join(folder, 'headline.svg');
    const { stdout } = bench('--headline', '--baseline', ROOT, '--chart', chart);
    expect(stdout).toMatch(/baseline +\| Aigis-enc-2 /);
    const svg = readFileSync(chart, 'utf8');
    for (const kem of ['Aigis768-X25519', 'X25519', 'X-Wing', 'Aigis-enc-768', 'ML-KEM-768']) {
      expect(svg).toContain(`>${kem}</text>`);
    }
  });

  it.each([
    [['--baseline', folder], '--baseline needs'],
    [['--seconds', 'soon'], '--seconds takes'],
    [['--filter', ':100000'], 'Add --slow'],
    [['--filter', 'kyber'], 'No case matches'],
    [['--peer', join(folder, 'absent')], 'did not start'],
    [['--peer', fakePeer('nameless', 'hello', '1')], 'offered "hello"'],
    [['--peer', fakePeer('wordy', 'a/b/c', '"soon"'), '--filter', 'a/b/c'], 'answered "soon"'],
    [['--peer', fakePeer('dying', 'a/b/c', 'process.exit(3)'), '--filter', 'a/b/c'], 'stopped'],
  ])('fails clearly on bad input %#', (args, message) => {
    expect(bench(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  });
});

describeWith(['time', 'linux'], 'a large batch', () => {
  it('has its memory measured in a fresh process', () => {
    const id = `${backend().name}/Aigis-enc-2/decapsulateMany:100000`;
    const ballast = Buffer.alloc(400e6, 1);
    const [memory, ...others] = measureMemory([id, id.replace('100000', '1000')]);
    expect(others).toEqual([]);
    expect(memory.peakBytes, 'the caller’s own size is not counted').toBeLessThan(
      ballast.length / 2,
    );
    expect(memory).toEqual({ id, peakBytes: number, heldBytes: number, payloadBytes: 3_200_000 });
    expect(Math.min(memory.peakBytes, memory.heldBytes)).toBeGreaterThan(memory.payloadBytes);
  });
});

it('cycles through many seeds, and stops if the two sides disagree', () => {
  const seeds = new Set();
  const keygen = (seed: Uint8Array) => seeds.add(seed.join()) && aigis768.keygen(seed);
  timed(seededExchange({ ...aigis768, keygen }))(1024);
  expect(seeds.size).toBe(512);
  const broken = seededExchange({ ...aigis768, decapsulate: () => new Uint8Array(32) });
  expect(() => timed(broken)(100)).toThrow('different secrets');
});

describeWith(['chromium'], 'npm run bench -- --chromium', () => {
  it('times all three libraries in pages', () => {
    const filter = 'chromium:(?!WebCrypto).*/(Aigis-enc-2|ML-KEM-768)/exchange-drawn';
    const { results } = JSON.parse(bench('--json', '--chromium', '--filter', filter).stdout);
    expect(results).toMatchObject(
      ['wasm-simd', 'noble', 'liboqs-js'].map((name) => ({
        library: `chromium:${name}`,
        micros: number,
      })),
    );
  });
});

it('npm start shows an exchange with its sizes, backend and time', () => {
  const { status, stdout } = run('examples/exchange.ts');
  expect(status).toBe(0);
  expect(stdout).toMatch(/X25519, .* backend.* 32 .*928.*1,024.*match.*\d µs.*alone.*\d µs/s);
  expect(stdout).toMatch(/32 bytes {2}(\w{24}).*32 bytes {2}\1/s);
});
