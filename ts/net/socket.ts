/** A channel as a Duplex, with the members of `net.Socket` that libraries use. */
import type { AddressInfo, Socket } from 'node:net';
import { Duplex, type DuplexOptions } from 'node:stream';
import { ByteQueue } from '../session/byte-queue.ts';
import { type Channel, RecordType } from '../session/channel.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';

type Callback = (error?: Error | null) => void;

/** About a record. Writes that wait share a system call, and so do reads. */
const HIGH_WATER_MARK = 64 * 1024;

export class SecureSocket extends Duplex {
  /** The peer's proven public key. An anonymous client has none. */
  peerKey: Bytes | undefined;
  /** The public key that this side used. */
  localKey: Bytes | undefined;
  /** 32 bytes that both sides share and no other connection has. */
  id: Bytes | undefined;
  readonly encrypted = true;
  /** True until the handshake has finished. */
  connecting = true;
  bytesRead = 0;
  bytesWritten = 0;

  readonly #raw: Socket;
  readonly #data = new ByteQueue();
  #channel: Channel | undefined;
  /** A write or the end that waits for the handshake. */
  #held: ((channel: Channel) => void) | undefined;
  /** Its callback, which then waits until the system has taken it. */
  #written: Callback | undefined;
  #wantsData = true;
  #reading = false;
  /** The reader asked for more bytes than there were. */
  #starved = false;
  /** `bytesWritten` when an HTTP exchange last finished. */
  #idleAt = -1;

  constructor(raw: Socket, options: DuplexOptions) {
    super({ highWaterMark: HIGH_WATER_MARK, ...options });
    this.#raw = raw;
    raw.on('timeout', () => this.emit('timeout'));
    this.on('free', () => SecureSocket.markIdle(this));
  }

  /**
   * `node:http` destroys the kept-alive sockets that it no longer needs. If nothing more is written
   * after this call, that cuts nothing short, and so the peer is sent an end.
   */
  static markIdle(socket: SecureSocket): void {
    socket.#idleAt = socket.bytesWritten;
  }

  /** Gives a socket its channel. It is static so that users of the type do not see it. */
  static open(socket: SecureSocket, channel: Channel, announce: () => void): void {
    if (socket.destroyed) {
      channel.destroy();
      return;
    }
    const { peerKey, localKey, id } = channel;
    Object.assign(socket, { peerKey, localKey, id, connecting: false });
    socket.#channel = channel;
    socket.#held?.(channel);
    socket.#held = undefined;
    // Listeners come first, since what has already arrived may be an error.
    try {
      announce();
    } finally {
      channel.onChange = () => socket.#advance(channel);
      channel.onChange();
    }
  }

  #advance(channel: Channel): void {
    if (this.destroyed) return;
    // The stream keeps the process alive, unless `unref` was called.
    channel.idleTimer?.unref();
    this.#pull(channel);
    const { wire } = channel;
    if (wire.released || (wire.unwritten === 0 && !channel.resting)) {
      // An end that finds the peer gone has lost no data, and reading tells whether the peer ended.
      const lost = wire.unwritten > 0 && !channel.ending;
      this.#finishWrite(lost ? (channel.failure ?? wire.error) : null);
    }
    if (this.#failsNow()) this.destroy(channel.failure);
  }

  #finishWrite(error: Error | null): void {
    const written = this.#written;
    this.#written = undefined;
    written?.(error);
  }

  /** Pushes all the records that have arrived as one chunk, whether or not they finish a message. */
  #pull(channel: Channel): void {
    if (this.#reading) return;
    this.#reading = true;
    const data = this.#data;
    const gather = (bytes: Bytes): void => data.push(bytes);
    try {
      while (this.#wantsData && !this.destroyed) {
        while (data.length < HIGH_WATER_MARK && channel.read(gather));
        const { length } = data;
        if (length === 0 && !channel.peerEnded) break;
        this.#wantsData = false;
        this.bytesRead += length;
        if (this.push(length > 0 ? data.take() : null)) this.#wantsData = true;
      }
    } finally {
      this.#reading = false;
    }
  }

  /** What came before a failure is read first. After the peer's end, only a write can fail. */
  #failsNow(): boolean {
    const channel = this.#channel;
    if (!channel?.failure || this.#reading) return false;
    if (channel.timedOut) return true;
    if (channel.peerEnded) return channel.failure.code !== 'SESSION_CLOSED';
    return this.readableLength === 0 || this.#starved;
  }

  override read(size?: number): ReturnType<Duplex['read']> {
    const chunk = super.read(size);
    if (size !== 0) this.#starved = chunk === null && size !== undefined;
    // The reader has this chunk to deal with first.
    if (this.#failsNow()) setImmediate(() => this.destroy(this.#channel?.failure));
    return chunk;
  }

  override _read(): void {
    this.#wantsData = true;
    if (!this.#reading) this.#channel?.onChange();
  }

  #send(step: (channel: Channel) => void, callback: Callback): void {
    this.#written = callback;
    if (this.#channel) step(this.#channel);
    else this.#held = step;
  }

  override _writev(chunks: { chunk: Buffer }[], callback: Callback): void {
    const arrays = chunks.map(({ chunk }) => chunk).filter(({ length }) => length > 0);
    for (const { length } of arrays) this.bytesWritten += length;
    const channel = this.#channel;
    if (arrays.length === 0) callback();
    else if (channel?.wire.released) callback(channel.failure ?? channel.wire.error);
    else this.#send((channel) => channel.send(arrays, RecordType.last), callback);
  }

  override _final(callback: Callback): void {
    const channel = this.#channel;
    if (channel?.wire.released) callback(channel.peerEnded ? null : channel.failure);
    else this.#send((channel) => channel.end(), callback);
  }

  override _destroy(error: Error | null, callback: Callback): void {
    this.connecting = false;
    if (!error && this.#idleAt === this.bytesWritten) this.#channel?.end();
    if (this.#channel) this.#channel.destroy();
    else this.#raw.destroy();
    if (this.#written)
      this.#finishWrite(error ?? new AigisError('SESSION_CLOSED', 'The socket was destroyed.'));
    callback(error);
  }

  /** Ends, and closes as soon as that is written. */
  destroySoon(): void {
    this.end(() => this.destroy());
  }

  setTimeout(ms: number, callback?: () => void): this {
    this.#raw.setTimeout(ms);
    if (callback) this[ms > 0 ? 'once' : 'off']('timeout', callback);
    return this;
  }

  setNoDelay(noDelay?: boolean): this {
    this.#raw.setNoDelay(noDelay);
    return this;
  }

  setKeepAlive(enable?: boolean, initialDelay?: number): this {
    this.#raw.setKeepAlive(enable, initialDelay);
    return this;
  }

  ref(): this {
    this.#raw.ref();
    return this;
  }

  unref(): this {
    this.#raw.unref();
    return this;
  }

  address(): Partial<AddressInfo> {
    return this.#raw.address();
  }

  get pending(): boolean {
    return !this.#channel || this.destroyed;
  }

  get readyState(): Socket['readyState'] {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }

  declare readonly timeout: number | undefined;
  declare readonly remoteAddress: string | undefined;
  declare readonly remotePort: number | undefined;
  declare readonly remoteFamily: string | undefined;
  declare readonly localAddress: string | undefined;
  declare readonly localPort: number | undefined;
  declare readonly localFamily: string | undefined;

  static {
    const remote = ['remoteAddress', 'remotePort', 'remoteFamily'] as const;
    for (const name of [
      ...remote,
      'localAddress',
      'localPort',
      'localFamily',
      'timeout',
    ] as const) {
      Object.defineProperty(SecureSocket.prototype, name, {
        get(this: SecureSocket) {
          return this.#raw[name];
        },
      });
    }
  }
}
