import { aigis768X25519 } from 'aigis-kem/hybrid';
import { fingerprint } from '../ts/keys/fingerprint.ts';
import { defineCommand } from './command.ts';
import { FORMAT_FLAGS, fileFlag, keyFlag, SECRET_KEY_FLAGS } from './flags.ts';
import { formatOf, keyOutput, publicHalf } from './formats.ts';
import { prepareFiles } from './io/clashes.ts';
import { naming, sourceName } from './io/input.ts';
import { deliver } from './io/output.ts';
import { onTerminal, STANDARD } from './io/standard.ts';
import { readKey } from './key-flag.ts';
import { askNewPassphrase } from './passphrase.ts';

const KEY_WRITER_FLAGS = {
  ...SECRET_KEY_FLAGS,
  format: {
    ...FORMAT_FLAGS.format,
    help: 'text (key files), age (as age reads them), or raw (bare bytes; needs --kem)',
  },
} as const;

export const keygen = defineCommand({
  name: 'keygen',
  summary: 'Make a key pair',
  flags: {
    out: fileFlag('o', 'The secret key, with mode 0600, or - for standard output'),
    'public-out': {
      type: 'string',
      value: 'FILE',
      help: 'The public key, or - for standard output',
    },
    ...KEY_WRITER_FLAGS,
    kem: { type: 'string', value: 'NAME', help: `The KEM (default: ${aigis768X25519.name})` },
    passphrase: { type: 'boolean', help: 'Ask for a passphrase that protects the secret key' },
  },
  examples: [
    'aigis-kem keygen --out server.key --public-out server.pub',
    'aigis-kem keygen --passphrase --format age --out me.key --public-out me.txt',
    'aigis-kem keygen --kem Aigis-enc-768 --json',
    'aigis-kem keygen --kem AIGIS_ENC_2 --format raw --out sk.bin --public-out pk.bin',
  ],
  async run(flags) {
    const format = formatOf(flags, { writesKey: true });
    const publicPath = flags['public-out'] ?? (flags.json ? STANDARD : undefined);
    prepareFiles({ ...flags, 'public-out': publicPath }, { binary: format.raw });
    const isLocked = flags.passphrase || flags['passphrase-file'] !== undefined;
    const passphrase = isLocked
      ? await askNewPassphrase(flags['passphrase-file'], flags)
      : undefined;
    const kem = format.kem ?? aigis768X25519;
    const { secretKey, publicKey } = kem.keygen();
    const outputs = [
      await keyOutput(flags.out, format, { kem, type: 'secret', key: secretKey }, { passphrase }),
    ];
    if (publicPath !== undefined) {
      outputs.push(await keyOutput(publicPath, format, { kem, type: 'public', key: publicKey }));
    }
    await deliver({ kem: kem.name }, outputs, flags);
    if (onTerminal(2)) console.error(`Fingerprint: ${fingerprint(kem, publicKey)}`);
  },
});

export const publicKey = defineCommand({
  name: 'public-key',
  summary: 'Check a secret key, and give its public key',
  flags: {
    key: keyFlag('secret'),
    out: fileFlag('o', 'The public key, or - for standard output'),
    ...KEY_WRITER_FLAGS,
  },
  examples: [
    'aigis-kem public-key --key server.key',
    'aigis-kem public-key --key server.key --format age',
    'printenv SERVER_KEY | aigis-kem public-key --out from-env.pub',
  ],
  async run(flags) {
    const format = formatOf(flags, { writesKey: true });
    prepareFiles(flags, { binary: format.raw });
    const key = await readKey(flags, format, 'secret');
    const output = await naming(sourceName(flags.key), () =>
      keyOutput(flags.out, format, publicHalf(key)),
    );
    await deliver({ kem: key.kem.name }, [output], flags);
  },
});
