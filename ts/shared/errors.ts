/** Why a call failed. Codes are stable; messages are for people, and may change. */
export type AigisErrorCode =
  | 'INVALID_TYPE'
  | 'INVALID_LENGTH'
  | 'INVALID_ARGUMENT'
  | 'INVALID_SECRET_KEY'
  | 'INVALID_PUBLIC_KEY'
  | 'INVALID_CIPHERTEXT'
  | 'INVALID_KEY_FILE'
  | 'INVALID_NONCE'
  | 'KEY_CLEANED'
  | 'UNKNOWN_KEM'
  | 'BACKEND_UNAVAILABLE'
  | 'NO_RANDOMNESS'
  | 'NONCE_REUSED'
  | 'DECRYPTION_FAILED'
  | 'UNSUPPORTED_FORMAT'
  | 'DEVICE_UNAVAILABLE'
  | 'DEVICE_TIMEOUT'
  | 'DEVICE_CLOSED'
  | 'DEVICE_PROTOCOL'
  | 'OUT_OF_MEMORY'
  | 'HANDSHAKE_FAILED'
  | 'HANDSHAKE_TIMEOUT'
  | 'SESSION_CLOSED';

/** Every failure that this package reports. No message holds key bytes. */
export class AigisError extends Error {
  override readonly name = 'AigisError';
  readonly code: AigisErrorCode;

  constructor(code: AigisErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
