/** The hello, which names the protocol. Nothing is negotiated: the two sides' must be equal. */
import { AigisError } from '../shared/errors.ts';

export const MAX_HELLO_BYTES = 255;
export const HELLO_PREFIX = 'aigis-kem/1 ';

const PARTS = /^aigis-kem\/1 Noise_(pqNK|pqIK)_(.*)_[^_]+_[^_]+$/;

export function helloFor(pattern: string, kemName: string, suiteName: string): string {
  const hello = `${HELLO_PREFIX}Noise_${pattern}_${kemName.replaceAll('-', '')}_${suiteName}`;
  if (/^[ -~]+$/.test(kemName) && hello.length <= MAX_HELLO_BYTES) return hello;
  const message = `kem.name must be printable ASCII that fits in a hello of ${MAX_HELLO_BYTES} bytes.`;
  throw new AigisError('INVALID_ARGUMENT', message);
}

/** Leaves only printable ASCII, so that a peer cannot forge a log's line or steer a terminal. */
function quote(text: string): string {
  const hex = (c: string): string => `\\x${c.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return `"${text.replace(/[^ -~]|["\\]/g, hex)}"`;
}

function advice(ours: string, theirs: string): string {
  const [, ourPattern, ourKem] = PARTS.exec(ours) ?? [];
  const [, pattern, kem] = PARTS.exec(theirs) ?? [];
  if (!pattern) return ' It runs another protocol, or another version of this one.';
  const kems = ' The KEMs differ: give both sides keys of one KEM.';
  const patterns =
    ' The patterns differ: an initiator with a secretKey needs a responder with authorize (pqIK), and one without needs one without (pqNK).';
  return (kem === ourKem ? '' : kems) + (pattern === ourPattern ? '' : patterns);
}

/** The error that names both hellos, if they differ. */
export function mismatch(ours: string, received: Uint8Array): AigisError | undefined {
  const theirs = Reflect.apply(String.fromCharCode, null, received);
  if (theirs === ours) return undefined;
  const message = `This side speaks ${quote(ours)}, and the peer ${quote(theirs)}.`;
  return new AigisError('HANDSHAKE_FAILED', message + advice(ours, theirs));
}
