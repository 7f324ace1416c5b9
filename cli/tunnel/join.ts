/** Carries bytes both ways. An end on one side is an end on the other, and a cut is a cut. */
import { closeSync, fstatSync, openSync } from 'node:fs';
import type { Socket } from 'node:net';
import { devNull } from 'node:os';
import type { Duplex } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import type { SecureSocket } from '../../ts/net.ts';
import { openInput } from '../io/input.ts';
import { pipeToStandardOutput, STANDARD } from '../io/standard.ts';

/** Resolves when the socket has closed: with nothing if both directions ended, or else with why. */
function outcome(socket: Duplex): Promise<Error | undefined> {
  let error: Error | undefined;
  socket.on('error', (cause) => {
    error ??= cause;
  });
  return new Promise((resolve) => {
    socket.once('close', () => {
      const isClean = socket.readableEnded && socket.writableFinished;
      resolve(isClean ? undefined : (error ?? new Error('The connection was closed.')));
    });
  });
}

/** The plain side of a connection. Only TCP has a reset; a Unix socket can only be closed. */
export interface Plain {
  readonly socket: Socket;
  readonly isTcp: boolean;
}

/** Node takes a reset that arrives together with data for an end, so the data gets a head start. */
const RESET_AFTER_MS = 100;

/** A close would look like an end. A reset cannot be sent while an end is going out. */
export async function reset({ socket, isTcp }: Plain): Promise<void> {
  socket.unpipe();
  await setTimeout(RESET_AFTER_MS);
  const isEnding = socket.writableEnded && socket.writableLength === 0 && !socket.writableFinished;
  if (!isTcp || socket.connecting) socket.destroy();
  else if (isEnding) socket.once('finish', () => socket.resetAndDestroy());
  else socket.resetAndDestroy();
}

/** For the same reason, an end is passed on only once an empty write has shown that it is one. */
function passEnd({ socket, isTcp }: Plain, secure: SecureSocket): void {
  if (isTcp && socket.writable) socket.write('', (error) => error || secure.end());
  else secure.end();
}

/** Resolves when both have closed, with the first failure if there was one. */
export async function joinSockets(secure: SecureSocket, plain: Plain): Promise<Error | undefined> {
  let failure: Error | undefined;
  const cutting = (cutOther: () => void) => (error: Error | undefined) => {
    failure ??= error;
    if (error) cutOther();
  };
  const closed = [
    outcome(secure).then(cutting(() => reset(plain))),
    outcome(plain.socket).then(cutting(() => secure.destroy())),
  ];
  secure.pipe(plain.socket).pipe(secure, { end: false });
  plain.socket.once('end', () => passEnd(plain, secure));
  await Promise.all(closed);
  return failure;
}

/** Lets the reader see the end while this process goes on. Nothing else may take the descriptor. */
function endStandardOutput(): void {
  if (fstatSync(1).isSocket()) process.stdout.end();
  if (!fstatSync(1).isFIFO()) return;
  closeSync(1);
  openSync(devNull, 'w');
}

/** Standard input and output as the plain side. It throws unless both directions ended. */
export async function joinStandardStreams(secure: SecureSocket): Promise<void> {
  const closed = outcome(secure);
  const input = await openInput(STANDARD);

  async function send(): Promise<void> {
    // A piece's buffer is used again, so each must have been written first.
    for await (const piece of input.pieces) await new Promise((done) => secure.write(piece, done));
    secure.end();
  }

  async function receive(): Promise<void> {
    await pipeToStandardOutput(secure.iterator({ destroyOnReturn: false }));
    endStandardOutput();
  }

  const cut = (error: Error): void => void secure.destroy(error);
  send().catch(cut);
  const received = receive();
  received.catch(cut);
  const failure = await closed;
  input.cancel();
  if (failure) throw failure;
  await received;
}
