/** A sample of the wire's format, which every release must keep. */
import { createHash } from 'node:crypto';
import { kems } from 'aigis-kem';
import { connect, startEmulator } from 'aigis-kem/device';
import { expect, it, onTestFinished, vi } from 'vitest';
import { FrameParser } from '../../device-bridge/frame.ts';
import { serialTransport } from '../../device-bridge/serial.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import recording from './protocol-1.json';
import { PATIENT } from './support.ts';

describeWith(['qemu-arm'], "protocol 1's recorded requests", () => {
  it('get the replies that they always did', async () => {
    const { path, stop } = await startEmulator();
    onTestFinished(stop);
    const device = await connect({ path, ...PATIENT });
    await device.residentKey(); // Any repeats of the greeting have now been answered.
    await device.close();
    const heard: number[] = [];
    const line = await serialTransport(
      path,
      115_200,
    )({ data: (chunk) => heard.push(...chunk), lost() {} });
    onTestFinished(line.close);
    async function replyTo(request: string) {
      await line.write(Buffer.from(request, 'base64'));
      await vi.waitUntil(() => heard.at(-1) === 0x03, { timeout: PATIENT.timeoutMs, interval: 5 });
      return Buffer.from(heard.splice(0));
    }
    const messageIn = (frame: Buffer) => Buffer.from(new FrameParser().parse(frame)[0].message);

    const identity = messageIn(await replyTo(recording.identify));
    expect([...identity.subarray(0, 2)]).toEqual([1, 0x80]);
    const text = identity.toString('latin1', 12);
    expect(text).toMatch(/^([ -~]+\0)+$/);
    expect(text.split('\0').slice(1, 11)).toEqual(kems.map(({ name }) => name));
    for (const { call, request, replySha256 } of recording.calls) {
      const digest = createHash('sha256')
        .update(await replyTo(request))
        .digest('hex');
      expect(digest, call).toBe(replySha256);
    }
    expect(messageIn(await replyTo(recording.lastCost))).toHaveLength(7 + 8);
  });
});
