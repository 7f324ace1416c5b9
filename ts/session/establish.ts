/**
 * The three flights that open a channel:
 *
 *   hello, handshake ->
 *                    <- hello, handshake
 *   confirm          ->
 */
import { checkSignal, onAbort } from '../shared/abort.ts';
import { ascii } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';
import { Channel, OVERHEAD } from './channel.ts';
import { asAigisError, causedBy, ignore } from './errors.ts';
import { Handshake, messageLengths, PATTERNS } from './handshake.ts';
import { HELLO_PREFIX, MAX_HELLO_BYTES, mismatch } from './hello.ts';
import { HandshakeKem } from './kem.ts';
import { SymmetricState } from './noise.ts';
import { type Settings, wipeKeys } from './options.ts';
import type { Wire } from './wire.ts';

const UNREADABLE =
  "The peer's handshake message does not decrypt. Check that the initiator's peerKey is the responder's public key, and that both sides have the same context.";
/** A responder that refuses says nothing, so that a stranger does not learn why. */
const SILENT_REFUSAL =
  ' If the responder is running, it refused: check peerKey and context, and that it admits this key.';

type Finished = [handshake: Handshake, confirm?: Bytes];

const failed = (message: string): AigisError => new AigisError('HANDSHAKE_FAILED', message);

/** A KEM's complaint about a key or ciphertext that the peer sent is the peer's doing. */
function blamePeer(error: AigisError): never {
  if (error.code !== 'INVALID_PUBLIC_KEY' && error.code !== 'INVALID_CIPHERTEXT') throw error;
  throw causedBy(error, 'HANDSHAKE_FAILED', "The KEM refused the peer's handshake message");
}

/**
 * However it ends, the handshake's secrets are wiped, and a failure destroys the wire. A responder
 * calls `onHeard` once the first message has decrypted.
 */
export async function establish(
  wire: Wire,
  settings: Settings,
  onHeard = ignore,
): Promise<Channel> {
  const { suite, peerKey, secretKeys, authorize, timeoutMs } = settings;
  const { first, second } = PATTERNS[settings.pattern];
  const lengths = messageLengths(settings.pattern, settings.kem.lengths);
  const hello = ascii(settings.hello);
  const kem = new HandshakeKem(settings.kem);
  let onArrival: (() => void) | undefined;
  let giveUp: (reason: unknown) => void;

  function hungUp(): AigisError {
    const { code, cause, message } = wire.error;
    if (code === 'DECRYPTION_FAILED') return failed(message);
    if (code !== 'SESSION_CLOSED') return wire.error;
    const error = causedBy(cause, 'HANDSHAKE_FAILED', 'The stream closed during the handshake');
    if (peerKey && wire.written > 0) error.message += SILENT_REFUSAL;
    return error;
  }

  /** Judges a frame's length before it waits for the body. With no `length`, it is a hello. */
  async function read(length?: number): Promise<Bytes> {
    for (;;) {
      const next = wire.nextLength;
      if (next !== undefined && (length ? next !== length : next > MAX_HELLO_BYTES)) {
        throw failed(
          length
            ? `The peer sent a handshake frame of ${next} bytes, not ${length}.`
            : 'The peer did not begin with a hello. It speaks another protocol, such as HTTP or TLS: check the address and port.',
        );
      }
      const body = wire.readFrame((lent) => new Uint8Array(lent));
      if (body) return body;
      if (wire.stopped) throw hungUp();
      await new Promise<void>((resolve) => {
        onArrival = resolve;
      });
      onArrival = undefined;
    }
  }

  /** The hello and a message go in one write. */
  function send(message?: Bytes): void {
    wire.addFrame(hello.length).set(hello);
    if (message) wire.addFrame(message.length).set(message);
    wire.flush();
  }

  async function start(key?: Settings['secretKeys'][number]): Promise<Handshake> {
    const s = key && (await kem.load(key));
    const state = new SymmetricState(suite, hello.subarray(HELLO_PREFIX.length));
    kem.defer(() => state.wipe());
    state.mixHash(Uint8Array.of(0, hello.length), hello, settings.context);
    return new Handshake(kem, state, s, peerKey);
  }

  async function initiate(): Promise<Finished> {
    const handshake = await start(secretKeys[0]);
    send(await handshake.writeMessage(first));
    const difference = mismatch(settings.hello, await read());
    if (difference) throw difference;
    const reply = await read(lengths.second);
    if (await handshake.readMessage(second, reply).catch(blamePeer)) return [handshake];
    throw failed(UNREADABLE);
  }

  async function admit(key: Bytes): Promise<void> {
    const refused = "The initiator's key was refused, as authorize";
    try {
      if ((await authorize?.(key.slice())) === true) return;
    } catch (error) {
      throw causedBy(error, 'HANDSHAKE_FAILED', `${refused} threw`);
    }
    throw failed(`${refused} did not give true.`);
  }

  async function respond(): Promise<Finished> {
    const difference = mismatch(settings.hello, await read());
    if (difference) {
      // The initiator can then name the mismatch too.
      wire.onChange = () => wire.released && giveUp(difference);
      send();
      wire.close(false);
      return new Promise(() => wire.onChange());
    }
    const message = await read(lengths.first);
    for (const key of secretKeys) {
      const handshake = await start(key);
      if (!(await handshake.readMessage(first, message).catch(blamePeer))) continue;
      onHeard();
      if (handshake.rs) await admit(handshake.rs.publicKey);
      send(await handshake.writeMessage(second).catch(blamePeer));
      // Anyone can replay a first message, or name another's key in one. Only the confirm is proof.
      return [handshake, await read(OVERHEAD)];
    }
    throw failed(UNREADABLE);
  }

  const timer = setTimeout(() => {
    const message = `The handshake did not finish in ${timeoutMs} ms. Check that the peer runs a session on this stream, or raise timeoutMs.`;
    giveUp(new AigisError('HANDSHAKE_TIMEOUT', message));
  }, timeoutMs);
  let stopListening = ignore;
  try {
    const finished = await new Promise<Finished>((resolve, reject) => {
      giveUp = reject;
      stopListening = onAbort(checkSignal(settings.signal), reject);
      // A peer that has gone need not wait for a slow key or a slow `authorize`.
      wire.onChange = () => {
        if (onArrival) onArrival();
        else if (wire.stopped && wire.unread === 0) reject(hungUp());
      };
      (peerKey ? initiate() : respond()).then(resolve, (error) =>
        reject(asAigisError(error, 'HANDSHAKE_FAILED', 'The handshake failed')),
      );
    });
    wire.onChange = ignore;
    return new Channel(wire, settings, ...finished);
  } catch (reason) {
    kem.close(reason);
    wire.destroy();
    throw reason;
  } finally {
    kem.close();
    wipeKeys(secretKeys);
    clearTimeout(timer);
    stopListening();
  }
}
