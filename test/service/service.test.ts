import { once } from 'node:events';
import { request } from 'node:http';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { encodeKey } from 'aigis-kem/keys';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { MAX_MESSAGE } from '../../examples/service/channel.ts';
import { acceptReply, connect } from '../../examples/service/client.ts';
import { serve } from '../../examples/service/http.ts';
import { serviceRoutes } from '../../examples/service/server.ts';
import { flipped } from '../support/vectors.ts';

const { publicKey, secretKey } = kem.keygen();
const publicKeyFile = encodeKey(kem, publicKey);

async function startService(maxSessions?: number) {
  const { server, url } = await serve(serviceRoutes(secretKey, maxSessions), 0);
  onTestFinished(() => server.close().closeAllConnections());
  async function post(route: string, ...parts: Uint8Array[]) {
    const response = await fetch(url + route, { method: 'POST', body: Buffer.concat(parts) });
    return { status: response.status, body: new Uint8Array(await response.arrayBuffer()) };
  }
  return { url, post };
}

describe('the example service', () => {
  it('keeps clients apart, and takes messages up to its limit', async () => {
    const { url } = await startService();
    const [a, b] = [await connect(url, publicKeyFile), await connect(url, publicKeyFile)];
    await expect(a('x'.repeat(MAX_MESSAGE + 1))).rejects.toThrow('at most');
    for (const [send, text] of [
      [a, '你好'],
      [b, ''],
      [a, 'x'.repeat(MAX_MESSAGE)],
    ]) {
      expect(await send(text)).toBe(`You said: ${text}`);
    }
  });

  it('cannot pass for the holder of another key', async () => {
    const { url } = await startService();
    await expect(connect(url, encodeKey(kem, kem.keygen().publicKey))).rejects.toThrow(
      'does not hold',
    );
  });

  it('refuses a message that is changed, replayed or reflected, and carries on', async () => {
    const { post } = await startService();
    const { cipherText, sharedSecret } = kem.encapsulate(publicKey);
    const reply = (await post('handshake', cipherText)).body;
    const [id, channel] = [reply.slice(0, 16), acceptReply(sharedSecret, reply)];
    const first = channel.encrypt(Buffer.from('one'));
    const status = async (...parts) => (await post('message', ...parts)).status;

    expect(await status(id, reply.slice(16))).toBe(400);
    expect(await status(id, flipped(first, 0))).toBe(400);
    expect(await status(id)).toBe(400);
    const replayedId = (await post('handshake', cipherText)).body.slice(0, 16);
    expect(await status(replayedId, first)).toBe(400);
    const answer = await post('message', id, first);
    expect(`${Buffer.from(channel.decrypt(answer.body))}`).toBe('You said: one');
    expect(await status(id, first)).toBe(400);
    expect(await status(id, channel.encrypt(Buffer.from('two')))).toBe(200);
  });

  it('refuses malformed handshakes and unknown routes', async () => {
    const { post } = await startService();
    for (const [length, status] of [
      [0, 400],
      [1023, 400],
      [1024, 400],
      [1025, 413],
    ]) {
      expect((await post('handshake', new Uint8Array(length))).status).toBe(status);
    }
    expect((await post('public-key')).status).toBe(404);
  });

  it('answers a body that has no end as soon as it is too large, and hangs up', async () => {
    const { url } = await startService();
    const sent = request(`${url}message`, { method: 'POST' });
    sent.write(new Uint8Array(2 * MAX_MESSAGE));
    const [response] = await once(sent, 'response');
    expect(response.statusCode).toBe(413);
    await once(response.resume().socket, 'close');
  });

  it('ends the oldest session when it has too many, and any after five minutes', async () => {
    const { url } = await startService(2);
    const clients = [];
    for (let i = 0; i < 3; i++) clients.push(await connect(url, publicKeyFile));
    await expect(clients[0]('a')).rejects.toThrow('410');
    expect(await clients[1]('b')).toBe('You said: b');
    const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 300_001);
    onTestFinished(() => clock.mockRestore());
    await expect(clients[2]('c')).rejects.toThrow('410');
  });
});
