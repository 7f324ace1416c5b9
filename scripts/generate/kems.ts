/** The C core's copy of the KEM table. */
import { KEM_TABLE, type KemParameters, sizesOf } from '../../ts/kem/table.ts';

/** A row's designated initializers. */
export function kemMembers(kem: KemParameters): string[] {
  const { id: _, name, suite, sampler, ...numbers } = kem;
  const sizes = Object.entries(sizesOf(kem)).map(([key, size]) => [`${key}Bytes`, size]);
  const fields = [
    ['name', `KEM_NAME("${name}")`],
    ['suite', `SUITE_${suite.toUpperCase()}`],
    ['sampler', `SAMPLER_${sampler.toUpperCase()}`],
    ...Object.entries(numbers),
    ...sizes,
  ];
  const snake = (key: unknown): string => `${key}`.replace(/[A-Z]/g, '_$&').toLowerCase();
  return fields.map(([key, value]) => `.${snake(key)} = ${value}`);
}

const row = (kem: KemParameters): string => `  [${kem.id}] = {${kemMembers(kem).join(', ')}},`;

const largest = (size: (kem: KemParameters) => number): number => Math.max(...KEM_TABLE.map(size));

export const kemsHeader: string = `enum {
  KEM_COUNT = ${largest((kem) => kem.id) + 1},
  MAX_K = ${largest((kem) => kem.k)},
  MAX_PUBLIC_KEY_BYTES = ${largest((kem) => sizesOf(kem).publicKey)},
  MAX_SECRET_KEY_BYTES = ${largest((kem) => sizesOf(kem).secretKey)},
  MAX_CIPHER_TEXT_BYTES = ${largest((kem) => sizesOf(kem).cipherText)},
};
`;

export const kemsSource: string = `#include "../params.h"

const aigis_kem aigis_kems[KEM_COUNT] = {
${KEM_TABLE.map(row).join('\n')}
};
`;
