import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Duplex } from 'node:stream';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { initiate } from 'aigis-kem/session';
import { expect, it, onTestFinished } from 'vitest';
import { HARDWARE, linkImage } from '../../scripts/m4/build.ts';
import { buildFolder } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { requireTool } from '../../scripts/shared/tools.ts';
import { hex } from '../support/bytes.ts';
import { builtLibrary } from './built.ts';
import { MACHINE } from './qemu.ts';
import { random } from './support.ts';

describeWith(['arm-gcc', 'qemu-arm'], 'a live session between Node and QEMU', () => {
  it('echoes messages of every alignment, with the chip as the responder', async () => {
    const folder = buildFolder('test-m4', 'echo');
    const inputs = ['test/m4/echo.c', ...HARDWARE, builtLibrary(), '-Inative/m4/firmware'];
    const elf = linkImage(join(folder, 'echo.elf'), ...inputs);
    const child = spawn(requireTool('qemu-arm'), [...MACHINE, '-serial', 'stdio', '-kernel', elf]);
    onTestFinished(() => void child.kill('SIGKILL'));
    await once(child.stdout, 'readable');
    expect(String(child.stdout.read())).toBe('!');

    const peerKey = aigis768X25519.getPublicKey(new Uint8Array(32).with(0, 7));
    const line = Duplex.from({ readable: child.stdout, writable: child.stdin });
    const session = await initiate(line, { peerKey, timeoutMs: 100_000 });
    for (const length of [...Array(66).keys(), 127, 128, 3072 - 19]) {
      await session.send(random('message', length));
      expect(hex(await session.receive())).toBe(hex(random('message', length)));
    }
    await session.end();
    expect(await session.receive()).toBeUndefined();
  });
});
