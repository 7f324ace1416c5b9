/** The exchange itself, with a wire on which one bit of the ciphertext can be flipped. */
import { bytesToHex } from '@noble/hashes/utils.js';
import { AigisError, type Bytes, type Encapsulation, type Kem, type KeyPair } from 'aigis-kem';
import { byId, element, formatBytes } from './dom.ts';
import { byteAt, drawMosaic } from './mosaic.ts';
import { watchSlider } from './slider.ts';

/** Alice has none if she refused the ciphertext. */
export interface Secrets {
  Alice: Bytes | undefined;
  Bob: Bytes;
}

export interface ExchangePanel {
  /** Runs a fresh exchange over an untouched wire. */
  start(kem: Kem): void;
  /** What each side holds now. */
  secrets(): Secrets;
}

interface Exchange extends KeyPair, Encapsulation {
  kem: Kem;
  /** The bit of the ciphertext that the slider points at, and whether the wire flips it. */
  bit: number;
  flipped: boolean;
}

const flip = byId('flip');
const slider = byId<HTMLInputElement>('bit');
const wire = byId<HTMLCanvasElement>('ciphertext-bytes');

function runExchange(kem: Kem): Exchange {
  const { publicKey, secretKey } = kem.keygen();
  const bit = Math.floor(Math.random() * 8 * kem.lengths.cipherText);
  return { kem, publicKey, secretKey, ...kem.encapsulate(publicKey), bit, flipped: false };
}

/** Gives Alice the ciphertext as it leaves the wire. */
function deliver({ kem, cipherText, secretKey, sharedSecret, bit, flipped }: Exchange): Secrets {
  const received = cipherText.map((byte, index) =>
    flipped && index === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte,
  );
  try {
    return { Alice: kem.decapsulate(received, secretKey), Bob: sharedSecret };
  } catch (error) {
    // A hybrid refuses a bad point: nearly any damaged one of SM2's, and a few of X25519's.
    if (!(error instanceof AigisError && error.code === 'INVALID_CIPHERTEXT')) throw error;
    return { Alice: undefined, Bob: sharedSecret };
  }
}

export function mountExchangePanel(firstKem: Kem): ExchangePanel {
  let exchange: Exchange;

  function show(): void {
    showWire(exchange);
    showSecrets(deliver(exchange));
  }

  function change(changes: Partial<Exchange>): void {
    exchange = { ...exchange, ...changes };
    show();
  }

  const start = (kem: Kem): void => change(runExchange(kem));
  const flipBit = (bit: number): void => change({ bit, flipped: true });

  start(firstKem);
  flip.onclick = () => change({ flipped: !exchange.flipped });
  watchSlider(slider, flipBit, show);
  wire.onclick = (event) =>
    flipBit(8 * Math.min(byteAt(wire, event), exchange.cipherText.length - 1));
  // A canvas keeps the colours that it was drawn in.
  for (const query of ['(prefers-color-scheme: dark)', '(forced-colors: active)']) {
    matchMedia(query).addEventListener('change', show);
  }
  return { start, secrets: () => deliver(exchange) };
}

function showWire({ publicKey, secretKey, cipherText, bit, flipped }: Exchange): void {
  byId('secret-key-size').textContent = formatBytes(secretKey.length);
  byId('public-key-size').textContent = formatBytes(publicKey.length);
  byId('ciphertext-size').textContent = formatBytes(cipherText.length);
  slider.max = String(8 * cipherText.length - 1);
  slider.valueAsNumber = bit;
  byId('bit-number').textContent = `bit ${bit}`;
  flip.textContent = flipped ? 'Undo the flip' : 'Flip a bit';
  flip.classList.toggle('flipped', flipped);
  drawMosaic(byId('public-key-bytes'), publicKey);
  drawMosaic(wire, cipherText, flipped ? bit >> 3 : undefined);
}

function verdictOn({ Alice, Bob }: Secrets): [tone: string, text: string] {
  const undo = 'Press “Undo the flip” to mend the wire.';
  if (!Alice) return ['bad', `Alice refuses the damaged ciphertext, and has no secret. ${undo}`];
  const bobsBits = bitsOf(Bob);
  const differing = bitsOf(Alice).filter((value, index) => value !== bobsBits[index]).length;
  return differing
    ? ['bad', `The secrets differ in ${differing} of 256 bits, and Alice sees no error. ${undo}`]
    : [
        'good',
        'The secrets match. Both sides hold the same 256 bits, which never crossed the wire.',
      ];
}

function showSecrets(secrets: Secrets): void {
  showSecret('alice', secrets.Alice ?? new Uint8Array(), secrets.Bob);
  showSecret('bob', secrets.Bob, secrets.Bob);
  const verdict = byId('verdict');
  [verdict.className, verdict.textContent] = verdictOn(secrets);
}

/** Shows a secret as squares and as hex, in red wherever it is not `expected`. */
function showSecret(owner: string, secret: Bytes, expected: Bytes): void {
  const expectedBits = bitsOf(expected);
  const squares = bitsOf(secret).map((value, index) =>
    element('i', `${value ? 'one' : ''} ${value === expectedBits[index] ? '' : 'bad'}`),
  );
  const digits = Array.from(secret, (byte, index) =>
    element('span', byte === expected[index] ? '' : 'bad', bytesToHex(Uint8Array.of(byte))),
  );
  byId(`${owner}-bits`).replaceChildren(...squares);
  byId(`${owner}-secret`).replaceChildren(...digits);
}

function bitsOf(bytes: Bytes): number[] {
  return [...bytes].flatMap((byte) => [7, 6, 5, 4, 3, 2, 1, 0].map((shift) => (byte >> shift) & 1));
}
