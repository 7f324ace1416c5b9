import { AigisError } from '../shared/errors.ts';

export function damaged(problem: string, options?: { cause: unknown }): AigisError {
  return new AigisError(
    'DECRYPTION_FAILED',
    `The file was changed or cut short: ${problem}.`,
    options,
  );
}

/** Why a file that starts with this text is neither an age file nor its armor. */
export function notAge(start: string): AigisError {
  return new AigisError('UNSUPPORTED_FORMAT', `The file ${whyNotAge(start)}.`);
}

function whyNotAge(start: string): string {
  const starts = ['age-encryption.org/v1\n', '-----BEGIN AGE ENCRYPTED FILE-----'];
  if (start === '') return 'is empty';
  if (starts.some((whole) => whole.startsWith(start))) return 'was cut short';
  if (start.startsWith('age-encryption.org/v1\r')) {
    return 'had its line endings changed, as git or FTP may do, which damages it';
  }
  if (start.startsWith('age-encryption.org/')) {
    return 'was changed, or is of a later version of age than v1';
  }
  if (/^(\xff\xfe|\xfe\xff|(.\0){4}|(\0.){4})/.test(start) && /[^\0]/.test(start)) {
    return "is saved as UTF-16, as by PowerShell's >";
  }
  if (start.startsWith('\xef\xbb\xbfage-')) return 'was saved by a text editor, which damages it';
  if (start.charCodeAt(0) === 1 || start.charCodeAt(0) === 2) {
    return 'is not an age file. If it is a sealed message, use "open"';
  }
  return 'is not an age file, or its start was changed';
}
