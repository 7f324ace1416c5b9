/** The bridge works again at once after abuse, and its errors name the true cause. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { aigis768 } from 'aigis-kem';
import { connect, startEmulator, startRelay } from 'aigis-kem/device';
import * as web from 'aigis-kem/device/web';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { failure, PATIENT } from './support.ts';

vi.stubGlobal('WebSocket', WebSocket);

const ABOUT_WIRES = /PA3|cable|wiring|USB-TTL/;

async function relayedEmulator(...qemuArguments: string[]) {
  const emulator = await startEmulator({ qemuArguments });
  onTestFinished(emulator.stop);
  const { url, close } = await startRelay({ path: emulator.path });
  onTestFinished(close);
  return { emulator, url, close };
}

async function rawPage(url: string) {
  const socket = new WebSocket(url).on('error', () => {});
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  return socket;
}

function expectAboutRelay(error: Error, code: string, message: RegExp) {
  expect(error).toMatchObject(failure(code, message));
  expect(error.message).not.toMatch(ABOUT_WIRES);
  expect(error.message, 'it is not cut off').toMatch(/\.$/);
}

it('gives only the advice that applies, when a TCP port stays silent or is shut', async () => {
  const server = createServer((socket) => socket.resume().on('error', () => {}));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = `ws://127.0.0.1:${server.address().port}/?token=0`;
  const attempt = (options: object) => web.connect({ url, ...options }).catch((error) => error);
  expectAboutRelay(await attempt({ timeoutMs: 100 }), 'DEVICE_TIMEOUT', /device serve.*start\. If/);
  server.on('connection', (socket) => socket.destroy());
  expectAboutRelay(await attempt(PATIENT), 'DEVICE_UNAVAILABLE', /device serve.*start\.$/);
  vi.stubGlobal('location', new URL('https://demo.example/page'));
  onTestFinished(() => void vi.stubGlobal('location', undefined));
  const advice = /--origin https:\/\/demo\.example".*allow it.*Safari/;
  expectAboutRelay(await attempt(PATIENT), 'DEVICE_UNAVAILABLE', advice);
});

describeWith(['qemu-arm'], 'the bridge', () => {
  it('answers the next call after 200 that timed out', async () => {
    const emulator = await startEmulator();
    onTestFinished(emulator.stop);
    const device = await connect({ path: emulator.path, ...PATIENT });
    onTestFinished(device.close);
    const { publicKey, secretKey } = aigis768.keygen();
    const { cipherText, sharedSecret } = aigis768.encapsulate(publicKey);
    const decapsulate = (timeoutMs: number) =>
      device.kem(aigis768).decapsulate(cipherText, secretKey, { timeoutMs });
    const outcomes = await Promise.allSettled(Array.from({ length: 200 }, () => decapsulate(10)));
    expect(outcomes[0].reason).toMatchObject(failure('DEVICE_TIMEOUT', /raise the timeout/));
    expect(outcomes.map(({ reason }) => reason?.message).join()).not.toMatch(ABOUT_WIRES);
    expect(await decapsulate(15_000)).toEqual(sharedSecret);
  });

  it.each([
    ['sends 2 MiB and vanishes', 32, 'terminate'],
    ['sends 128 KiB and vanishes', 2, 'terminate'],
    ['sends 2 MiB and stays', 32, 'resume'],
    ['freezes', 0, 'pause'],
  ])('serves the next page after one that %s', async (_, messages, ending) => {
    const { url } = await relayedEmulator();
    const page = await rawPage(url);
    for (let i = 0; i < messages; i++) {
      await new Promise((sent) => page.send(Buffer.alloc(65_536, 0x80), sent));
    }
    page[ending]();
    const device = await web.connect({ url, ...PATIENT });
    expect(await device.residentKey()).toBeUndefined();
    await device.close();
  });

  it("names the relay when the relay's device is silent", async () => {
    const { url } = await relayedEmulator('-S');
    const error = await web.connect({ url, timeoutMs: 300 }).catch((error) => error);
    expectAboutRelay(error, 'DEVICE_TIMEOUT', /Start the relay again/);
  });

  it('tells an idle page that the emulator has died under the relay', async () => {
    const { emulator, url } = await relayedEmulator();
    const device = await web.connect({ url, ...PATIENT });
    await emulator.stop();
    expectAboutRelay(await device.closed, 'DEVICE_CLOSED', /emulator stopped.*relay again/);
  });

  it('tells an idle page that the relay has stopped', async () => {
    const { url, close } = await relayedEmulator();
    const device = await web.connect({ url, ...PATIENT });
    await close();
    expectAboutRelay(await device.closed, 'DEVICE_CLOSED', /relay has stopped/);
  });

  it('passes on the whole of a long reason', async () => {
    const { url, close } = await startRelay({ path: `./${'é'.repeat(100)}` });
    onTestFinished(close);
    const error = await web.connect({ url, ...PATIENT }).catch((error) => error);
    expectAboutRelay(error, 'DEVICE_UNAVAILABLE', /relay cannot open.*é{100}.*device list/);
  });

  it('ends device serve when its emulator dies', async () => {
    const args = ['dist/cli/main.js', 'device', 'serve', '--emulator', '--timeout', '60000'];
    const serve = spawn(process.execPath, args, { cwd: ROOT });
    onTestFinished(() => void serve.kill('SIGKILL'));
    await once(serve.stdout, 'data');
    const childOf = (pid: number) => Number(execFileSync('pgrep', ['-P', String(pid)]));
    process.kill(childOf(childOf(serve.pid)), 'SIGKILL'); // A shell stands between them.
    const [complaint, [status]] = await Promise.all([text(serve.stderr), once(serve, 'exit')]);
    expect([status, complaint]).toEqual([1, expect.stringMatching(/QEMU has stopped/)]);
  });
});
