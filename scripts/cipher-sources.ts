/** The ciphers' C files and their flags, as native/ciphers/ciphers.cmake has them. */
import { cFilesIn, type SourceGroup } from './native.ts';

export const cipherBaseline = (): SourceGroup => ({
  files: cFilesIn('native/ciphers', 'native/ciphers/modes', 'native/ciphers/portable'),
});

/** Every x86-64 build needs these. A name ends with what its file needs beside AVX2. */
export const cipherX86 = (): SourceGroup[] =>
  cFilesIn('native/ciphers/simd', 'native/ciphers/x86').map((file) => {
    const extension = /_(aes|pclmul|gfni)\.c$/.exec(file)?.[1];
    return { files: [file], flags: extension ? ['-mavx2', `-m${extension}`] : ['-mavx2'] };
  });
