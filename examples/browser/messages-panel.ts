/** Messages between the two parties: AES-256-GCM from WebCrypto, keyed with the shared secret. */
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import type { Bytes } from 'aigis-kem';
import { mountComposer, type Party } from './composer.ts';
import { byId, element, formatBytes } from './dom.ts';
import type { Secrets } from './exchange-panel.ts';

const NONCE_BYTES = 12;
const OTHER = { Alice: 'Bob', Bob: 'Alice' } as const;

const log = byId('log');

function keyOf(secret: Bytes): Promise<CryptoKey> {
  return crypto.subtle.importKey('raw', secret, 'AES-GCM', false, ['encrypt', 'decrypt']);
}

/** Both directions share a key, so the sender's name is bound in: a message cannot be reflected. */
function gcm(iv: Bytes, sender: Party): AesGcmParams {
  return { name: 'AES-GCM', iv, additionalData: new TextEncoder().encode(sender) };
}

/** Gives nonce ‖ ciphertext ‖ tag. */
async function encrypt(secret: Bytes, sender: Party, text: string): Promise<Bytes> {
  const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const plain = new TextEncoder().encode(text);
  const body = await crypto.subtle.encrypt(gcm(nonce, sender), await keyOf(secret), plain);
  return concatBytes(nonce, new Uint8Array(body));
}

/** Rejects if the tag is wrong. */
async function decrypt(secret: Bytes, sender: Party, sent: Bytes): Promise<string> {
  const [nonce, body] = [sent.subarray(0, NONCE_BYTES), sent.subarray(NONCE_BYTES)];
  const plain = await crypto.subtle.decrypt(gcm(nonce, sender), await keyOf(secret), body);
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(plain);
}

/** Sends a message, and gives what its receiver read and what crossed the wire. */
async function send(secrets: Secrets, sender: Party, text: string): Promise<HTMLElement[]> {
  const [own, theirs] = [secrets[sender], secrets[OTHER[sender]]];
  if (!own || !theirs) throw new Error('Alice has no secret to use as a key.');
  if (!crypto.subtle) throw new Error('Browsers encrypt only on https pages and on localhost.');
  const sent = await encrypt(own, sender, text);
  const read = await decrypt(theirs, sender, sent).catch(() => {
    throw new Error(`${OTHER[sender]} cannot decrypt this: the keys differ.`);
  });
  const wire = `${formatBytes(sent.length)}: ${bytesToHex(sent.subarray(0, 10))}…`;
  return [typed('text', read), element('p', 'mono', wire)];
}

function typed(classes: string, text: string): HTMLElement {
  return Object.assign(element('p', `typed ${classes}`, text), { dir: 'auto' });
}

/** Shows that the messages so far were under another secret. */
export function divideLog(kemLabel: string): void {
  log.querySelector('.divider:last-child')?.remove();
  if (!log.hasChildNodes()) return;
  log.append(element('p', 'divider hint', `New secret, from ${kemLabel}`));
  log.scrollTop = log.scrollHeight;
}

export function mountMessagesPanel(secrets: () => Secrets): void {
  mountComposer(async (sender, text) => {
    // It takes its place at once, so that a long message is not overtaken by a short one.
    const heading = element('p', '', `${sender} to ${OTHER[sender]}`);
    const message = log.appendChild(element('div', `message ${sender.toLowerCase()}`, heading));
    const lines = await send(secrets(), sender, text).catch((error: Error) => [
      typed('hint', text),
      element('p', 'text bad', error.message),
    ]);
    message.append(...lines);
    log.scrollTop = log.scrollHeight;
  });
}
