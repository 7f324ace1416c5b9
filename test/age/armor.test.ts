import { armor as reference } from 'age-encryption';
import { expect, it } from 'vitest';
import { dataOf, expectSame, open, pieces, refusal, seal } from './support.ts';

const armored = async (data) => `${await seal(data, { armor: true })}`;
const TEXT = await armored(Buffer.from('hello'));

it('is written as age-encryption writes it, at every length of its last line', async () => {
  for (let length = 0; length <= 48; length++) {
    const text = await armored(pieces(dataOf(length), 7));
    expect(reference.encode(reference.decode(text))).toBe(text);
    expectSame(await open(Buffer.from(text)), dataOf(length));
  }
});

it.each(
  Object.entries({
    'with a greeting': `Hi Bob -- 你好,\n\nhere it is: ${TEXT}`,
    'with a signature': `${TEXT}\n-- \nAlice\n`,
    'with a byte-order mark and CRLF': `\ufeff${TEXT.replaceAll('\n', '\r\n')}`,
    'with mixed line ends': TEXT.replace('\n', '\r\n'),
    'with CR alone': TEXT.replaceAll('\n', '\r'),
    'with no last line end': TEXT.trimEnd(),
    'indented, with trailing spaces': TEXT.replaceAll('\n', ' \r\n  '),
    quoted: TEXT.replace(/^/gm, '> '),
    'double-spaced': TEXT.replaceAll('\n', '\n\n'),
    'on one line': TEXT.replaceAll('\n', ' '),
  }),
)('opens %s', async (_, text) => {
  for (const size of [1, 100, 10_000]) expect(`${await open(pieces(text, size))}`).toBe('hello');
});

const lines = TEXT.split('\n');
const withLine = (change) => lines.with(3, change(lines[3])).join('\n');

it.each([
  [withLine((line) => `${line}\n`), 'line 5 of its armor, the white space'],
  [withLine((line) => line.slice(4)), 'line 4 of its armor, a line does not have 64'],
  [withLine((line) => `${line}AAAA`), 'line 4 of its armor, a line does not have 64'],
  [withLine((line) => `!${line.slice(1)}`), 'line 4 of its armor is a character that is not'],
  [TEXT.slice(0, -10), 'does not end with'],
  [TEXT.slice(0, 500), 'does not end with'],
  [TEXT + TEXT, 'a second armored file'],
  [TEXT + 'x'.repeat(2 ** 16), 'over 64 KiB'],
])('names the cause of a refusal: %#', async (text, cause) => {
  await expect(open(pieces(text, 99))).rejects.toMatchObject(refusal('DECRYPTION_FAILED', cause));
});

it.each([
  [Buffer.from(`\ufeff${TEXT}`, 'utf16le'), 'UTF-16'],
  [Buffer.from('age-encryption.org/v1\r\n'), 'line endings'],
  [Buffer.from('age-encryption.org/v2\n'), 'later version'],
  [Buffer.from('age-encr'), 'cut short'],
  [Buffer.alloc(0), 'is empty'],
])('says what a file is, if it is no age file: %#', async (file, cause) => {
  await expect(open(file)).rejects.toMatchObject(refusal('UNSUPPORTED_FORMAT', cause));
});
