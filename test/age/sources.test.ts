/** What `encrypt` and `decrypt` read from, and how they stop. */
import { createReadStream, openAsBlob } from 'node:fs';
import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { runInNewContext } from 'node:vm';
import { armor } from 'age-encryption';
import { decrypt, encrypt } from 'aigis-kem/age';
import { expect, it, vi } from 'vitest';
import { locked, sandbox } from '../cli/sandbox.ts';
import { expectFailure } from '../support/failure.ts';
import {
  CHUNK,
  dataOf,
  drain,
  expectSame,
  open,
  pieces,
  publicKey,
  refusal,
  seal,
  secretKey,
} from './support.ts';

const DATA = dataOf(20 * CHUNK + 7);

function onDisk(bytes) {
  const { write, path } = sandbox();
  write('file', bytes);
  return path('file');
}

function shared(bytes) {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

it.each(
  Object.entries({
    'a view': (bytes) => Buffer.concat([Buffer.from('xyz'), bytes]).subarray(3),
    'an ArrayBuffer': (bytes) => new Uint8Array(bytes).buffer,
    'shared memory': shared,
    'another realm’s array': (bytes) => runInNewContext('new Uint8Array(bytes)', { bytes }),
    'a File': (bytes) => new File([bytes], 'name'),
    'a file opened as a Blob': (bytes) => openAsBlob(onDisk(bytes)),
    'a web stream': (bytes) => new Response(bytes).body,
    'a Node stream': (bytes) => createReadStream(onDisk(bytes)),
    'a generator that reuses a small buffer': (bytes) => pieces(bytes, 1000),
    'a generator that reuses a large buffer': (bytes) => pieces(bytes, 17 * CHUNK),
  }),
)('reads %s', async (_, make) => {
  expectSame(await open(await make(await seal(await make(DATA)))), DATA);
});

it('reads a web stream that refills its one buffer while a key is slow to open the header', async () => {
  const file = armor.decode(await locked(DATA.subarray(0, 1000), 'sesame'));
  const source = pieces(file, 500);
  async function pull(controller) {
    await setImmediate();
    const { done, value } = await source.next();
    if (done) controller.close();
    else controller.enqueue(value);
  }
  const stream = decrypt(new ReadableStream({ pull }), [{ passphrase: 'sesame' }]);
  expectSame(await buffer(stream), DATA.subarray(0, 1000));
});

it('refuses anything else, and strings in a stream', async () => {
  for (const source of ['text', undefined, [DATA], new Uint16Array(1), new Response(''), {}]) {
    expectFailure(() => seal(source), 'INVALID_TYPE', 'source must be');
    expectFailure(() => open(source), 'INVALID_TYPE', 'source must be');
  }
  for (const chunk of ['text', '', 7, new ArrayBuffer(1)]) {
    const stream = Readable.from([DATA, chunk]);
    await expect(seal(stream)).rejects.toMatchObject(refusal('INVALID_TYPE'));
    await vi.waitUntil(() => stream.destroyed);
  }
});

it('does not take a spent source for an empty one', async () => {
  const [node, web, moved] = [Readable.from([DATA]), new Response('x').body, new ArrayBuffer(1)];
  await Promise.all([seal(node), seal(web)]);
  structuredClone(moved, { transfer: [moved] });
  for (const source of [node, web]) {
    expectFailure(() => seal(source), 'INVALID_ARGUMENT', 'has been read');
  }
  expectFailure(() => seal(moved), 'INVALID_LENGTH', 'transferred');
  const bytes = new Uint8Array(DATA);
  const stream = encrypt(bytes, [publicKey]);
  structuredClone(bytes.buffer, { transfer: [bytes.buffer] });
  await expect(buffer(stream)).rejects.toMatchObject(refusal('INVALID_LENGTH', 'transferred'));
});

it('loses nothing of a Node stream that flows or fails before it is read', async () => {
  const flowing = createReadStream(onDisk(DATA)).on('data', () => {});
  const missing = createReadStream(`${onDisk('')}.missing`);
  const streams = [flowing, missing].map((source) => encrypt(source, [publicKey]));
  await setTimeout(50);
  expectSame(await open(streams[0]), DATA);
  await expect(buffer(streams[1])).rejects.toMatchObject({ code: 'ENOENT' });
});

it.each([0, 1, CHUNK, 2 * CHUNK + 1])(
  'makes no file that opens of a source that fails after %i bytes',
  async (length) => {
    const cause = new Error('The disk is gone');
    for (const isArmored of [false, true]) {
      async function* failing() {
        yield DATA.subarray(0, length);
        throw cause;
      }
      const { bytes, error } = await drain(encrypt(failing(), [publicKey], { armor: isArmored }));
      expect(error).toBe(cause);
      await expect(open(bytes)).rejects.toMatchObject({ code: 'DECRYPTION_FAILED' });
    }
  },
);

it('fails for a Node stream that is destroyed with no error', async () => {
  const source = new PassThrough();
  const sealing = seal(source);
  source.write(DATA, () => source.destroy());
  await expect(sealing).rejects.toMatchObject({ code: 'ERR_STREAM_PREMATURE_CLOSE' });
});

it.each([encrypt, decrypt])('cancels a silent source, before or during a read: %o', async (run) => {
  for (const reads of [0, 3]) {
    const cancel = vi.fn();
    const node = new PassThrough();
    for (const source of [node, new ReadableStream({ cancel })]) {
      const reader = run(source, [run === encrypt ? publicKey : secretKey]).getReader();
      for (let i = 0; i < reads; i++) reader.read();
      await setImmediate();
      await reader.cancel('enough');
    }
    expect([node.destroyed, cancel.mock.calls]).toEqual([true, [['enough']]]);
  }
});

it('reads no further ahead than it is read, and ends a generator on a cancel or an error', async () => {
  const state = { given: 0, ended: 0 };
  async function* endless() {
    try {
      for (; ; state.given++) yield new Uint8Array(CHUNK);
    } finally {
      state.ended++;
    }
  }
  const reader = encrypt(endless(), [publicKey]).getReader();
  for (let i = 0; i < 5; i++) await reader.read();
  await setTimeout(20);
  await reader.cancel();
  expect(state).toEqual({ given: 3, ended: 1 });
  await expect(open(endless())).rejects.toMatchObject(refusal('UNSUPPORTED_FORMAT'));
  await vi.waitUntil(() => state.ended === 2);
});

it('lets timers run during a long array', async () => {
  let hasRun = false;
  setTimeout(0).then(() => {
    hasRun = true;
  });
  await encrypt(new Uint8Array(2 ** 25 + 1), [publicKey]).pipeTo(new WritableStream());
  expect(hasRun).toBe(true);
});
