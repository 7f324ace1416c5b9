import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createConnection } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { kems } from 'aigis-kem';
import { expect } from 'vitest';
import { startEmulator } from '../../device-bridge/emulator.ts';
import type { OpenTransport, Transport } from '../../device-bridge/transport.ts';

/** Long enough for a loaded machine. Tests that expect a timeout set their own. */
export const PATIENT = { timeoutMs: 60_000 };

/** In the order of their indices on the wire. */
export const DEVICE_KEMS = [...kems.map(({ name }) => name), 'Aigis768-X25519', 'Aigis1024-X25519'];

export function failure(code: string, message = /./) {
  return { code, message: expect.stringMatching(message) };
}

/** The emulator, with a reset button and a view of its RAM. */
export async function startProbedEmulator() {
  const folder = mkdtempSync(join(tmpdir(), 'aigis-'));
  const [monitor, dump] = [join(folder, 'qmp'), join(folder, 'ram')];
  // With wait=off the socket is made before the pseudo-terminal is announced.
  const emulator = await startEmulator({
    qemuArguments: ['-qmp', `unix:${monitor},server=on,wait=off`],
  });
  const socket = createConnection(monitor);
  const lines = createInterface(socket)[Symbol.asyncIterator]();
  await once(socket, 'connect');

  async function execute(command: string, parameters = {}) {
    socket.write(JSON.stringify({ execute: command, arguments: parameters }));
    for (;;) {
      const reply = JSON.parse((await lines.next()).value);
      if (reply.error) throw new Error(reply.error.desc);
      if (reply.return) return;
    }
  }

  await execute('qmp_capabilities');
  return {
    path: emulator.path,
    reset: () => execute('system_reset'),
    async ram() {
      await execute('pmemsave', { val: 0x20000000, size: 128 * 1024, filename: dump });
      return readFileSync(dump);
    },
    async stop() {
      socket.destroy();
      await emulator.stop();
      rmSync(folder, { recursive: true });
    },
  };
}

export type ProbedEmulator = Awaited<ReturnType<typeof startProbedEmulator>>;

/** Turns one frame into the chunks that the other end gets. */
export type Fault = (frame: Uint8Array) => Uint8Array[];

/** Sits on a transport, records what crosses it, and spoils the next frame when told to. */
export class Tap {
  nextRequest?: Fault;
  nextReply?: Fault;
  readonly requests: Uint8Array[] = [];
  readonly replies: Uint8Array[] = [];
  /** Hands bytes to the client as if the device had sent them. */
  inject!: (chunk: Uint8Array) => void;

  /** Resolves to the frame as it was, once the fault has struck. */
  spoil(side: 'nextRequest' | 'nextReply', fault: Fault) {
    return new Promise<Uint8Array>((resolve) => {
      this[side] = (frame) => {
        resolve(frame);
        return fault(frame);
      };
    });
  }

  around(open: OpenTransport): OpenTransport {
    return async (receiver) => {
      this.inject = (chunk) => receiver.data(chunk.slice());
      const held: number[] = [];
      const transport = await open({
        lost: receiver.lost,
        data: (chunk) => {
          for (const byte of chunk) {
            held.push(byte);
            if (byte === 0x03) this.#passReply(Uint8Array.from(held.splice(0)));
          }
        },
      });
      return { ...transport, write: (frame) => this.#passRequest(frame.slice(), transport) };
    };
  }

  #passReply(frame: Uint8Array) {
    this.replies.push(frame);
    const chunks = this.nextReply?.(frame) ?? [frame];
    this.nextReply = undefined;
    for (const chunk of chunks) this.inject(chunk);
  }

  async #passRequest(frame: Uint8Array, transport: Transport) {
    this.requests.push(frame);
    const chunks = this.nextRequest?.(frame) ?? [frame];
    this.nextRequest = undefined;
    for (const chunk of chunks) await transport.write(chunk.slice());
  }
}
