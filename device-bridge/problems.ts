/** The errors that a line or a device can cause. Each names the port, and says what to try. */
import { BAD_POINT } from '../ts/hybrid/table.ts';
import { AigisError } from '../ts/shared/errors.ts';
import type { Heard } from './line.ts';
import { type Message, PROTOCOL_VERSION, Status } from './protocol.ts';
import type { Transport } from './transport.ts';

const REFLASH = 'Flash the firmware of this version: run "aigis-kem device firmware".';

const IF_SLOW = 'If it is only slow, raise the timeout.';

/** Once a device has answered, its wiring and baud rate are known to be right. */
function whatToCheck(transport: Transport, heard: Heard): string {
  if (heard.echo) return 'The request came back as an echo: check that TX is not wired to RX.';
  if (heard.reply) {
    return 'It answered earlier, so it may only be slow: raise the timeout. Otherwise check the device, which may have been reset or lost power.';
  }
  if (heard.bytes > 0) {
    return `${heard.bytes} bytes came, but no reply: check the baud rate (the firmware uses 115200), the ground wire, and that the board runs the aigis-kem firmware. ${IF_SLOW}`;
  }
  const advice =
    transport.adviceOnSilence?.() ??
    "Nothing came: check the wiring (an adapter's TX to PA3, RX to PA2, and ground; a Nucleo-64 needs none), the baud rate (the firmware uses 115200), and that the board has power and the aigis-kem firmware.";
  return `${advice} ${IF_SLOW}`;
}

export function timedOut(
  transport: Transport,
  call: { timeoutMs: number; sent: boolean },
  heard: Heard,
): AigisError {
  const unsent = call.sent ? '' : ' This call was not sent, as an earlier one is still unanswered.';
  const message = `${transport.name} did not answer in ${call.timeoutMs} ms.${unsent}`;
  return new AigisError('DEVICE_TIMEOUT', `${message} ${whatToCheck(transport, heard)}`);
}

export function damaged(port: string, what: 'request' | 'reply'): AigisError {
  const message = `A ${what} was damaged on ${port}. Try again; if it recurs, check the ground wire and use shorter leads.`;
  return new AigisError('DEVICE_PROTOCOL', message);
}

export function misunderstood(port: string, detail: string): AigisError {
  return new AigisError('DEVICE_PROTOCOL', `The device on ${port} ${detail}. ${REFLASH}`);
}

export function lacks(port: string, name: string, kems: readonly string[]): AigisError {
  const message = `The firmware on ${port} lacks ${name}. Choose from ${kems.join(', ')}, or flash firmware that has it.`;
  return new AigisError('UNKNOWN_KEM', message);
}

/** The error in a reply, if it holds one. `kems` are the device's names, and `kem` the request's. */
export function refusal(
  port: string,
  reply: Message,
  kems: readonly string[] = [],
  kem = 0,
): AigisError | undefined {
  if (reply.version !== PROTOCOL_VERSION) {
    return misunderstood(port, `speaks protocol ${reply.version}, not ${PROTOCOL_VERSION}`);
  }
  const lowOrder = `${BAD_POINT.X25519}, which ${kems[kem]} never makes. It is damaged or forged.`;
  switch (reply.code) {
    case Status.ok:
      return undefined;
    case Status.invalidSecretKey: {
      const verdict = reply.kem === kem ? 'is damaged' : `is a key of ${kems[reply.kem]}`;
      const message = `secretKey is not valid for ${kems[kem]}: it ${verdict}.`;
      return new AigisError('INVALID_SECRET_KEY', message);
    }
    case Status.invalidPublicKey:
      return new AigisError('INVALID_PUBLIC_KEY', `publicKey ${lowOrder}`);
    case Status.invalidCipherText:
      return new AigisError('INVALID_CIPHERTEXT', `cipherText ${lowOrder}`);
    case Status.noRandomness: {
      const message = `The device on ${port} has no working hardware RNG. Pass a seed or coins, which cross the wire in clear.`;
      return new AigisError('NO_RANDOMNESS', message);
    }
    case Status.noResidentKey: {
      const message = `The device on ${port} no longer holds this key: it was erased or replaced, or the device was reset.`;
      return new AigisError('KEY_CLEANED', message);
    }
    default:
      return misunderstood(port, `refused a request with status 0x${reply.code.toString(16)}`);
  }
}
