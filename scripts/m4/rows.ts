/** The board's KEMs as rows of native/m4/row.h. Each is an object of its own, for the linker to drop. */
import { HYBRID_TABLE, type HybridRow, hybridInfo, latticeOf } from '../../ts/hybrid/table.ts';
import { KEM_TABLE, type KemParameters, sizesOf } from '../../ts/kem/table.ts';
import { hybridMembers } from '../generate/hybrids.ts';
import { kemMembers } from '../generate/kems.ts';

/** The board has one curve. */
export const BOARD_HYBRIDS: HybridRow[] = HYBRID_TABLE.filter(({ curve }) => curve === 'X25519');

/** What AIGIS_LINK_ONLY makes of a KEM's constant. */
function symbolOf({ name }: { name: string }): string {
  const constant = name.toUpperCase().replaceAll('-', '_');
  return `aigis_inner_${constant.replace(/^(?!AIGIS)/, 'AIGIS_')}`;
}

function row(lattice: KemParameters, hybrid?: HybridRow): string {
  const kem = hybrid ?? lattice;
  const sizes = hybrid ? hybridInfo(hybrid).lengths : { ...sizesOf(lattice), seed: 64, msg: 32 };
  const parameters = kemMembers(lattice).filter((member) => !member.startsWith('.name'));
  const members = [
    `.name = (const char[]){"${kem.name}"}`, // or all names would share a section
    `.id = ${kem.id}, .seed_bytes = ${sizes.seed}, .coins_bytes = ${sizes.msg}`,
    `.public_key_bytes = ${sizes.publicKey}, .secret_key_bytes = ${sizes.secretKey}, .cipher_text_bytes = ${sizes.cipherText}`,
    `.lattice = {${parameters.join(', ')}}`,
    ...(hybrid ? [`.hybrid = &(const hybrid_row){${hybridMembers(hybrid).join(', ')}}`] : []),
  ];
  return `const kem_row ${symbolOf(kem)} = {\n${members.map((line) => `  ${line},\n`).join('')}};\n`;
}

function list(name: string, kems: readonly { name: string }[]): string[] {
  const symbols = kems.map(symbolOf);
  return [
    `extern const kem_row ${symbols.join(', ')};\n`,
    `const kem_row *const ${name}[] = {${symbols.map((symbol) => `&${symbol}, `).join('')}NULL};\n`,
  ];
}

const ofSuite = (suite: string): string[] =>
  KEM_TABLE.filter((kem) => kem.suite === suite).map((kem) => row(kem));

/** A file for each member of the archive that has rows. */
export const ROW_SOURCES: Record<string, string> = Object.fromEntries(
  Object.entries({
    shake: ofSuite('shake'),
    sm3: ofSuite('sm3'),
    hybrids: BOARD_HYBRIDS.map((hybrid) => row(latticeOf(hybrid), hybrid)),
    all_kems: list('aigis_inner_kems', KEM_TABLE),
    all_hybrids: list('aigis_inner_hybrids', BOARD_HYBRIDS),
  }).map(([name, parts]) => [
    `native/m4/generated/rows/${name}.c`,
    ['#include "../../row.h"\n', ...parts].join('\n'),
  ]),
);
