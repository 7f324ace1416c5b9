/** A bad argument gives an AigisError, and the next call works. */
import { AigisError, connect, firmwarePath, startEmulator, startRelay } from 'aigis-kem/device';
import * as web from 'aigis-kem/device/web';
import { describe, expect, it, onTestFinished } from 'vitest';
import { StandInPort } from './stand-in.ts';
import { failure, PATIENT } from './support.ts';

function boom(): never {
  throw new Error('boom');
}

const never = () => new Promise(() => {});
const throwingOn = (name: string, rest = {}) => Object.defineProperty(rest, name, { get: boom });

async function expectRefusal(call: () => unknown, code: string, message?: RegExp) {
  const error = await (async () => call())().catch((error) => error);
  expect(error).toBeInstanceOf(AigisError);
  expect(error).toMatchObject(failure(code, message));
}

it.each<[string, () => unknown, string]>([
  ['no options', () => connect(), 'INVALID_ARGUMENT'],
  ['a path in place of options', () => connect('/dev/ttyACM0'), 'INVALID_TYPE'],
  ['both a path and a url', () => connect({ path: 'x', url: 'ws://x' }), 'INVALID_ARGUMENT'],
  ['a path with a zero byte', () => connect({ path: 'none\0' }), 'INVALID_ARGUMENT'],
  ['a url that is no text', () => connect({ url: Object.create(null) }), 'INVALID_ARGUMENT'],
  ['a port that is none', () => web.connect({ port: {} }), 'INVALID_ARGUMENT'],
  ['origins with a hole', () => startRelay({ path: 'x', origins: Array(1) }), 'INVALID_TYPE'],
  ['origins in a string', () => startRelay({ path: 'x', origins: 'https://a' }), 'INVALID_TYPE'],
  ['a number for an image', () => startEmulator({ firmware: 1 }), 'INVALID_TYPE'],
  ['a folder for an image', () => startEmulator({ firmware: '.' }), 'DEVICE_UNAVAILABLE'],
  ['arguments in a string', () => startEmulator({ qemuArguments: '-s' }), 'INVALID_TYPE'],
  ['a zero byte for QEMU', () => startEmulator({ qemuArguments: ['\0'] }), 'DEVICE_UNAVAILABLE'],
  ['an unknown format', () => firmwarePath('hex'), 'INVALID_ARGUMENT'],
])('refuses %s', (_, call, code) => expectRefusal(call, code));

it.each([
  ['connect', () => connect({ path: 'none', timeout: 1 })],
  ["the web's connect", () => web.connect({ port: new StandInPort(), timeout: 1 })],
  ['startRelay', () => startRelay({ path: 'none', timeout: 1 })],
  ['startEmulator', () => startEmulator({ firmware: 'none', timeout: 1 })],
])('%s refuses an option that it does not know', (_, call) =>
  expectRefusal(call, 'INVALID_ARGUMENT', /Unknown option "timeout"/),
);

describe('a call', () => {
  async function connected(port = new StandInPort()) {
    const device = await web.connect({ port, ...PATIENT });
    onTestFinished(device.close);
    return device;
  }

  it('refuses an option that it does not know, and sends nothing', async () => {
    const port = new StandInPort();
    const device = await connected(port);
    const kem = device.kem('Aigis-enc-1');
    const [pk, ct, sk] = ['publicKey', 'cipherText', 'secretKey'].map(
      (name) => new Uint8Array(kem.lengths[name]),
    );
    const sent = port.operations.length;
    for (const [call, ...args] of [
      [device.residentKey],
      [device.eraseResidentKey],
      [device.lastCost],
      [kem.keygen, undefined],
      [kem.keygenResident, undefined],
      [kem.encapsulate, pk, undefined],
      [kem.decapsulate, ct, sk],
    ]) {
      await expectRefusal(() => call(...args, { timeout: 1 }), 'INVALID_ARGUMENT', /"timeout"/);
    }
    await expectRefusal(() => device.residentKey({ signal: {} }), 'INVALID_TYPE');
    expect(port.operations).toHaveLength(sent);
    expect(await device.residentKey()).toBeUndefined();
  });

  it('reads each option once', async () => {
    let reads = 0;
    const options = Object.defineProperty({}, 'timeoutMs', { get: () => (reads++ ? -1 : 60_000) });
    await (await connected()).residentKey(options);
    expect(reads).toBe(1);
  });
});

describe('a Web Serial port', () => {
  const opened = (changes: object) => ({ async open() {}, async close() {}, ...changes });
  const streamOf = (chunk: unknown) => new ReadableStream({ pull: (c) => c.enqueue(chunk) });
  const locked = new WritableStream();
  locked.getWriter();

  it.each([
    ['rejects with nothing', { open: () => Promise.reject() }],
    ['has no streams', { open() {} }],
    ['has a stream that throws', throwingOn('readable', opened({}))],
    ['has a locked stream', opened({ writable: locked, close: boom })],
    ['gives text', opened({ readable: streamOf('text') })],
  ])('that %s is unavailable', (_, port) =>
    expectRefusal(() => web.connect({ port, ...PATIENT }), 'DEVICE_UNAVAILABLE'),
  );

  it('that fails every read times out', () => {
    const failing = () => new ReadableStream({ pull: boom });
    const port = Object.defineProperty(opened({}), 'readable', { get: failing });
    return expectRefusal(() => web.connect({ port, timeoutMs: 20 }), 'DEVICE_TIMEOUT');
  });

  it('that never opens times out', () =>
    expectRefusal(
      () => web.connect({ port: { open: never }, timeoutMs: 1 }),
      'DEVICE_TIMEOUT',
      /still opening/,
    ));
});
