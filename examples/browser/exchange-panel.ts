/** The exchange itself, with a wire on which one bit of the ciphertext can be flipped. */
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Bytes, Encapsulation, Kem, KeyPair } from 'aigis-kem';
import { byId, element, formatBytes } from './dom.ts';
import { byteAt, drawMosaic } from './mosaic.ts';

export type Secrets = Record<'Alice' | 'Bob', Bytes>;

export interface ExchangePanel {
  /** Runs a fresh exchange over an untouched wire. */
  start(kem: Kem): void;
  /** What each side holds now. */
  secrets(): Secrets;
}

interface Exchange extends KeyPair, Encapsulation {
  kem: Kem;
}

const flip = byId('flip');
const bit = byId<HTMLInputElement>('bit');
const wire = byId<HTMLCanvasElement>('ciphertext-bytes');

function runExchange(kem: Kem): Exchange {
  const { publicKey, secretKey } = kem.keygen();
  return { kem, publicKey, secretKey, ...kem.encapsulate(publicKey) };
}

/** Gives Alice the ciphertext, with one bit flipped if `flipped` names one. */
function deliver(
  { kem, cipherText, secretKey, sharedSecret }: Exchange,
  flipped?: number,
): Secrets {
  const received = cipherText.map((byte, index) =>
    flipped !== undefined && index === flipped >> 3 ? byte ^ (1 << (flipped & 7)) : byte,
  );
  return { Alice: kem.decapsulate(received, secretKey), Bob: sharedSecret };
}

export function mountExchangePanel(firstKem: Kem): ExchangePanel {
  let exchange: Exchange;
  let flipped: number | undefined;

  function show(): void {
    showWire(exchange, flipped);
    showSecrets(deliver(exchange, flipped));
  }

  function flipBit(index: number | undefined): void {
    flipped = index;
    if (index !== undefined) bit.valueAsNumber = index;
    show();
  }

  function start(kem: Kem): void {
    exchange = runExchange(kem);
    bit.max = String(8 * exchange.cipherText.length - 1);
    bit.valueAsNumber = Math.floor(Math.random() * Number(bit.max));
    flipBit(undefined);
  }

  start(firstKem);
  flip.onclick = () => flipBit(flipped === undefined ? bit.valueAsNumber : undefined);
  bit.oninput = () => flipBit(bit.valueAsNumber);
  wire.onclick = (event) =>
    flipBit(8 * Math.min(byteAt(wire, event), exchange.cipherText.length - 1));
  // A canvas keeps the colours that it was drawn in.
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', show);
  return { start, secrets: () => deliver(exchange, flipped) };
}

function showWire({ publicKey, secretKey, cipherText }: Exchange, flipped?: number): void {
  byId('secret-key-size').textContent = formatBytes(secretKey.length);
  byId('public-key-size').textContent = formatBytes(publicKey.length);
  byId('ciphertext-size').textContent = formatBytes(cipherText.length);
  byId('bit-number').textContent = `bit ${bit.value}`;
  flip.ariaPressed = String(flipped !== undefined);
  const colour = getComputedStyle(flip).backgroundColor;
  drawMosaic(byId('public-key-bytes'), publicKey);
  drawMosaic(wire, cipherText, flipped === undefined ? undefined : { index: flipped >> 3, colour });
}

function showSecrets({ Alice, Bob }: Secrets): void {
  showSecret('alice', Alice, Bob);
  showSecret('bob', Bob, Bob);
  const bobsBits = bitsOf(Bob);
  const differing = bitsOf(Alice).filter((value, index) => value !== bobsBits[index]).length;
  const verdict = byId('verdict');
  verdict.className = differing ? 'bad' : 'good';
  verdict.textContent = differing
    ? `The secrets differ in ${differing} of 256 bits. Alice sees no error, only an unrelated secret.`
    : 'The secrets match. Both sides hold the same 256 bits, which never crossed the wire.';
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
