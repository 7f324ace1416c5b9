import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { WARNINGS } from '../../scripts/build/native.ts';
import { armTool, codeBytes, linkAlone, linkingOnly } from '../../scripts/m4/build.ts';
import { HybridExchange } from '../../scripts/m4/calls.ts';
import { MAX_HANDSHAKE_BYTES } from '../../scripts/m4/peer.ts';
import { BOARD_HYBRIDS } from '../../scripts/m4/rows.ts';
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';
import { nodeProgram } from '../../scripts/shared/run.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { hybridInfo } from '../../ts/hybrid/table.ts';
import { KEM_TABLE, sizesOf } from '../../ts/kem/table.ts';
import { builtLibrary } from './built.ts';
import { CODES } from './support.ts';

describeWith(['arm-gcc', 'unicorn'], 'the Cortex-M4 library as it is built', () => {
  const folder = buildFolder('test-m4', 'library');
  let library: string;
  beforeAll(() => {
    library = builtLibrary();
    cpSync(dirname(library), folder, { recursive: true });
  });

  it("exports the header's names and its own prefix alone, and needs no others", () => {
    const declared = readFileSync(join(folder, 'aigis.h'), 'utf8').match(
      /(?<=^\w.*)\baigis_\w+(?=\()/gm,
    );
    const names = (flag: string) =>
      armTool('nm', '--extern-only', flag, library).match(/(?<= \w )\w+$/gm);
    const defined = names('--defined-only');
    expect(defined.filter((name) => !name.startsWith('aigis_inner_')).sort()).toEqual(
      declared.sort(),
    );
    expect(defined).toEqual(expect.arrayContaining(names('--undefined-only')));
  });

  it('has no static state', () => {
    expect(armTool('size', '--totals', library)).toMatch(/\d\s+0\s+0\s.*TOTALS/);
  });

  it.each([[[]], [['-Wl,--gc-sections']]])(
    'links no curve and no session into a program with only a KEM, given %j',
    (flags) => {
      const elf = join(folder, 'kem-only.elf');
      const link = ['-mcpu=cortex-m4', '-O2', '-nostdlib', '-Wl,-e,main', ...flags];
      armTool('gcc', ...link, `-I${folder}`, '-DKEM_ONLY', 'test/m4/user.c', library, '-o', elf);
      const foreign = /hybrid|25519|session|SHA256|chacha|poly1305/g;
      expect(armTool('nm', elf).match(foreign)).toBeNull();
      expect(new Set(armTool('nm', library).match(foreign)).size).toBe(6);
      expect(codeBytes(elf)).toBeLessThanOrEqual(24_000);
    },
  );

  it.each([
    ['aigis_hybrid_decapsulate', undefined, 'Aigis768-X25519'],
    ['aigis_hybrid1024_decapsulate', undefined, 'Aigis1024-X25519'],
    ['aigis_decapsulate', 'AIGIS_ENC_768', 'Aigis-enc-2'],
    ['aigis_decapsulate', 'AIGIS_ENC_4_SM3', 'Aigis-enc-4-SM3'],
    ['aigis_session_initiate', 'AIGIS768_X25519', 'Aigis768-X25519'],
    ['aigis_session_initiate', 'AIGIS_AKCN_MLWE_768', 'AKCN-MLWE-768'],
  ])('links %s, given AIGIS_LINK_ONLY(%s), with no KEM but %s', (root, constant, name) => {
    const only = constant ? linkingOnly(constant) : [];
    const elf = linkAlone(join(folder, 'one-kem.elf'), [root], ...only, library);
    armTool('objcopy', '--output-target=binary', '--only-section=.rodata', elf, `${elf}.bin`);
    const names = readFileSync(`${elf}.bin`, 'latin1').match(/(aigis(?!-kem)|akcn)[-\w]+/gi);
    expect([...new Set(names.map((text) => text.toLowerCase()))]).toEqual([name.toLowerCase()]);
    const symbols = armTool('nm', '--defined-only', elf);
    expect(symbols.includes('SM3_ROUND_CONSTANTS')).toBe(name.endsWith('SM3'));
    expect(symbols.includes('x25519_m4')).toBe(name.endsWith('X25519'));
  });

  it('never divides, and never uses the FPU', () => {
    const mnemonics = armTool('objdump', '-d', '--no-show-raw-insn', library).match(/(?<=:\t)\w+/g);
    expect(mnemonics).toContain('smulwb');
    expect(mnemonics.filter((name) => /^([su]div|v)/.test(name))).toEqual([]);
  });

  it.each([
    ['soft-float C', '-mfloat-abi=soft'],
    ['hard-float C', '-mfloat-abi=hard -mfpu=fpv4-sp-d16 -fno-short-enums -nodefaultlibs'],
    ['hard-float C++', '-mfloat-abi=hard -mfpu=fpv4-sp-d16 -xc++'],
  ])('links into %s', (_, flags) => {
    const elf = join(folder, 'user.elf');
    const common = [
      '-mcpu=cortex-m4',
      '-O2',
      '-Wall',
      '-Wpedantic',
      '-Werror',
      '-nostartfiles',
      '-Wl,-e,main,--fatal-warnings',
    ];
    armTool(
      'gcc',
      ...common,
      ...flags.split(' '),
      `-I${folder}`,
      'test/m4/user.c',
      `-L${folder}`,
      '-laigis-m4',
      '-o',
      elf,
    );
    expect(armTool('nm', elf)).toContain('T aigis_session_initiate');
  });

  it('links with the samples in its documentation', () => {
    const page = readFileSync(join(ROOT, 'docs/cortex-m4.md'), 'utf8');
    const samples = page.match(/(?<=```c\n)[^`]+/g);
    expect(samples).toHaveLength(2);
    for (const [i, sample] of samples.entries()) {
      const [source, object] = [join(folder, `sample${i}.c`), join(folder, `sample${i}.o`)];
      writeFileSync(source, sample);
      armTool(
        'gcc',
        '-mcpu=cortex-m4',
        ...WARNINGS,
        '-r',
        '-nostdlib',
        source,
        library,
        '-o',
        object,
      );
      expect(armTool('nm', '--undefined-only', object)).not.toContain('U aigis');
    }
  });

  it('has a header that agrees with the table of KEMs', () => {
    const constant = (name: string) =>
      name
        .toUpperCase()
        .replaceAll('-', '_')
        .replace(/^(?!AIGIS)/, 'AIGIS_');
    const { publicKey, secretKey, cipherText } = sizesOf(KEM_TABLE[1]);
    const expected = {
      ...Object.fromEntries(KEM_TABLE.map(({ name }, id) => [constant(name), id])),
      ...Object.fromEntries(Object.entries(CODES).map(([name, code]) => [`AIGIS_${name}`, code])),
      ...Object.fromEntries(
        BOARD_HYBRIDS.map(hybridInfo).flatMap(({ name, lengths }) => {
          const prefix = new HybridExchange(name).prefix.toUpperCase();
          return [
            [`${prefix}PUBLIC_KEY_BYTES`, lengths.publicKey],
            [`${prefix}CIPHER_TEXT_BYTES`, lengths.cipherText],
          ];
        }),
      ),
      AIGIS_SESSION_MAX_HANDSHAKE_BYTES: MAX_HANDSHAKE_BYTES,
      AIGIS_KEM_COUNT: 10,
      AIGIS_ENC_768: 1,
      AIGIS_ENC_768_PUBLIC_KEY_BYTES: publicKey,
      AIGIS_ENC_768_SECRET_KEY_BYTES: secretKey,
      AIGIS_ENC_768_CIPHER_TEXT_BYTES: cipherText,
    };
    const claims = Object.entries(expected).map(
      ([name, n]) => `_Static_assert(${name} == ${n}, "");`,
    );
    const source = join(folder, 'claims.c');
    writeFileSync(source, ['#include "aigis.h"', ...claims].join('\n'));
    expect(() => armTool('gcc', '-fsyntax-only', source)).not.toThrow();
  });

  describe('and measured', () => {
    let costs: Record<string, Record<string, Record<string, number>>>;
    beforeAll(() => {
      const [node, ...args] = nodeProgram('tsx', 'tsx', 'bench/m4.ts', '--json');
      costs = JSON.parse(execFileSync(node, args, { cwd: ROOT, encoding: 'utf8' }));
    });

    it('is the same bytes when it is built again', () => {
      const again = join(buildFolder('bench-m4'), 'libaigis-m4.a');
      expect(readFileSync(again).equals(readFileSync(library))).toBe(true);
    });

    it('has figures for every KEM', () => {
      const cost = { cycles: expect.any(Number), stack: expect.any(Number) };
      const all = { keygen: cost, encapsulate: cost, decapsulate: cost };
      const names = [...KEM_TABLE, ...BOARD_HYBRIDS].map(({ name }) => name);
      expect(costs).toMatchObject(Object.fromEntries(names.map((name) => [name, all])));
    });

    // These are counts of instructions, so they do not depend on the machine or its load.
    it.each([
      ['Aigis-enc-2', 'keygen', 737_000, 3300],
      ['Aigis-enc-2', 'encapsulate', 896_000, 2900],
      ['Aigis-enc-2', 'decapsulate', 877_000, 3000],
      ['Aigis-enc-768-TNTT', 'keygen', 920_838, 3300],
      ['Aigis-enc-768-TNTT', 'encapsulate', 1_119_504, 2900],
      ['Aigis-enc-768-TNTT', 'decapsulate', 1_095_917, 3000],
    ])('keeps %s %s within %i cycles and %i bytes of stack', (name, operation, cycles, stack) => {
      expect(costs[name][operation].cycles).toBeLessThan(cycles);
      expect(costs[name][operation].stack).toBeLessThanOrEqual(stack);
    });

    it('keeps an Aigis-enc-768 exchange within 1,898,000 cycles, and X25519 within 700,000', () => {
      const steps = Object.values(costs['Aigis-enc-2']);
      expect(steps.reduce((sum, { cycles }) => sum + cycles, 0)).toBeLessThanOrEqual(1_898_000);
      expect(costs.session.X25519.cycles).toBeLessThanOrEqual(700_000);
    });

    it('keeps a pqIK initiator within 6,000,000 cycles, and receiving 1,024 bytes within 45,000', () => {
      expect(costs.session['pqIK initiator'].cycles).toBeLessThanOrEqual(6_000_000);
      expect(costs.session['receive 1,024 bytes'].cycles).toBeLessThanOrEqual(45_000);
    });

    it('keeps a hybrid pqIK session within 20 KB of RAM and 48 KB of flash', () => {
      expect(costs.session.memory.ram).toBeLessThanOrEqual(20_000);
      expect(costs.session.memory.flash).toBeLessThanOrEqual(48_000);
    });
  });
});
