/** What an earlier release wrote, against the installed package. */
import { join } from 'node:path';
import { expect, it } from 'vitest';
import stored from '../vectors/frozen/0.2.0.json' with { type: 'json' };
import { describeInstalled, installed, sh, workspace } from './install.ts';

describeInstalled('the files of version 0.2.0', [], () => {
  it('open, and keep their fingerprints', () => {
    const folder = workspace('frozen', { ...stored, file: Buffer.from(stored.file, 'base64') });
    const command = join(installed(), 'node_modules/.bin/aigis-kem');
    const run = (line: string) => sh(folder, [command, ...line.split(' ')]);
    const locked = '--key lockedKeyFile --passphrase-file passphrase';
    expect(run('decrypt --key identityFile --in file')).toBe(stored.plaintext);
    expect(run(`decrypt ${locked} --in armoredFile`)).toBe(stored.plaintext);
    expect(run('fingerprint --key recipientFile').trim()).toBe(stored.identityFingerprint);
    expect(run(`fingerprint ${locked}`).trim()).toBe(stored.lockedFingerprint);
  });
});
