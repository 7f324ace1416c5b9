import { AigisError, type AigisErrorCode } from '../shared/errors.ts';

export function ignore(): void {}

/** An error that says `what` happened, in the cause's own words too if it has any. */
export function causedBy(cause: unknown, code: AigisErrorCode, what: string): AigisError {
  const words = Object(cause).message || Object(cause).code;
  const detail = typeof words === 'string' ? `: ${words.replace(/\.$/, '')}` : '';
  return new AigisError(code, `${what}${detail}.`, cause ? { cause } : undefined);
}

export function asAigisError(error: unknown, code: AigisErrorCode, what: string): AigisError {
  return error instanceof AigisError ? error : causedBy(error, code, what);
}
