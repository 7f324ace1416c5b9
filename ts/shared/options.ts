/** The check at the door on an object of options, so that a misspelled one is never ignored. */
import { describe } from './bytes.ts';
import { AigisError } from './errors.ts';

/** No option's name is this long, and a longer one may be a key in the wrong place. */
const MAX_SHOWN = 31;

/** Throws unless `options` is left out, or is an object whose own keys are all `known`. */
export function checkOptions(options: unknown, known: readonly string[], name = 'options'): void {
  if (options === undefined) return;
  if (describe(options) !== 'an object') {
    throw new AigisError('INVALID_TYPE', `${name} must be an object, not ${describe(options)}.`);
  }
  const unknown = Object.keys(options as object).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  const shown = JSON.stringify(unknown.slice(0, MAX_SHOWN));
  const message = `Unknown option ${shown}. Choose from ${known.join(', ')}.`;
  throw new AigisError('INVALID_ARGUMENT', message);
}
