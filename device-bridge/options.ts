/** Checks on the bridge's options. */

import { checkSignal } from '../ts/shared/abort.ts';
import { AigisError } from '../ts/shared/errors.ts';
import { checkInteger } from '../ts/shared/integer.ts';
import { checkOptions } from '../ts/shared/options.ts';
import { BAUD_RATE } from './protocol.ts';
import type { CallOptions } from './types.ts';

/** What `connect` takes besides where to connect. */
export const LINE_OPTIONS = ['baudRate', 'timeoutMs', 'signal'] as const;

/** A checked copy. */
export function copyStrings(name: string, value: unknown = []): string[] {
  const items = Array.isArray(value) ? Array.from(value) : undefined;
  if (items?.every((item) => typeof item === 'string')) return items;
  throw new AigisError('INVALID_TYPE', `${name} must be an array of strings.`);
}

export function checkBaudRate(baudRate: number | undefined): number {
  return checkInteger('baudRate', baudRate ?? BAUD_RATE, 1);
}

/** A checked copy. If the signal has already fired, this throws its reason. */
export function callOptionsOf(options: CallOptions | undefined): CallOptions {
  checkOptions(options, ['timeoutMs', 'signal']);
  const { timeoutMs, signal } = options ?? {};
  if (timeoutMs !== undefined) checkInteger('timeoutMs', timeoutMs, 1);
  return { timeoutMs, signal: checkSignal(signal) };
}
