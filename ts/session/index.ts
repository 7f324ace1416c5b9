/** `aigis-kem/session`: an authenticated, forward-secret channel over any ordered byte stream. */
import { establish } from './establish.ts';
import { type Role, readSettings } from './options.ts';
import { openSession } from './session.ts';
import type { ByteStream, InitiateOptions, RespondOptions, Session } from './types.ts';
import { Wire } from './wire.ts';

export { AigisError, type AigisErrorCode } from '../shared/errors.ts';
export type * from './types.ts';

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
