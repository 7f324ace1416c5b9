import { HYBRID_TABLE, type HybridRow, hybridInfo } from './table.ts';

export const HYBRID = hybridInfo(HYBRID_TABLE[0] as HybridRow);
