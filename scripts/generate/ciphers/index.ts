import { aesTables } from './aes.ts';
import { constant, lines, list, shuffleTable, TYPES } from './c.ts';
import { range } from './field.ts';
import { kuznyechikTables } from './kuznyechik.ts';
import { sm4Tables } from './sm4.ts';

const orders = [range(16), range(16).reverse()];
const sliding = range(48).map((i) => (i >> 4 === 1 ? i - 16 : 0x80));
const rotations = range(4).map((n) => range(16).map((i) => (i & 12) | ((i + n) & 3)));

export const cipherTables: string = [
  TYPES,
  constant('Forwards and backwards.', 'uint8_t BYTE_ORDERS[2][16]', lines(orders.map(list))),
  shuffleTable('Reverses each word.', 'SWAP_WORD_BYTES', (i) => i ^ 3),
  constant(
    'Rotates each word right by n bytes.',
    'uint8_t ROTATE_BYTES[4][16]',
    lines(rotations.map(list)),
  ),
  constant(
    'Any 16 in a row shift a vector, and fill it with zeros.',
    'uint8_t SLIDING_BYTES[48]',
    list(sliding),
  ),
  ...aesTables,
  ...kuznyechikTables,
  ...sm4Tables,
].join('\n');
