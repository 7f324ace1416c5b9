import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { FASTEST, HAS_VECTOR, VECTOR } from '../../scripts/shared/cpu.ts';
import { ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { requireTool } from '../../scripts/shared/tools.ts';
import { KEM_VECTORS } from '../support/vectors.ts';
import { BACKENDS, inNode } from './support.ts';

const BUILT = 'build/Release/aigis.node';
const PREBUILT = `prebuilds/${process.platform}-${process.arch}/aigis.node`;
const ADDON = readFileSync(join(ROOT, BUILT));
const [vector] = KEM_VECTORS['Aigis-enc-2'].keys;

/** Runs a vector in a new process, and gives its backend or its error. */
function probe({ entry = 'aigis-kem', before = '', ...options } = {}) {
  const { secret, ...outcome } = inNode(
    `${before}
     const { aigis768, backend } = await import('${entry}');
     try {
       const { publicKey, secretKey } = aigis768.keygen(Buffer.from('${vector.seed}', 'hex'));
       const { cipherText } = aigis768.encapsulate(publicKey, Buffer.from('${vector.coins}', 'hex'));
       const secret = Buffer.from(aigis768.decapsulate(cipherText, secretKey)).toString('hex');
       console.log(JSON.stringify({ ...backend(), secret }));
     } catch ({ code, message }) {
       console.log(JSON.stringify({ code, message }));
     }`,
    options,
  );
  if (!outcome.code) expect(secret).toBe(vector.sharedSecret);
  return outcome;
}

const runsOn = (name, why = '') => ({ name, reason: expect.stringContaining(why) });
const unavailable = (why) => ({
  code: 'BACKEND_UNAVAILABLE',
  message: expect.stringContaining(why),
});

describe('the choice of backend', () => {
  it('is the fastest, or the one that AIGIS_KEM_BACKEND names', () => {
    expect(probe()).toEqual(runsOn(FASTEST));
    for (const backend of BACKENDS.slice(HAS_VECTOR ? 0 : 1)) {
      expect(probe({ backend })).toEqual(runsOn(backend, 'AIGIS_KEM_BACKEND'));
    }
    expect(probe({ backend: 'sse2' })).toEqual(unavailable(BACKENDS.join(', ')));
  });

  it('falls back under --no-addons, unless the addon is forced', () => {
    const flags = ['--no-addons'];
    expect(probe({ flags })).toEqual(runsOn('wasm-simd', '--no-addons'));
    expect(probe({ flags, backend: 'portable' })).toEqual(unavailable('--no-addons'));
  });

  it('gives every reason when nothing runs', () => {
    const outcome = probe({ flags: ['--no-addons'], before: 'delete globalThis.WebAssembly;' });
    expect(outcome.message).toMatch(
      new RegExp(`${VECTOR.name}.*--no-addons.*wasm-simd.*missing.*portable`),
    );
  });

  it('passes over a module that gets no memory', () => {
    const before = 'WebAssembly.Instance = function () { throw new RangeError("Out of memory"); };';
    expect(probe({ before, backend: 'wasm-simd' })).toEqual(unavailable('Out of memory'));
  });

  it('waits for the first use', () => {
    const source = `
      let loads = 0;
      const count = { apply: (...a) => (loads++, Reflect.apply(...a)),
                      construct: (...a) => (loads++, Reflect.construct(...a)) };
      process.dlopen = new Proxy(process.dlopen, count);
      WebAssembly.Module = new Proxy(WebAssembly.Module, count);
      const { getKem, kems } = await import('aigis-kem');
      getKem('aigis768').lengths;
      const before = loads;
      for (const kem of kems) kem.keygen();
      console.log(JSON.stringify([before, loads]));`;
    expect(inNode(source)).toEqual([0, HAS_VECTOR ? 1 : 2]);
  });
});

describeWith(['avx2'], 'on a CPU with AVX-512', () => {
  /** The addon's wide runners are stood in for by its narrow ones, which then count their calls. */
  const withAvx512 = (setting) =>
    inNode(`
      process.env.AIGIS_KEM_AVX512 = '${setting}';
      let wide = 0;
      const widen = (part) => {
        const counting = { value: (...args) => (wide++, part.runAvx2(...args)) };
        return Object.create(part, { runAvx512: counting, runAvx512wide: counting });
      };
      const { dlopen } = process;
      process.dlopen = (module, path) => {
        dlopen(module, path);
        const ciphers = { value: widen(module.exports.ciphers) };
        module.exports = Object.defineProperties(widen(module.exports), { ciphers });
      };
      const [kems, ciphers] = [await import('aigis-kem'), await import('aigis-kem/ciphers')];
      kems.aigis768.keygen();
      ciphers.gcm(new Uint8Array(16), new Uint8Array(12)).encrypt(new Uint8Array(1));
      console.log(JSON.stringify([wide, kems.backend(), ciphers.backend()]));`);

  it.each([
    ['', 2, 'AVX-512 is in use'],
    ['0', 0, 'turns AVX-512 off'],
  ])('the reason says whether it is used, with AIGIS_KEM_AVX512=%j', (setting, calls, why) => {
    expect(withAvx512(setting)).toEqual([calls, runsOn('avx2', why), runsOn('avx2', why)]);
  });
});

describe('aigis-kem/wasm', () => {
  const entry = 'aigis-kem/wasm';
  const refuse =
    'WebAssembly.Module = function () { throw new WebAssembly.CompileError("Refused by the Content Security Policy"); };';

  it('never touches the addon', () => {
    const before = 'process.dlopen = () => process.exit(1);';
    expect(probe({ entry, before, backend: 'avx2' })).toEqual(runsOn('wasm-simd'));
  });

  // V8's baseline compiler has miscompiled SIMD for exactly the CPUs that need the fallback.
  it('passes the vectors as unoptimised code without AVX', () => {
    const source = `
      import { kems } from '${entry}';
      import { checkVectors } from './test/support/vectors.ts';
      console.log(JSON.stringify(kems.flatMap((kem) => checkVectors(kem).failures)));`;
    const flags = ['--no-enable-avx', '--liftoff-only', '--import=tsx'];
    expect(inNode(source, { flags })).toEqual([]);
  });

  it("tells a page's policy from an engine without SIMD", () => {
    expect(probe({ entry, before: refuse })).toEqual(unavailable("'wasm-unsafe-eval'"));
    const before = `${refuse} WebAssembly.validate = () => false;`;
    expect(probe({ entry, before })).toEqual(unavailable('lacks WebAssembly SIMD'));
  });
});

describe('an installed copy', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'aigis kem #'));
  for (const part of ['package.json', 'dist']) {
    cpSync(join(ROOT, part), join(cwd, part), { recursive: true });
  }
  afterAll(() => rmSync(cwd, { recursive: true }));

  function withAddons(files, backend = '') {
    for (const path of [BUILT, PREBUILT]) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      if (files[path]) writeFileSync(join(cwd, path), files[path]);
      else rmSync(join(cwd, path), { force: true });
    }
    return probe({ cwd, backend });
  }

  it('loads a prebuilt addon, and prefers one built in place', () => {
    expect(withAddons({ [PREBUILT]: ADDON }, 'portable')).toEqual(runsOn('portable'));
    const both = { [BUILT]: ADDON, [PREBUILT]: 'junk' };
    expect(withAddons(both, 'portable')).toEqual(runsOn('portable'));
  });

  it('falls back from a missing addon, unless it is forced', () => {
    expect(withAddons({})).toEqual(runsOn('wasm-simd', 'the addon is missing'));
    expect(withAddons({}, VECTOR.name)).toEqual(unavailable('the addon is missing'));
  });

  it.each([
    ['junk', Buffer.from('not a library\n'.repeat(500))],
    ['empty', Buffer.alloc(0)],
    ['cut in its header', ADDON.subarray(0, 30)],
  ])('falls back from an addon that is %s', (_, contents) => {
    expect(withAddons({ [PREBUILT]: contents })).toEqual(runsOn('wasm-simd', 'did not load'));
  });
});

describeWith(['avx2', 'qemu-x86'], 'an older CPU', () => {
  const on = (cpu) => [requireTool('qemu-x86'), '-cpu', cpu];

  it('without AVX gets WebAssembly', () => {
    expect(probe({ emulator: on('Nehalem') })).toEqual(runsOn('wasm-simd', 'CPU lacks AVX2'));
  });

  it('with AVX2 that its system has not turned on, and no WebAssembly, gets portable C', () => {
    const outcome = probe({
      emulator: on('Haswell,-xsave'),
      before: 'delete globalThis.WebAssembly;',
    });
    expect(outcome).toEqual(runsOn('portable', 'CPU lacks AVX2. wasm-simd cannot run'));
  });
});
