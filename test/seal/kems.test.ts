/** `seal` and `open` with KEMs and keys that are not this package's plain ones. */
import { setImmediate } from 'node:timers/promises';
import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { shake256 } from '@noble/hashes/sha3.js';
import { ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { aigis768, aigisEnc2Sm3 } from 'aigis-kem';
import { aigis768X25519 as hybrid } from 'aigis-kem/hybrid';
import { open, seal } from 'aigis-kem/seal';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { bytesOf } from '../support/bytes.ts';
import { expectFailure } from '../support/failure.ts';

const message = bytesOf('message', 50);
const { publicKey, secretKey } = aigis768.keygen();
const sealed = seal(aigis768, publicKey, message);

describe.each([aigis768, hybrid])('prepared keys of $name', (kem) => {
  const pair = kem.keygen();
  const sender = kem.preparePublicKey(pair.publicKey);

  it('stand in for their bytes, until they are cleaned', () => {
    const receiver = kem.prepareSecretKey(pair.secretKey);
    const made = seal(kem, sender, message);
    expect(open(kem, pair.secretKey, made)).toEqual(message);
    expect(open(kem, receiver, made)).toEqual(message);
    expectFailure(() => open(kem, receiver, made.slice().fill(0, -100)), 'DECRYPTION_FAILED');
    receiver.clean();
    expectFailure(() => open(kem, receiver, made), 'KEY_CLEANED');
  });

  it('are refused by another KEM, and in the place of the other kind', () => {
    const receiver = kem.prepareSecretKey(pair.secretKey);
    expectFailure(() => seal(aigisEnc2Sm3, sender, message), 'INVALID_ARGUMENT', kem.name);
    expectFailure(() => open(aigisEnc2Sm3, receiver, sealed), 'INVALID_ARGUMENT', kem.name);
    expectFailure(() => seal(kem, receiver, message), 'INVALID_TYPE', 'publicKey');
    expectFailure(() => open(kem, sender, sealed), 'INVALID_TYPE', 'secretKey');
  });
});

describe("another library's KEM", () => {
  it.each([ml_kem768, { ...ml_kem768, name: 'ML-KEM-768' }])('works, as noble gives it', (kem) => {
    const pair = kem.keygen();
    expect(open(kem, pair.secretKey, seal(kem, pair.publicKey, message))).toEqual(message);
    expectFailure(() => seal(kem, publicKey, message), 'INVALID_LENGTH', '1184');
    const outOfRange = new Uint8Array(1184).fill(255);
    expect(() => seal(kem, outOfRange, message)).toThrow('ML-KEM.encapsulate');
  });

  it.each([16, 64, 200, 1000])(
    'may state few sizes, use `this`, and give a secret of %i bytes',
    (size) => {
      const kem = {
        name: 'plain',
        lengths: { cipherText: 3, secretKey: 1 },
        secret: () => bytesOf('secret', size),
        encapsulate() {
          return { cipherText: Uint8Array.of(7, 8, 9), sharedSecret: this.secret() };
        },
        decapsulate() {
          return this.secret();
        },
      };
      const key = shake256(Buffer.concat([Buffer.from('aigis-kem seal\x01'), kem.secret()]), {
        dkLen: 32,
      });
      const body = chacha20poly1305(key, new Uint8Array(12)).encrypt(message);
      const made = seal(kem, { handle: 1 }, message);
      expect([...made]).toEqual([1, 7, 8, 9, ...body]);
      expect(open(kem, new Uint8Array(1), made)).toEqual(message);
    },
  );
});

describe('a KEM that misbehaves', () => {
  const giving = (result) => ({ ...aigis768, encapsulate: result, decapsulate: result });

  function expectBothFail(kem, code, text = '') {
    expectFailure(() => seal(kem, publicKey, message), code, text);
    expectFailure(() => open(kem, secretKey, sealed), code, text);
  }

  it('by being asynchronous, as a device is, causes an AigisError and nothing else', async () => {
    const unhandled = vi.fn();
    process.on('unhandledRejection', unhandled);
    onTestFinished(() => void process.off('unhandledRejection', unhandled));
    const late = () => setImmediate().then(() => Promise.reject(new Error('unplugged')));
    for (const result of [late, async () => aigis768.encapsulate(publicKey)]) {
      expectBothFail(giving(result), 'INVALID_TYPE', 'asynchronous');
    }
    expectFailure(() => open(aigis768, { decapsulate: late }, sealed), 'INVALID_TYPE');
    const parts = giving(() => ({ cipherText: late(), sharedSecret: late() }));
    expectFailure(() => seal(parts, publicKey, message), 'INVALID_TYPE');
    await setImmediate();
    await setImmediate();
    expect(unhandled).not.toHaveBeenCalled();
  });

  it('by throwing has its error passed on', () => {
    const mine = new TypeError('mine');
    const kem = giving(() => {
      throw mine;
    });
    expect(() => seal(kem, publicKey, message)).toThrow(mine);
    expect(() => open(kem, secretKey, sealed)).toThrow(mine);
  });

  it('by giving no secret, or too little, cannot make a message that anyone could open', () => {
    const { cipherText } = aigis768.encapsulate(publicKey);
    expectBothFail(giving(undefined), 'INVALID_TYPE');
    expectBothFail(
      giving(() => undefined),
      'INVALID_TYPE',
    );
    for (const sharedSecret of [new Uint8Array(0), new Uint8Array(31), new Uint8Array(5000)]) {
      const kem = {
        ...giving(() => sharedSecret),
        encapsulate: () => ({ cipherText, sharedSecret }),
      };
      expectBothFail(kem, 'INVALID_LENGTH');
    }
  });

  it.each([15, 1001])('by giving a secret of %i bytes, with no size stated, is refused', (size) => {
    const { cipherText } = aigis768.encapsulate(publicKey);
    const kem = {
      lengths: { cipherText: cipherText.length },
      encapsulate: () => ({ cipherText, sharedSecret: bytesOf('secret', size) }),
      decapsulate: () => bytesOf('secret', size),
    };
    expectBothFail(kem, 'INVALID_LENGTH', '16 to 1000 bytes');
  });

  it.each([-1, 1.5, '992'])('by stating a ciphertext of %j bytes is refused', (cipherText) => {
    expectBothFail({ ...aigis768, lengths: { cipherText } }, 'INVALID_TYPE', 'kem');
  });

  it('by giving a ciphertext of another size is refused, and its secret is wiped', () => {
    const made = { ...aigis768.encapsulate(publicKey), cipherText: new Uint8Array(5) };
    expectFailure(
      () =>
        seal(
          giving(() => made),
          publicKey,
          message,
        ),
      'INVALID_LENGTH',
    );
    expect(made.sharedSecret).toEqual(new Uint8Array(32));
  });

  it('by taking away the message is noticed', () => {
    const stealing =
      (bytes, method) =>
      (...args) => {
        structuredClone(bytes, { transfer: [bytes.buffer] });
        return aigis768[method](...args);
      };
    const [plaintext, copy] = [message.slice(), sealed.slice()];
    const [sender, receiver] = [stealing(plaintext, 'encapsulate'), stealing(copy, 'decapsulate')];
    expectFailure(
      () => seal(giving(sender), publicKey, plaintext),
      'INVALID_LENGTH',
      'transferred',
    );
    expectFailure(() => open(giving(receiver), secretKey, copy), 'INVALID_LENGTH', 'transferred');
  });
});
