import { defineCommand } from './command.ts';
import { fileFlag, keyFlag, PUBLIC_KEY_FLAGS, SECRET_KEY_FLAGS } from './flags.ts';
import { bytesOutput, formatOf, readCipherText } from './formats.ts';
import { prepareFiles } from './io/clashes.ts';
import { deliver } from './io/output.ts';
import { readKey } from './key-flag.ts';

export const encapsulate = defineCommand({
  name: 'encapsulate',
  summary: 'Make a shared secret, and the ciphertext that carries it to a public key',
  flags: {
    key: keyFlag('public'),
    out: fileFlag('o', 'The ciphertext, or - for standard output'),
    'secret-out': fileFlag('s', 'The shared secret, with mode 0600, or - for standard output'),
    ...PUBLIC_KEY_FLAGS,
  },
  examples: [
    'aigis-kem encapsulate --key server.pub --out ciphertext.hex',
    'aigis-kem encapsulate --key server.pub --json',
    'aigis-kem encapsulate --kem AIGIS_ENC_2 --format raw --key pk.bin --out ct.bin --secret-out ss.bin',
  ],
  async run(flags) {
    const format = formatOf(flags);
    prepareFiles(flags, { binary: format.raw });
    const { kem, key } = await readKey(flags, format, 'public');
    const { cipherText, sharedSecret } = kem.encapsulate(key);
    const outputs = [
      bytesOutput('cipherText', flags.out, format, cipherText),
      bytesOutput('sharedSecret', flags['secret-out'], format, sharedSecret),
    ];
    await deliver({ kem: kem.name }, outputs, flags);
  },
});

export const decapsulate = defineCommand({
  name: 'decapsulate',
  summary: 'Recover a shared secret from its ciphertext',
  flags: {
    key: keyFlag('secret'),
    in: fileFlag('i', 'The ciphertext, or - for standard input'),
    out: fileFlag('o', 'The shared secret, with mode 0600, or - for standard output'),
    ...SECRET_KEY_FLAGS,
  },
  examples: [
    'aigis-kem decapsulate --key server.key --in ciphertext.hex',
    'aigis-kem decapsulate --kem AIGIS_ENC_2 --format raw --key sk.bin --in ct.bin --out same.bin',
  ],
  async run(flags) {
    const format = formatOf(flags);
    prepareFiles(flags, { binary: format.raw });
    const { kem, key } = await readKey(flags, format, 'secret');
    const sharedSecret = kem.decapsulate(await readCipherText(flags.in, format, kem), key);
    const output = bytesOutput('sharedSecret', flags.out, format, sharedSecret);
    await deliver({ kem: kem.name }, [output], flags);
  },
});
