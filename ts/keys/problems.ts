/** How the reader words a refusal. No message quotes a key. */
import { AigisError } from '../shared/errors.ts';
import type { KeyType, Unreadable } from './types.ts';

/** Needs `problem` to continue "The key file …". */
export function keyFileProblem(problem: string, type?: KeyType): Unreadable {
  return { type, code: 'INVALID_KEY_FILE', problem: `The key file ${problem}` };
}

/** For a row of the table of hybrids whose code a bundler has dropped. */
export function leftOut(name: string, type: KeyType | undefined): Unreadable {
  const problem = `The key is for ${name}, which this bundle leaves out. Import it from 'aigis-kem/hybrid' and use it, as in decodeKey(text, { kem }).`;
  return { type, code: 'UNKNOWN_KEM', problem, isForeign: type === 'secret' };
}

export function errorOf({ code, problem, line }: Unreadable): AigisError {
  return new AigisError(code, line ? `line ${line()}: ${problem}` : problem);
}

export function keyFileError(problem: string): AigisError {
  return errorOf(keyFileProblem(problem));
}

/** A character for a message, which may be invisible or unsafe to print. */
export function showCharacter(char: string): string {
  const code = (char.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0');
  return /[!-~]/.test(char) ? `"${char}"` : `U+${code}`;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = 0; at < offset; at++) if (text[at] === '\n') line++;
  return line;
}
