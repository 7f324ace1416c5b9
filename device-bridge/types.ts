import type { AigisError } from '../ts/shared/errors.ts';
import type { Bytes, Encapsulation, KemInfo, KeyPair } from '../ts/shared/types.ts';

export interface CallOptions {
  /** How long the device may take, from when the request leaves the queue. */
  readonly timeoutMs?: number;
  /** Rejects the call with the signal's reason. The device still runs a request that was sent. */
  readonly signal?: AbortSignal;
}

export interface LineOptions {
  /** The shipped firmware uses the default, 115200. */
  readonly baudRate?: number;
  /** For connecting, and the default for every call. It is 10,000 if left out. */
  readonly timeoutMs?: number;
  /** Aborts connecting. Each call takes a signal of its own. */
  readonly signal?: AbortSignal;
}

/** What a device says of itself as it connects. */
export interface DeviceInfo {
  readonly firmwareVersion: string;
  readonly protocolVersion: number;
  readonly kems: readonly string[];
  readonly clockHz: number;
  /** The hardware RNG passed its health checks. */
  readonly rng: boolean;
}

/** What a keygen, encapsulation or decapsulation took on the device. */
export interface OperationCost {
  /** Absent where there is no cycle counter, as in QEMU. */
  readonly cycles?: number;
  readonly stackBytes: number;
}

/** A key pair whose secret key stays in the device's RAM. */
export interface ResidentKey {
  /** The KEM's name. */
  readonly kem: string;
  readonly publicKey: Bytes;
  /** Fails with `KEY_CLEANED` once the key is erased or replaced, or the device is reset. */
  readonly decapsulate: (cipherText: Uint8Array, options?: CallOptions) => Promise<Bytes>;
}

/**
 * A KEM that runs on the device. Seeds and coins that are left out come from the device's RNG, or
 * from the host if it has none. Arguments and results cross the wire in clear.
 */
export interface DeviceKem extends KemInfo {
  readonly keygen: (seed?: Uint8Array, options?: CallOptions) => Promise<KeyPair>;
  readonly encapsulate: (
    publicKey: Uint8Array,
    coins?: Uint8Array,
    options?: CallOptions,
  ) => Promise<Encapsulation>;
  readonly decapsulate: (
    cipherText: Uint8Array,
    secretKey: Uint8Array,
    options?: CallOptions,
  ) => Promise<Bytes>;
  /**
   * Makes the device's one resident key, in place of any other. A `seed` crosses the wire and gives
   * the key away, so the host never supplies one unasked: with no RNG this throws `NO_RANDOMNESS`.
   */
  readonly keygenResident: (seed?: Uint8Array, options?: CallOptions) => Promise<ResidentKey>;
}

/** A connected device. Calls are queued, and run one at a time in the order they were made. */
export interface Device {
  readonly info: DeviceInfo;
  /** Takes a `Kem`, any name that `getKem` takes, or a hybrid's name. */
  readonly kem: (kem: string | KemInfo) => DeviceKem;
  /** The resident key, which outlives a connection but not a reset. */
  readonly residentKey: (options?: CallOptions) => Promise<ResidentKey | undefined>;
  readonly eraseResidentKey: (options?: CallOptions) => Promise<void>;
  /** The cost of the last KEM operation, if there has been one since reset. */
  readonly lastCost: (options?: CallOptions) => Promise<OperationCost | undefined>;
  /**
   * Resolves as soon as the port or the relay goes away, or `close` is called, to the
   * `DEVICE_CLOSED` error that says why. It never rejects.
   */
  readonly closed: Promise<AigisError>;
  /** Fails unanswered calls with `DEVICE_CLOSED`, and frees the port. */
  readonly close: () => Promise<void>;
}
