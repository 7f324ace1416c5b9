/** The flags that several commands share. */
import type { KeyType } from '../ts/keys.ts';
import { STANDARD } from './io/standard.ts';
import { PASSPHRASE_FILE } from './passphrase.ts';

type FileFlag = { type: 'string'; short: string; value: string; default: string; help: string };

export function fileFlag(short: string, help: string): FileFlag {
  return { type: 'string', short, value: 'FILE', default: STANDARD, help };
}

export function keyFlag(type: KeyType | 'public or secret'): FileFlag {
  return fileFlag('k', `The ${type} key, or - for standard input`);
}

export const FORCE = {
  force: { type: 'boolean', short: 'f', help: 'Overwrite files that exist' },
} as const;

export const FORMAT_FLAGS = {
  kem: { type: 'string', value: 'NAME', help: 'The KEM. A key file names its own, and must agree' },
  format: {
    type: 'string',
    value: 'FORMAT',
    default: 'text',
    help: 'text (key files and hex), or raw (bare bytes, as PQMagic has them; needs --kem)',
  },
} as const;

export const PUBLIC_KEY_FLAGS = { ...FORMAT_FLAGS, ...FORCE } as const;
export const SECRET_KEY_FLAGS = { ...PUBLIC_KEY_FLAGS, ...PASSPHRASE_FILE } as const;
