/** native/ciphers/cipher.h as TypeScript sees it. The addon and WebAssembly each fill this in. */
import type { Scratch } from '../shared/scratch.ts';
import type { Bytes } from '../shared/types.ts';
import { TAG_BYTES } from './table.ts';

/** Offsets in `cipher_parameters`. */
export const Parameter = { key: 0, nonce: 32, tag: 56, end: 72 } as const;

/** No other thread may see any of its arrays, except `source`. */
export interface Job {
  readonly cipher: number;
  readonly decrypting: boolean;
  /** With no `nonce`, this holds that too, at `Parameter.nonce`. */
  readonly key: Bytes;
  readonly keyLength: number;
  readonly nonce: Bytes | undefined;
  readonly aad: Bytes;
  /** The text goes from `source` at `from` to `data` at `start`: the same bytes, or wholly others. */
  readonly source: Uint8Array;
  readonly from: number;
  readonly data: Bytes;
  readonly start: number;
  readonly length: number;
  /** Where the tag is: in `source` when decrypting, and otherwise in `data`. */
  readonly tagStart: number;
}

export interface CipherEngine {
  /** The key, nonce and tag, in memory that both sides see. */
  readonly parameters: Bytes;
  readonly scratch: Scratch;
  /** An array for `run` to fill. Until then it may hold anything. */
  allocate(length: number): Bytes;
  /** Needs `parameters` filled. If the tag is wrong, it zeroes what it wrote and gives false. */
  run(job: Job): boolean;
}

/** Encrypts or decrypts the job's text. Gives false if the tag is wrong. */
export function crypt({ parameters, scratch, run }: CipherEngine, job: Job): boolean {
  const { source, data, tagStart } = job;
  return scratch.use([parameters], () => {
    parameters.set(job.key, Parameter.key);
    if (job.nonce) parameters.set(job.nonce, Parameter.nonce);
    if (job.decrypting) {
      for (let i = 0; i < TAG_BYTES; i++) parameters[Parameter.tag + i] = source[tagStart + i] ?? 0;
      return run(job);
    }
    run(job);
    for (let i = 0; i < TAG_BYTES; i++) data[tagStart + i] = parameters[Parameter.tag + i] ?? 0;
    return true;
  });
}
