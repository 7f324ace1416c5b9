/** `aigis-kem/session`: an authenticated, forward-secret channel over any ordered byte stream. */
import { establish } from './session/establish.ts';
import { type Role, readSettings } from './session/options.ts';
import { openSession } from './session/session.ts';
import type { ByteStream, InitiateOptions, RespondOptions, Session } from './session/types.ts';
import { Wire } from './session/wire.ts';

export type * from './session/types.ts';
export { AigisError, type AigisErrorCode } from './shared/errors.ts';

/** Takes the stream first, so that even a wrong option closes it and leaves it no error to emit. */
async function open(
  stream: ByteStream,
  role: Role,
  options: InitiateOptions | RespondOptions,
): Promise<Session> {
  const wire = new Wire(stream);
  try {
    const settings = readSettings(role, options);
    return openSession(await establish(wire, settings), settings.maxMessageBytes);
  } catch (error) {
    wire.destroy();
    throw error;
  }
}

/** Opens a session to the holder of `peerKey`. It owns `stream`, and closes it on any failure. */
export function initiate(stream: ByteStream, options: InitiateOptions): Promise<Session> {
  return open(stream, 'initiator', options);
}

/** Accepts a session from an initiator. It owns `stream`, and closes it on any failure. */
export function respond(stream: ByteStream, options: RespondOptions): Promise<Session> {
  return open(stream, 'responder', options);
}
