/** Builds an entry point's exports over the backend that it loads. */
import type { Loaded } from '../shared/choose.ts';
import { withInternal } from '../shared/internal.ts';
import type { BackendInfo, Bytes } from '../shared/types.ts';
import { createCipher } from './cipher.ts';
import { type CipherEngine, crypt } from './engine.ts';
import { type CipherRow, TAG_BYTES } from './table.ts';
import type { Aead, Cipher } from './types.ts';

export type Load = () => Loaded<CipherEngine>;

/**
 * A cipher's internal part, with no checks and no copies. Gives false if the tag is wrong, and then
 * has zeroed the plaintext. No array may be shared with another thread.
 *
 * `data` is a text followed by its tag. With `output`, which it may not overlap, `data` is only read,
 * and whichever of the two is the plaintext needs no room for a tag.
 */
export type InPlace = (
  decrypting: boolean,
  key: Bytes,
  nonce: Bytes,
  aad: Bytes,
  data: Bytes,
  output?: Bytes,
) => boolean;

export function aead(row: CipherRow, load: Load): Aead {
  const create = (key: Uint8Array, nonce: Uint8Array, aad?: Uint8Array): Cipher =>
    createCipher(row, load, key, nonce, aad);
  const inPlace: InPlace = (decrypting, key, nonce, aad, source, data = source) => {
    const length = (decrypting ? source : data).length - TAG_BYTES;
    return crypt(load().engine, {
      cipher: row.id,
      decrypting,
      key,
      keyLength: key.length,
      nonce,
      aad,
      source,
      from: 0,
      data,
      start: 0,
      length,
      tagStart: length,
    });
  };
  return withInternal(
    Object.assign(create, { nonceLength: row.nonceLength, tagLength: TAG_BYTES }),
    inPlace,
  );
}

export function backendOf(load: Load): BackendInfo {
  const { name, reason } = load();
  return { name, reason };
}
