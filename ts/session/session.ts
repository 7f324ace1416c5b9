/** A channel as whole messages and promises. */
import { checkSignal, onAbort } from '../shared/abort.ts';
import { byteLength } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import { checkOptions } from '../shared/options.ts';
import type { Bytes } from '../shared/types.ts';
import { ByteQueue } from './byte-queue.ts';
import { type Channel, RecordType } from './channel.ts';
import type { Session } from './types.ts';
import { Deferred, Queue } from './waiting.ts';

/** There is room to send while no more than this is unwritten. */
const ROOM_BYTES = 256 * 1024;
/** In this time a peer must add a 1,024th to a message that it has begun, so a trickle fails too. */
const STALL_MS = 30_000;
const DONE = /* @__PURE__ */ Promise.resolve();

export function openSession(channel: Channel, maxMessageBytes: number): Session {
  const { wire, id, peerKey, localKey } = channel;
  const receivers = new Queue<Deferred<Bytes | undefined>>();
  /** Messages that were read before they were asked for. */
  const ahead = new Queue<Bytes>();
  const parts = new ByteQueue();
  const closed = new Deferred<AigisError | undefined>();
  let room: Deferred<void> | undefined;
  let ending: Deferred<void> | undefined;
  /** The next message was asked for, so it is read to its end, even if that call gives up. */
  let asked = false;
  let stall: { timer: ReturnType<typeof setTimeout>; enough: number } | undefined;

  /** One record is read ahead, to notice the peer's end. A stream that has stopped is read out. */
  const wantsRecord = (): boolean =>
    asked || wire.stopped || (ahead.isEmpty && !channel.insideMessage);
  const hasRoom = (): boolean => !channel.resting && wire.unwritten <= ROOM_BYTES;

  function watchForStall(): void {
    const owed = !wire.stopped && wantsRecord() && (channel.insideMessage || wire.unread > 0);
    if (stall && owed && wire.received < stall.enough) return;
    clearTimeout(stall?.timer);
    stall = undefined;
    if (!owed) return;
    const timer = setTimeout(() => {
      const message = `The peer stalled inside a message for ${STALL_MS} ms.`;
      channel.fail(new AigisError('SESSION_CLOSED', message));
    }, STALL_MS);
    stall = { timer, enough: wire.received + 1 + (parts.length >> 10) };
  }

  function accept(data: Bytes): void {
    if (parts.length + data.length > maxMessageBytes) {
      const message = `The peer sent a message of over ${maxMessageBytes} bytes. Have it send smaller ones, or raise maxMessageBytes.`;
      throw new AigisError('INVALID_LENGTH', message);
    }
    if (channel.insideMessage || parts.length > 0) parts.push(data);
    if (channel.insideMessage) return;
    const message = parts.length > 0 ? parts.take() : new Uint8Array(data);
    if (!receivers.isEmpty) receivers.take()?.resolve(message);
    else ahead.add(message);
    asked = !receivers.isEmpty;
  }

  function advance(): void {
    while (wantsRecord() && channel.read(accept));
    watchForStall();
    const { failure, peerEnded } = channel;
    while (peerEnded && !receivers.isEmpty) receivers.take()?.resolve(undefined);
    while (failure && !receivers.isEmpty) receivers.take()?.reject(failure);
    if (failure) {
      parts.erase();
      for (const waiting of [room, ending]) void waiting?.reject(failure);
    }
    if (room && hasRoom()) {
      room.resolve();
      room = undefined;
    }
    if (ending && channel.ended) {
      ending.resolve();
      ending = undefined;
    }
    if (wire.released) closed.resolve(failure);
  }

  function receive(options?: { signal?: AbortSignal }): Promise<Bytes | undefined> {
    let signal: AbortSignal | undefined;
    try {
      checkOptions(options, ['signal']);
      signal = checkSignal(options?.signal);
    } catch (error) {
      return Promise.reject(error);
    }
    const message = ahead.take();
    if (message) {
      advance();
      return Promise.resolve(message);
    }
    const receiver = new Deferred<Bytes | undefined>();
    const link = receivers.add(receiver);
    asked = true;
    if (signal) {
      const stopListening = onAbort(signal, (reason) => receivers.take(link)?.reject(reason));
      receiver.promise.then(stopListening, stopListening);
    }
    advance();
    return receiver.promise;
  }

  /** Encrypts at once, so the caller may reuse `message`, and the order is that of the calls. */
  function send(message: Uint8Array): Promise<void> {
    try {
      if (channel.ending && !channel.failure)
        throw new AigisError('SESSION_CLOSED', 'Nothing can be sent after end().');
      byteLength(message, 'message');
      channel.send([message], RecordType.more);
    } catch (error) {
      return Promise.reject(error);
    }
    if (channel.failure) return new Deferred<void>().reject(channel.failure);
    if (hasRoom()) return DONE;
    room ??= new Deferred();
    return room.promise;
  }

  function end(): Promise<void> {
    if (channel.failure) return new Deferred<void>().reject(channel.failure);
    if (channel.ended) return DONE;
    ending ??= new Deferred();
    const { promise } = ending;
    channel.end();
    return promise;
  }

  function destroy(): void {
    channel.destroy();
    if (!channel.failure) return;
    while (!ahead.isEmpty) ahead.take()?.fill(0);
  }

  function iterate(): AsyncIterableIterator<Bytes> {
    let finished = false;
    return {
      async next() {
        const value = await receive();
        finished = !value;
        return value ? { done: false, value } : { done: true, value };
      },
      async return() {
        if (!finished) destroy();
        return { done: true, value: undefined };
      },
      [Symbol.asyncIterator]: iterate,
    };
  }

  channel.onChange = advance;
  advance();
  return Object.freeze({
    peerKey,
    localKey,
    id,
    closed: closed.promise,
    send,
    receive,
    end,
    destroy,
    [Symbol.asyncIterator]: iterate,
  });
}
