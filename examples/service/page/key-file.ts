/** A script of its own, which loads on use, since `encodeKey` brings every KEM with it. */
export { encodeKey } from 'aigis-kem/keys';
