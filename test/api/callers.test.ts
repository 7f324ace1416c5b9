/** No object of the caller's is trusted to behave. */
import { aigis768, getKem } from 'aigis-kem';
import { chacha20poly1305, kuznyechikMgm, xsalsa20poly1305 } from 'aigis-kem/ciphers';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { open, seal } from 'aigis-kem/seal';
import { describe, expect, it } from 'vitest';
import { bytesOf, hex } from '../support/bytes.ts';

function revoked(target) {
  const { proxy, revoke } = Proxy.revocable(target, {});
  revoke();
  return proxy;
}

const throwing = (thrown) => () => {
  throw thrown;
};
const trapped = (target, thrown) =>
  new Proxy(target, new Proxy({}, { get: () => throwing(thrown) }));
const withLength = (length) => new Proxy([], { get: () => length });

const MISBEHAVING = {
  'a revoked proxy': revoked({}),
  'a revoked proxy of an array': revoked([]),
  'a revoked proxy of a function': revoked(() => {}),
  'a proxy whose traps throw': trapped({}, new Error('trap')),
  'an array whose traps throw null': trapped([], null),
  'an array whose traps throw a revoked proxy': trapped([], revoked({})),
  'an array whose item throws': Object.defineProperty([], 0, { get: throwing(new Error('item')) }),
  'an array whose length is a symbol': withLength(Symbol()),
  'an array whose length has no text': withLength(Object.create(null)),
  'an object whose tag throws': Object.defineProperty({}, Symbol.toStringTag, { get: throwing(1) }),
  'an object that passes for bytes': Object.create(Uint8Array.prototype),
  'an object with no prototype': Object.create(null),
  'a symbol': Symbol(),
  'a bigint': 1n,
};

/** The same bytes, in a subclass whose every property throws. */
function booby(bytes) {
  class Trap extends Uint8Array {}
  const made = new Trap(bytes);
  const get = throwing(new Error("the subclass's code ran"));
  for (const key of Reflect.ownKeys(Object.getPrototypeOf(Uint8Array.prototype))) {
    Object.defineProperty(Trap.prototype, key, { get });
  }
  return made;
}

/** Each public function, with good arguments. None of these results is random. */
function kemCalls(kem) {
  const [seed, coins] = [bytesOf('seed', kem.lengths.seed), bytesOf('coins', kem.lengths.msg)];
  const { publicKey, secretKey } = kem.keygen(seed);
  const { cipherText } = kem.encapsulate(publicKey, coins);
  const [plaintext, aad] = [bytesOf('plaintext', 100), bytesOf('aad', 5)];
  return Object.entries({
    keygen: [kem.keygen, seed],
    getPublicKey: [kem.getPublicKey, secretKey],
    encapsulate: [kem.encapsulate, publicKey, coins],
    decapsulate: [kem.decapsulate, cipherText, secretKey],
    preparePublicKey: [
      (key, given) => kem.preparePublicKey(key).encapsulate(given),
      publicKey,
      coins,
    ],
    prepareSecretKey: [
      (key, sent) => kem.prepareSecretKey(key).decapsulate(sent),
      secretKey,
      cipherText,
    ],
    keygenMany: [kem.keygenMany, [seed]],
    encapsulateMany: [kem.encapsulateMany, [publicKey], [coins]],
    decapsulateMany: [kem.decapsulateMany, [cipherText], secretKey],
    seal: [(...args) => open(kem, secretKey, seal(...args), aad), kem, publicKey, plaintext, aad],
    open: [open, kem, secretKey, seal(kem, publicKey, plaintext, aad), aad],
  }).map(([name, call]) => [`${kem.name} ${name}`, ...call]);
}

function cipherCalls([name, cipher]) {
  const given = [bytesOf('key', 32), new Uint8Array(cipher.nonceLength)];
  given.push(bytesOf('aad', 5).subarray(0, cipher === xsalsa20poly1305 ? 0 : 5));
  const plaintext = bytesOf('plaintext', 100);
  const sealed = cipher(...given).encrypt(plaintext);
  return [
    [`${name} encrypt`, (text, ...args) => cipher(...args).encrypt(text), plaintext, ...given],
    [`${name} decrypt`, (text, ...args) => cipher(...args).decrypt(text), sealed, ...given],
  ];
}

const CALLS = [
  ...[aigis768, aigis768X25519].flatMap(kemCalls),
  ...Object.entries({ chacha20poly1305, xsalsa20poly1305, kuznyechikMgm }).flatMap(cipherCalls),
  ['getKem', (name) => getKem(name).keygen(new Uint8Array(64)), 'aigis768'],
];

function throws(call) {
  try {
    call();
    return false;
  } catch {
    return true;
  }
}

describe.each(CALLS)('%s', (_, call, ...good) => {
  it('throws for an object that misbehaves, wherever it is given, and then works on', () => {
    const expected = hex(call(...good));
    for (const [what, wrong] of Object.entries(MISBEHAVING)) {
      for (const [i, argument] of good.entries()) {
        expect(
          throws(() => call(...good.with(i, wrong))),
          `${what} as argument ${i}`,
        ).toBe(true);
        if (!Array.isArray(argument)) continue;
        expect(
          throws(() => call(...good.with(i, [wrong]))),
          `${what} in batch ${i}`,
        ).toBe(true);
      }
    }
    expect(hex(call(...good))).toBe(expected);
  });

  it("runs none of a subclass's code", () => {
    const disguise = (value) => {
      if (Array.isArray(value)) return value.map(booby);
      return ArrayBuffer.isView(value) ? booby(value) : value;
    };
    expect(hex(call(...good.map(disguise)))).toBe(hex(call(...good)));
  });
});
