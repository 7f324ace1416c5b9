/** Keys as age spells them, in Bech32. The library's own errors would quote a key, so none is used. */
import { bech32 } from '@scure/base';
import { HYBRID_TABLE, hybridInfo, hybridRow } from '../hybrid/table.ts';
import type { Bytes, Kem } from '../shared/types.ts';
import { keyFileError, leftOut, showCharacter } from './problems.ts';
import type { AgeKey, DecodedKey, KeyType, ListedKey, Unreadable } from './types.ts';

/** Each ends with Bech32's separator, the last "1" of a key. */
const PREFIXES = { public: 'age1aigis1', secret: 'age-plugin-aigis-1' } as const;
const CHECKSUM_CHARACTERS = 6;

/** One kind of key: its data is `id`, then `bytes` of key. */
interface AgeForm {
  readonly prefix: string;
  readonly type: KeyType;
  readonly id: readonly number[];
  readonly bytes: number;
  readonly name: string;
}

function ageForms(): AgeForm[] {
  const ours = HYBRID_TABLE.flatMap((row) =>
    (['public', 'secret'] as const).map((type) => {
      const bytes = hybridInfo(row).lengths[`${type}Key`];
      return { prefix: PREFIXES[type], type, id: row.ageId, bytes, name: row.name };
    }),
  );
  return [
    ...ours,
    { prefix: 'age1pq1', type: 'public', id: [], bytes: 1216, name: 'MLKEM768-X25519' },
    { prefix: 'age-secret-key-pq-1', type: 'secret', id: [], bytes: 32, name: 'MLKEM768-X25519' },
    { prefix: 'age-secret-key-1', type: 'secret', id: [], bytes: 32, name: 'X25519' },
  ];
}

const FORMS: readonly AgeForm[] = /* @__PURE__ */ ageForms();

function inAgesCase(text: string, type: KeyType): string {
  return type === 'secret' ? text.toUpperCase() : text.toLowerCase();
}

/** A hybrid's key as "age1aigis1…" or "AGE-PLUGIN-AIGIS-1…". Throws for a wiped secret key. */
export function encodeAgeKey({ kem, type, key }: DecodedKey): string {
  const ageId = hybridRow(kem.name)?.ageId;
  if (!ageId) {
    throw keyFileError(
      `holds a key for ${kem.name}, and age files use only the hybrids. "aigis-kem keygen" makes such a key, and "seal" and "open" take any KEM's.`,
    );
  }
  if (type === 'secret') kem.getPublicKey(key);
  const data = new Uint8Array(ageId.length + key.length);
  data.set(ageId);
  data.set(key, ageId.length);
  const words = bech32.toWords(data);
  const text = bech32.encode(PREFIXES[type].slice(0, -1), words, false);
  data.fill(0);
  words.fill(0);
  return inAgesCase(text, type);
}

/** Whether a word starts as one of the keys that age takes, however soon it is cut short. */
export function startsAgeKey(word: string): boolean {
  return /^(age1\w|age-plugin-[\w.+-]*-1|age-secret-key-|(sk-)?(ssh-(rsa|ed2)|ecdsa-))/i.test(word);
}

function dataOf(text: string): Bytes | undefined {
  const { words } = bech32.decodeUnsafe(text, false) || {};
  const data = words && bech32.fromWordsUnsafe(words);
  words?.fill(0);
  return data as Bytes | undefined;
}

function checksumHolds(text: string): boolean {
  const data = dataOf(text);
  data?.fill(0);
  return data !== undefined;
}

function characters({ prefix, id, bytes }: AgeForm): number {
  return prefix.length + Math.ceil((8 * (id.length + bytes)) / 5) + CHECKSUM_CHARACTERS;
}

/** Undefined unless the checksum holds, and the data is that of one of `forms`. */
function decode(
  text: string,
  forms: readonly AgeForm[],
  kems: readonly Kem[],
): ListedKey | Unreadable | undefined {
  const data = dataOf(text);
  if (!data) return undefined;
  try {
    const form = forms.find(
      ({ id, bytes }) => data.length === id.length + bytes && id.every((x, i) => data[i] === x),
    );
    if (!form) return undefined;
    const { name, type } = form;
    const kem = kems.find((kem) => kem.name === name);
    if (!kem && hybridRow(name)) return leftOut(name, type);
    const key = data.slice(form.id.length);
    if (kem) return { kem, type, key };
    return { kem, name: name as AgeKey['name'], type, key, text: inAgesCase(text, type) };
  } finally {
    data.fill(0);
  }
}

function whyMalformed(text: string, forms: readonly AgeForm[]): string {
  const start = forms[0]?.prefix.length ?? 0;
  const stray = /[^02-9ac-hj-np-zAC-HJ-NP-Z]/u.exec(text.slice(start));
  if (stray) {
    const shown = showCharacter(stray[0]);
    return `is mistyped: character ${start + stray.index + 1} is ${shown}, which Bech32 never uses`;
  }
  if (checksumHolds(text)) return 'is for a hybrid that this release of aigis-kem lacks';
  const lengths = [...new Set(forms.map(characters))];
  if (!lengths.includes(text.length)) {
    return `has ${text.length} characters, not ${lengths.join(' or ')}. It is mistyped, cut short or split over lines`;
  }
  const isOneCase = text === text.toLowerCase() || text === text.toUpperCase();
  return `is mistyped: ${isOneCase ? 'its checksum does not match' : 'it mixes capitals and small letters'}`;
}

function unreadable(type: KeyType, problem: string): Unreadable {
  return type === 'public'
    ? { type, code: 'INVALID_PUBLIC_KEY', problem: `The recipient ${problem}.` }
    : { type, code: 'INVALID_SECRET_KEY', problem: `The identity ${problem}.` };
}

function otherKind(text: string): Unreadable {
  const type = /^age-/i.test(text) ? 'secret' : 'public';
  if (/^age1[^1]{58}$|^(?!age)/i.test(text)) {
    return unreadable(
      type,
      'is a classical key, which a quantum computer could break, and a file is only as strong as its weakest recipient',
    );
  }
  const [, plugin] = /^age(?:1|-plugin-)([\w.+-]{1,24}?)-?1[^1]*$/i.exec(text) ?? [];
  // Unless the checksum holds, what seems a plugin's name may be a part of a secret.
  if (!plugin || !checksumHolds(text)) {
    const start = inAgesCase(PREFIXES[type], type);
    const problem = `is mistyped at its start, which must be "${start}", or is a damaged key of another kind`;
    return unreadable(type, problem);
  }
  const problem = `is of age's kind "${plugin.toLowerCase()}", for a hardware key or another plugin, which only age itself can use`;
  return { ...unreadable(type, problem), isForeign: type === 'secret' };
}

/**
 * Reads the key that starts at `words[first]`, and says where it ends. Stray spaces may have parted
 * it into several words, which its checksum tells from a note that follows.
 */
export function readAgeWords(
  words: readonly string[],
  first: number,
  kems: readonly Kem[],
): { entry: ListedKey | Unreadable; end: number } {
  const word = words[first] as string;
  const forms = FORMS.filter(({ prefix }) => word.toLowerCase().startsWith(prefix));
  if (!forms[0]) return { entry: otherKind(word), end: first + 1 };
  const lengths = forms.map(characters);
  let text = '';
  for (let end = first; end < words.length && text.length < Math.max(...lengths); ) {
    text += words[end++];
    const entry = lengths.includes(text.length) && decode(text, forms, kems);
    if (entry) return { entry, end };
  }
  return { entry: unreadable(forms[0].type, whyMalformed(word, forms)), end: first + 1 };
}
