import { once } from 'node:events';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { connect } from 'aigis-kem/net';
import { expect, it, onTestFinished, vi } from 'vitest';
import { encodeMessage, readMessages } from '../../examples/service/messages.ts';
import { createService } from '../../examples/service/service.ts';

const [server, known, unknown] = kem.keygenMany(3);

async function collect(source) {
  const texts = [];
  for await (const text of readMessages(source)) texts.push(text);
  return texts;
}

async function startService() {
  const service = createService(server.secretKey, [known.publicKey]);
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  await once(service.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => log.mockRestore() ?? void service.close());
  const to = { host: '127.0.0.1', port: service.address().port, peerKey: server.publicKey };
  const ask = (bytes, { secretKey } = known) => collect(connect({ ...to, secretKey }).end(bytes));
  return { ask, log };
}

it('reads the same messages however the bytes are cut', async () => {
  const texts = ['你好 🔑', '', '\ufeff"a"\nb\r\n\u2028'];
  const bytes = Buffer.concat(texts.map(encodeMessage));
  expect(await collect(Array.from(bytes, (byte) => Uint8Array.of(byte)))).toEqual(texts);
  expect(await collect([bytes])).toEqual(texts);
});

it('refuses an unknown client, and answers a known one up to the limit', async () => {
  const { ask } = await startService();
  await expect(ask('"Hi"\n', unknown)).rejects.toMatchObject({ code: 'HANDSHAKE_FAILED' });
  const texts = Array(40).fill('\0'.repeat(16_384));
  const replies = await ask(Buffer.concat(texts.map(encodeMessage)));
  expect(replies).toEqual(texts.map((text) => `You said: ${text}`));
});

it('drops a client that breaks the protocol, logs none of its text, and carries on', async () => {
  const { ask, log } = await startService();
  for (const [bytes, reason] of [
    [
      encodeMessage('x'.repeat(16_385)),
      'A message is at most 16384 bytes, and this one has 16385.',
    ],
    ['x'.repeat(100_001), 'A line is over 100000 characters.'],
    ['\x1b[2J\n', 'A line is not a JSON string.'],
    ['{}\n', 'A line is not a JSON string.'],
    ['"cut', 'The last line has no end.'],
  ]) {
    await expect(ask(bytes)).rejects.toMatchObject({ code: 'SESSION_CLOSED' });
    expect(log).toHaveBeenLastCalledWith(`A connection failed: ${reason}`);
  }
  expect(await ask('"Hi"\n')).toEqual(['You said: Hi']);
});
