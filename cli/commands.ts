import { bench } from './bench.ts';
import type { Command } from './command.ts';
import { convert } from './convert.ts';
import { deviceCommands } from './device/commands.ts';
import { decrypt, encrypt, inspect, reencrypt } from './encrypt.ts';
import { decapsulate, encapsulate } from './exchange.ts';
import { fingerprint } from './fingerprint.ts';
import { info } from './info.ts';
import { keygen, publicKey } from './keys.ts';
import { open, seal } from './seal.ts';
import { tunnelCommands } from './tunnel/commands.ts';

/** Every command, in the order that `--help` lists them. Importing this runs none. */
export const commands: readonly Command[] = [
  info,
  keygen,
  publicKey,
  fingerprint,
  convert,
  encrypt,
  decrypt,
  reencrypt,
  inspect,
  encapsulate,
  decapsulate,
  seal,
  open,
  ...tunnelCommands,
  bench,
  ...deviceCommands,
];
