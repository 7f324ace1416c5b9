/** The transport over a Web Serial port. */
import { type OpenTransport, type Receiver, UNPLUGGED, unavailable } from './transport.ts';

/** As much of Web Serial's `SerialPort` as the bridge uses. */
export interface WebSerialPort {
  readonly readable: ReadableStream<Uint8Array> | null;
  readonly writable: WritableStream<Uint8Array> | null;
  open(options: { baudRate: number; bufferSize?: number }): Promise<void>;
  close(): Promise<void>;
}

/** It holds several frames. The default, 255 bytes, overruns whenever the page is busy. */
const BUFFER_BYTES = 65_536;

async function openPort(port: WebSerialPort, baudRate: number): Promise<void> {
  try {
    await port.open({ baudRate, bufferSize: BUFFER_BYTES });
  } catch (cause) {
    const remedy =
      (cause as Error).name === 'InvalidStateError'
        ? 'Close it first: connect() opens the port itself.'
        : 'Check that it is plugged in, and that no other tab or program has it open.';
    throw unavailable(
      `The Web Serial port did not open (${(cause as Error).message}). ${remedy}`,
      cause,
    );
  }
}

/**
 * Reads until the port is lost. An overrun, a break or a framing error ends only the stream, and
 * the port then offers a new one. Returns a function that stops reading and releases the lock.
 */
function startReading(port: WebSerialPort, receiver: Receiver): () => Promise<void> {
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  let stopped = false;
  const reading = (async () => {
    let failed: ReadableStream | undefined;
    for (let stream = port.readable; stream && stream !== failed; stream = port.readable) {
      reader = stream.getReader();
      try {
        for (let read = await reader.read(); !read.done; read = await reader.read()) {
          receiver.data(read.value);
        }
        return;
      } catch {
        if (stopped) return;
        failed = stream;
      } finally {
        reader.releaseLock();
      }
    }
  })().finally(() => receiver.lost(UNPLUGGED));
  return async () => {
    stopped = true;
    await Promise.allSettled([reader?.cancel(), reading]);
  };
}

export function webSerialTransport(port: WebSerialPort, baudRate: number): OpenTransport {
  return async (receiver) => {
    await openPort(port, baudRate);
    const writer = port.writable?.getWriter();
    const stopReading = startReading(port, receiver);
    return {
      name: 'Web Serial',
      write: async (bytes) => writer?.write(bytes).catch(() => receiver.lost(UNPLUGGED)),
      // The port refuses to close while either stream is locked.
      async close() {
        await Promise.allSettled([stopReading(), writer?.abort()]);
        writer?.releaseLock();
        await Promise.allSettled([port.close()]);
      },
    };
  };
}
