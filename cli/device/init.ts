/** `device init`: a project for a sensor of one's own, with its keys and its server. */
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { GENERATED, shippedPath } from '../../device-bridge/firmware.ts';
import { encodeKey } from '../../ts/keys.ts';
import { defineCommand } from '../command.ts';
import { attempt, failure } from '../io/errors.ts';
import { quoted } from './binaries.ts';

const SECRETS = ['keys.h', 'server.key'];

function copySources(folder: string): void {
  cpSync(shippedPath('device-bridge/starter'), folder, { recursive: true });
  const hardware = shippedPath('native/m4/firmware');
  for (const file of readdirSync(hardware, { withFileTypes: true })) {
    if (file.isFile()) cpSync(join(hardware, file.name), join(folder, 'board', file.name));
  }
  for (const name of ['aigis.h', 'libaigis-m4.a']) {
    cpSync(shippedPath(GENERATED, name), join(folder, 'lib', name));
  }
}

function cArray(name: string, bytes: Uint8Array): string {
  const items = Array.from(bytes, (byte, i) => `${i % 16 === 0 ? '\n   ' : ''} ${byte},`);
  return `static const uint8_t ${name}[] = {${items.join('')}\n};\n`;
}

function writeKeys(folder: string): void {
  const [sensor, server] = [kem.keygen(), kem.keygen()];
  const files = {
    'keys.h': [
      "/* One sensor's keys. Keep this file private. */\n#include <stdint.h>\n",
      cArray('SENSOR_SECRET_KEY', sensor.secretKey),
      cArray('SERVER_PUBLIC_KEY', server.publicKey),
    ].join('\n'),
    'server.key': encodeKey(kem, server.secretKey),
    'server.pub': encodeKey(kem, server.publicKey),
    'sensors.pub': encodeKey(kem, sensor.publicKey),
    '.gitignore': [...SECRETS, 'first-seed', '*.bin', '*.elf', 'node_modules', ''].join('\n'),
  };
  for (const { secretKey } of [sensor, server]) secretKey.fill(0);
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(folder, name), text, { mode: SECRETS.includes(name) ? 0o600 : 0o666 });
  }
}

/** The server imports this package, which is in reach only inside a project that has it. */
function linkPackage(folder: string): void {
  const searched = createRequire(join(folder, 'server.mjs')).resolve.paths('aigis-kem') ?? [];
  const above = searched.filter((path) => folder.startsWith(resolve(path, '..')));
  if (above.some((path) => existsSync(join(path, 'aigis-kem')))) return;
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(shippedPath(), join(folder, 'node_modules', 'aigis-kem'), 'junction');
  // Without this, installing another package would remove the link.
  const manifest = { private: true, dependencies: { 'aigis-kem': `file:${shippedPath()}` } };
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** The folder must be empty, and a failure leaves it so. */
function writeProject(folder: string): void {
  try {
    copySources(folder);
    writeKeys(folder);
    linkPackage(folder);
  } catch (error) {
    for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
    throw error;
  }
}

export const deviceInit = defineCommand({
  name: 'device init',
  summary: "Write a sensor's firmware and its server into a new folder",
  operand: 'FOLDER',
  flags: {},
  examples: ['aigis-kem device init my-sensor'],
  run({ operand = '' }, print) {
    const folder = resolve(operand);
    const present = attempt(`make the folder ${operand}`, () => {
      mkdirSync(folder, { recursive: true });
      return readdirSync(folder);
    });
    if (present.length > 0) {
      throw failure('EEXIST', `${operand} already has files. Name a new folder, or an empty one.`);
    }
    attempt(`write to ${operand}`, () => writeProject(folder));
    const steps = [
      `cd ${quoted(operand)}`,
      'make       # sensor.bin, for one board. It needs arm-none-eabi-gcc',
      'make run   # the sensor in QEMU, against server.mjs',
    ];
    print({ folder }, `Wrote a sensor, its server and their keys. Next:\n${steps.join('\n')}`);
  },
});
