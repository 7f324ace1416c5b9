/** age's own kinds of key, which `age-encryption` handles. It is loaded only when one is used. */
import type { Bytes } from '../shared/types.ts';
import { damaged } from './errors.ts';
import { type Header, readStart } from './header.ts';
import { sourceOf } from './source.ts';
import type { Stanza } from './stanza.ts';

/** The names of the keys that open age's own types of stanza. */
export const AGE_KINDS: ReadonlyMap<string, string> = new Map([
  ['X25519', 'X25519'],
  ['mlkem768x25519', 'MLKEM768-X25519'],
]);

/** The library wraps only a file key of its own making, so that one is used. */
export async function wrapNewFileKey(
  recipients: readonly string[],
): Promise<{ fileKey: Bytes; stanzas: readonly Stanza[] }> {
  const { Encrypter } = await import('age-encryption');
  const encrypter = new Encrypter();
  let fileKey: Bytes | undefined;
  for (const recipient of recipients) encrypter.addRecipient(recipient);
  encrypter.addRecipient({
    wrapFileKey(key) {
      fileKey = key as Bytes;
      return [];
    },
  });
  const { header } = await readStart(sourceOf(await encrypter.encrypt('')).pieces);
  return { fileKey: fileKey as Bytes, stanzas: header.stanzas };
}

/** Null if no stanza opens. The library's errors have no codes, and are kept as the cause. */
export async function unwrapWithIdentity(
  identity: string,
  { text }: Header,
): Promise<Bytes | null> {
  const { Decrypter } = await import('age-encryption');
  const decrypter = new Decrypter();
  let isPassedOver = false;
  decrypter.addIdentity(identity);
  decrypter.addIdentity({
    unwrapFileKey() {
      isPassedOver = true;
      return null;
    },
  });
  try {
    return (await decrypter.decryptHeader(new TextEncoder().encode(text))) as Bytes;
  } catch (cause) {
    if (isPassedOver) return null;
    throw damaged('its header has a malformed stanza, or fails its check', { cause });
  }
}
