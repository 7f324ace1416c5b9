/** The client, in a page. What is typed stays in the box, or in the log, until it has its reply. */
import type { AigisError } from 'aigis-kem';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { checkMessage } from '../messages.ts';
import { keepLink, type State } from './link.ts';
import { loadIdentity, loadUnsent, saveUnsent } from './storage.ts';

/** The form stays in view, so these are short. Each remedy is in the page, under the state's name. */
const STATES: Record<State | 'unsupported', string> = {
  connected: 'Connected.',
  unreachable: 'The service does not answer.',
  refused: 'The service did not admit this page’s key.',
  unsupported: 'This browser cannot run the page.',
};

const find = <T extends HTMLElement>(selector: string): T => document.querySelector(selector) as T;
const form = find<HTMLFormElement>('form');
const input = find<HTMLTextAreaElement>('#message');
const log = find('#log');
const status = find('#status');
const problem = find('#problem');

/** Messages that have no reply yet, oldest first, each with the place for its reply. */
const waiting: { text: string; reply: HTMLElement }[] = [];

/** The form sticks to the bottom of the window, so the end of the page shows the newest entry. */
function showNewest(): void {
  scrollTo(0, document.documentElement.scrollHeight);
}

function save(): void {
  saveUnsent({ draft: input.value, waiting: waiting.map(({ text }) => text) });
}

function paragraph(className: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement('p'), { className, textContent });
}

function enqueue(text: string): void {
  const reply = paragraph('waiting', 'No reply yet');
  log.append(paragraph('sent', text), reply);
  waiting.push({ text, reply });
}

function replied(text: string): void {
  waiting.shift()?.reply.replaceWith(paragraph('reply', text));
  save();
  showNewest();
}

/** A screen reader speaks each change, so a retry that ends the same way changes nothing. */
function changed(state: keyof typeof STATES): void {
  if (status.className === state) return;
  Object.assign(status, { className: state, textContent: STATES[state] });
  for (const remedy of find('#remedies').children) {
    remedy.toggleAttribute('hidden', remedy.id !== state);
  }
  if (state !== 'connected' || log.hasChildNodes()) showNewest();
}

function complain(text: string): void {
  problem.textContent = text;
  input.ariaInvalid = String(text !== '');
}

function submit(wake: () => void): void {
  try {
    enqueue(checkMessage(input.value));
    input.value = '';
    complain('');
    wake();
  } catch (error) {
    complain(`${(error as Error).message} Shorten it.`);
  }
  save();
  showNewest();
}

async function saveKey(publicKey: Uint8Array): Promise<void> {
  const { encodeKey } = await import('./key-file.js');
  const href = `data:application/octet-stream,${encodeURIComponent(encodeKey(aigis768X25519, publicKey))}`;
  Object.assign(document.createElement('a'), { href, download: 'page.pub' }).click();
}

function start(): void {
  const identity = loadIdentity();
  for (const link of document.querySelectorAll('a')) {
    link.addEventListener('click', (event) => {
      event.preventDefault();
      saveKey(identity.publicKey).catch(() =>
        complain('Saving the key needs the service. Start it, and reload this page.'),
      );
    });
  }

  const unsent = loadUnsent();
  // Someone may have begun to type before this script arrived.
  input.value = unsent.draft + input.value;
  unsent.waiting.forEach(enqueue);
  status.textContent = 'Connecting…';
  const wake = keepLink(identity, { next: () => waiting[0]?.text, replied, changed });

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (input.value !== '') submit(wake);
    input.focus();
  });
  // A reload keeps these, but closing the tab does not, and a page cannot tell the two apart.
  addEventListener('beforeunload', (event) => {
    if (waiting.length > 0 || input.value !== '') event.preventDefault();
  });
  input.addEventListener('input', () => {
    complain('');
    save();
  });
  input.addEventListener('keydown', (event) => {
    // Enter also picks a word in an input method, which Safari reports only as key code 229.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key !== 'Enter' || event.shiftKey || composing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  find<HTMLButtonElement>('button').disabled = false;
}

try {
  start();
} catch (error) {
  if ((error as AigisError).code !== 'BACKEND_UNAVAILABLE') throw error;
  changed('unsupported');
}
