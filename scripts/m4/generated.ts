import { keccakSource, lanesInclude } from './keccak.ts';
import { ROW_SOURCES } from './rows.ts';
import { constantsInclude, tablesSource } from './tables.ts';

/** The Cortex-M4's derived files, by their paths in the checkout. */
export const M4_GENERATED: Record<string, string> = {
  'native/m4/generated/constants.inc': constantsInclude,
  'native/m4/generated/tables.S': tablesSource,
  'native/m4/generated/keccak.S': keccakSource(),
  'native/m4/generated/lanes.inc': lanesInclude,
  ...ROW_SOURCES,
};
