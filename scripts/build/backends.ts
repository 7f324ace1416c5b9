/** The one list of the C sources, and of each native backend's files, flags and CPU check. */
import type { Architecture, Feature } from '../shared/cpu.ts';
import { filesIn } from '../shared/paths.ts';

/** Files, relative to the checkout, and the flags that only they need. */
export interface SourceGroup {
  files: string[];
  flags?: string[];
}

interface Field {
  name: string;
  needs: Feature[];
}

export interface Backend {
  /** Its kernels are `aigis_name` in C, and the addon runs them as `runName`. */
  name: string;
  /** Absent if it compiles everywhere. */
  architecture?: Architecture;
  /** The addon offers it only to a CPU that has all of these. */
  needs: Feature[];
  kem: SourceGroup[];
  /** The hybrids use the first `curves_name` whose needs the CPU also has, or the portable ones. */
  fields?: Field[];
  /** native/ciphers/kernels.c chooses among these, by the instructions that each was given. */
  ciphers: SourceGroup[];
}

export function cFilesIn(...folders: string[]): string[] {
  return folders.flatMap((folder) => filesIn(folder, '.c'));
}

/** What every backend shares. */
export const SCHEME: SourceGroup = {
  files: cFilesIn(
    'native/arena',
    'native/common',
    'native/curve',
    'native/curve/sm2',
    'native/hash',
    'native/hybrid',
    'native/hybrid/generated',
    'native/kem',
    'native/kem/generated',
  ),
};
export const CIPHERS: SourceGroup = {
  files: cFilesIn('native/ciphers', 'native/ciphers/modes', 'native/ciphers/portable'),
};

export const PORTABLE: SourceGroup = { files: cFilesIn('native/portable') };
export const AVX2_FLAGS: string[] = ['-Inative/avx2', '-mavx2', '-mbmi', '-mbmi2', '-mpopcnt'];
export const IFMA_FLAGS: string[] = ['-mavx512f', '-mavx512ifma'];
export const WIDE_FLAGS: string[] = [
  '-Inative/avx512/wide',
  ...['popcnt', 'bmi2', 'avx512f', 'avx512bw', 'avx512vbmi', 'avx512vbmi2'].map(
    (name) => `-m${name}`,
  ),
];
export const NEON_FLAGS: string[] = ['-Inative/neon'];

const AVX2: Feature[] = ['avx2', 'bmi1', 'bmi2', 'popcnt'];
const ADX: Field = { name: 'adx', needs: ['adx'] };
const IFMA: Field = { name: 'ifma', needs: ['adx', 'avx512ifma'] };

const VAES_FLAGS = ['-maes', '-mpclmul', '-mvaes', '-mvpclmulqdq'];
const AVX512_CIPHER_FLAGS = [...IFMA_FLAGS, '-mavx512bw', '-mgfni'];

const x86Cipher = (flags: string[], ...names: string[]): SourceGroup => ({
  files: names.map((name) => `native/ciphers/x86/${name}.c`),
  flags: ['-mavx2', ...flags],
});

export const BACKENDS: readonly Backend[] = [
  { name: 'portable', needs: [], kem: [PORTABLE], ciphers: [] },
  {
    name: 'avx2',
    architecture: 'x64',
    needs: AVX2,
    kem: [
      { files: cFilesIn('native/avx2', 'native/simd'), flags: AVX2_FLAGS },
      { files: cFilesIn('native/curve/x86'), flags: ['-mavx2', '-mbmi2', '-madx'] },
    ],
    fields: [ADX],
    ciphers: [
      { files: cFilesIn('native/ciphers/simd'), flags: ['-mavx2'] },
      x86Cipher([], 'chacha20_poly1305', 'poly1305', 'registers'),
      x86Cipher(['-maes'], 'aesni'),
      x86Cipher(['-mpclmul'], 'gf128_clmul', 'kuznyechik_clmul'),
      x86Cipher(VAES_FLAGS, 'gcm_vaes', 'sm4_vaes'),
    ],
  },
  {
    name: 'avx512',
    architecture: 'x64',
    needs: [...AVX2, 'avx512vl'],
    kem: [
      {
        files: cFilesIn('native/avx512'),
        flags: [...AVX2_FLAGS, '-mavx512vl', '-mprefer-vector-width=256'],
      },
      { files: cFilesIn('native/curve/ifma'), flags: IFMA_FLAGS },
    ],
    fields: [IFMA, ADX],
    ciphers: [
      x86Cipher(
        AVX512_CIPHER_FLAGS,
        'stream_avx512',
        'poly1305_ifma',
        'sm4_gfni',
        'kuznyechik_avx512',
      ),
      x86Cipher([...AVX512_CIPHER_FLAGS, ...VAES_FLAGS], 'gcm_avx512'),
    ],
  },
  {
    name: 'avx512wide',
    architecture: 'x64',
    // No kernel uses AVX-VNNI. It marks the cores that run 512 bits whole and at their full clock:
    // Zen 5 and Sapphire Rapids have it, while Zen 4 and Ice Lake do not.
    needs: [...AVX2, 'avx512vl', 'avx512bw', 'avx512vbmi', 'avx512_vbmi2', 'avx_vnni'],
    kem: [{ files: cFilesIn('native/avx512/wide'), flags: WIDE_FLAGS }],
    fields: [IFMA, ADX],
    ciphers: [],
  },
  {
    name: 'neon',
    architecture: 'arm64',
    needs: ['asimd'],
    kem: [{ files: cFilesIn('native/neon', 'native/simd'), flags: NEON_FLAGS }],
    ciphers: [
      { files: cFilesIn('native/ciphers/simd'), flags: ['-Inative/neon/ciphers'] },
      {
        files: cFilesIn('native/neon/ciphers'),
        flags: ['-Inative/neon/ciphers', '-march=armv8-a+crypto'],
      },
    ],
  },
  {
    name: 'neonsha3',
    architecture: 'arm64',
    needs: ['asimd', 'sha3'],
    kem: [{ files: cFilesIn('native/neon/sha3'), flags: ['-march=armv8.2-a+sha3'] }],
    ciphers: [],
  },
];

/** The backends that compile for an architecture, by Node's name for it. */
export function backendsFor(architecture: string = process.arch): Backend[] {
  return BACKENDS.filter((backend) => (backend.architecture ?? architecture) === architecture);
}

export function kemKernels(architecture?: string): SourceGroup[] {
  return backendsFor(architecture).flatMap(({ kem }) => kem);
}

export function cipherKernels(architecture?: string): SourceGroup[] {
  return backendsFor(architecture).flatMap(({ ciphers }) => ciphers);
}
