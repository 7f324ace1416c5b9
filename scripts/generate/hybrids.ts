/** The C core's copy of the table of hybrids. */
import { HYBRID_TABLE, type HybridRow, hybridInfo, latticeOf } from '../../ts/hybrid/table.ts';
import type { KemLengths } from '../../ts/shared/types.ts';

const constantOf = ({ name }: HybridRow): string => name.toUpperCase().replaceAll('-', '_');

/** A row's designated initializers. */
export function hybridMembers(hybrid: HybridRow): string[] {
  const { name, lengths } = hybridInfo(hybrid);
  const fields = {
    label: `"${name.toLowerCase()}"`,
    label_bytes: name.length,
    id: constantOf(hybrid),
    lattice: latticeOf(hybrid).id,
    curve: `CURVE_${hybrid.curve}`,
    public_key_bytes: lengths.publicKey,
    cipher_text_bytes: lengths.cipherText,
  };
  return Object.entries(fields).map(([key, value]) => `.${key} = ${value}`);
}

const row = (hybrid: HybridRow): string => `  {${hybridMembers(hybrid).join(', ')}},`;

const largest = (part: keyof KemLengths): number =>
  Math.max(...HYBRID_TABLE.map((hybrid) => hybridInfo(hybrid).lengths[part]));

export const hybridsHeader: string = `enum {
  HYBRID_COUNT = ${HYBRID_TABLE.length},
  HYBRID_MAX_LABEL_BYTES = ${Math.max(...HYBRID_TABLE.map(({ name }) => name.length))},
  HYBRID_MAX_PUBLIC_KEY_BYTES = ${largest('publicKey')},
  HYBRID_MAX_CIPHER_TEXT_BYTES = ${largest('cipherText')},
};

/* Their ids. */
enum {
${HYBRID_TABLE.map((hybrid) => `  ${constantOf(hybrid)} = ${hybrid.id},`).join('\n')}
};
`;

export const hybridsSource: string = `#include "../hybrid.h"

const hybrid_row hybrid_rows[HYBRID_COUNT] = {
${HYBRID_TABLE.map(row).join('\n')}
};
`;
