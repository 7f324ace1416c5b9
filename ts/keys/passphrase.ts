/** What may be a new passphrase, and the ways in which an old one may have been spelled. */
import { describe } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';

function refuse(problem: string): never {
  throw new AigisError('INVALID_ARGUMENT', `The passphrase ${problem}`);
}

function checked(passphrase: unknown): string {
  if (typeof passphrase === 'string') return passphrase || refuse('is empty.');
  const message = `passphrase must be a string, not ${describe(passphrase)}.`;
  throw new AigisError('INVALID_TYPE', message);
}

/** To try in turn: as given, then with accents composed and decomposed, as keyboards differ. */
export function passphraseForms(passphrase: unknown): string[] {
  const text = checked(passphrase);
  return [...new Set([text, text.normalize('NFC'), text.normalize('NFD')])];
}

/**
 * The text to encrypt with. It stays as it was typed, since `age -d` tries no other form, unless it
 * mixes the two forms, which `passphraseForms` could not find again from either.
 */
export function lockingForm(text: string): string {
  return text === text.normalize('NFD') ? text : text.normalize('NFC');
}

/** Refuses what would be weaker than it looks, or could not be typed again. */
export function newPassphrase(passphrase: unknown): string {
  const text = checked(passphrase);
  // Every undecodable byte becomes U+FFFD, so all such passphrases of one length would be the same.
  if (/[\ufffd\p{Cs}]/u.test(text)) {
    refuse(
      'has characters that were not in UTF-8, and are lost. Set the terminal or the file to UTF-8, or use only ASCII.',
    );
  }
  if (/[\n\r]/.test(text))
    refuse('has a line break, which nobody could type. Keep it to one line.');
  if (text.trim() === '') refuse('is only spaces.');
  return lockingForm(text);
}
