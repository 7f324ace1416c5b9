/** Messages between the two parties: AES-256-GCM from WebCrypto, keyed with the shared secret. */
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Bytes } from 'aigis-kem';
import { byId, element, formatBytes } from './dom.ts';
import type { Secrets } from './exchange-panel.ts';

type Party = keyof Secrets;

const NONCE_BYTES = 12;
const MAX_CHARACTERS = 1000;
const MAX_MESSAGES = 50;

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
  return Uint8Array.of(...nonce, ...new Uint8Array(body));
}

/** Rejects if the tag is wrong. */
async function decrypt(secret: Bytes, sender: Party, sent: Bytes): Promise<string> {
  const [nonce, body] = [sent.subarray(0, NONCE_BYTES), sent.subarray(NONCE_BYTES)];
  const plain = await crypto.subtle.decrypt(gcm(nonce, sender), await keyOf(secret), body);
  return new TextDecoder().decode(plain);
}

/** Sends a message, and gives what its receiver sees. */
async function send(secrets: Secrets, sender: Party, text: string): Promise<HTMLElement> {
  const receiver = sender === 'Alice' ? 'Bob' : 'Alice';
  const sent = await encrypt(secrets[sender], sender, text);
  const outcome = await decrypt(secrets[receiver], sender, sent).then(
    (read) => element('p', 'text', read),
    () => element('p', 'text bad', `${receiver} cannot decrypt this: the keys differ.`),
  );
  outcome.dir = 'auto';
  return element(
    'div',
    `message ${sender.toLowerCase()}`,
    element('p', '', `${sender} to ${receiver}`),
    outcome,
    element('p', 'mono', `${formatBytes(sent.length)}: ${bytesToHex(sent.subarray(0, 10))}…`),
  );
}

export function mountMessagesPanel(secrets: () => Secrets): void {
  const log = byId('log');
  const input = byId<HTMLInputElement>('message');
  // A maxlength would cut a long paste in silence.
  input.oninput = () => {
    const fits = input.value.length <= MAX_CHARACTERS;
    input.setCustomValidity(fits ? '' : `A message has at most ${MAX_CHARACTERS} characters.`);
  };
  byId('compose').onsubmit = async (event) => {
    event.preventDefault();
    const sender = (event.submitter as HTMLButtonElement).value as Party;
    const text = input.value;
    input.value = '';
    log.append(await send(secrets(), sender, text));
    if (log.childElementCount > MAX_MESSAGES) log.firstElementChild?.remove();
    log.scrollTop = log.scrollHeight;
  };
}
