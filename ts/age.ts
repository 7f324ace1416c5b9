/** `aigis-kem/age`: files of any size, in the age format. */
export {
  type AgeIdentity,
  type AgeRecipient,
  ageIdentity,
  ageRecipient,
  encodeAgeIdentity,
} from './age/adapters.ts';
export type { KeyOrPassphrase } from './age/arguments.ts';
export type { FileInfo } from './age/inspect.ts';
export type { ByteSource } from './age/source.ts';
export {
  type DecryptOptions,
  decrypt,
  type EncryptOptions,
  encrypt,
  inspect,
} from './age/streams.ts';
