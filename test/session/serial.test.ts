/** Sessions on the `serialport` package, over two real pseudo-terminals. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SerialPort } from 'serialport';
import { expect, it, onTestFinished, vi } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { bytesOf } from '../support/bytes.ts';
import { bytes, connect, eventually, failure, text } from './support.ts';

async function cable(opened = false) {
  const modem = spawn('python3', [join(import.meta.dirname, 'null-modem.py')]);
  onTestFinished(() => void modem.kill());
  const paths = `${await once(modem.stdout, 'data')}`.trim().split(' ');
  const ports = paths.map((path) => new SerialPort({ path, baudRate: 115_200 }));
  if (opened) await Promise.all(ports.map((port) => once(port, 'open')));
  const [near, far] = await connect(ports);
  const closed = () => eventually(() => expect(ports.some(({ port }) => port.isOpen)).toBe(false));
  return { near, far, ports, closed, unplug: () => modem.stdin.end() };
}

describeWith(['linux', 'python'], 'a serial port', () => {
  it.each([false, true])(
    'carries both sides talking at once (already open: %s)',
    async (opened) => {
      const { near, far, closed } = await cable(opened);
      async function talk(session, ours: string, theirs: string) {
        const messages = (label) =>
          [50_000, 3, 200_000, 10].map((n) => Buffer.from(bytesOf(label, n)));
        const sending = Promise.all([...messages(ours).map(session.send), session.end()]);
        for (const message of messages(theirs))
          expect(message.equals(await session.receive())).toBe(true);
        await sending;
        expect(await session.closed).toBeUndefined();
      }
      await Promise.all([talk(near, 'near', 'far'), talk(far, 'far', 'near')]);
      await closed();
    },
  );

  it('finishes a send that was waiting for the line when the other side spoke', async () => {
    const { near, far, ports } = await cable();
    const sending = near.send(new Uint8Array(800_000));
    const awaits = (event) => expect(ports[0].port.poller.listenerCount(event)).toBe(1);
    await eventually(() => expect(ports[1].readableLength).toBeGreaterThanOrEqual(65_536));
    await sleep(100);
    await eventually(() => awaits('writable'));
    await far.send(bytes('meanwhile'));
    expect(text(await near.receive())).toBe('meanwhile');
    await eventually(() => awaits('readable'));
    expect(await far.receive()).toHaveLength(800_000);
    await sending;
  });

  it('is idle while its reader is slow', async () => {
    const { near, far, ports } = await cable();
    for (let i = 0; i < 10; i++)
      for (const session of [near, far]) void session.send(new Uint8Array(60_000));
    await eventually(() => expect(ports.every((port) => port.readableLength >= 65_536)).toBe(true));
    const events = ports.map(({ port }) => vi.spyOn(port.poller, 'emit').mock.calls);
    await sleep(100);
    expect(events.flat().length).toBeLessThan(200);
  });

  it.each(['between two receives', 'under a receive', 'under a flood'])(
    'unplugged %s, fails the session',
    async (when) => {
      const { near, far, closed, unplug } = await cable();
      await near.send(bytes('one'));
      expect(text(await far.receive())).toBe('one');
      const reading =
        when === 'between two receives'
          ? undefined
          : (async () => {
              for (;;) await far.receive();
            })();
      reading?.catch(String);
      if (when === 'under a flood') void near.send(new Uint8Array(8_000_000));
      unplug();
      expect((await far.closed).code).toBe('SESSION_CLOSED');
      await failure(reading ?? far.receive(), 'SESSION_CLOSED');
      await closed();
    },
  );
});
