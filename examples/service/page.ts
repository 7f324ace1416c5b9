/** The client, in a page. It takes the public key from the server, and so trusts the server. */
import { connect, type Send } from './client.ts';

const form = document.querySelector('form') as HTMLFormElement;
const input = form.querySelector('input') as HTMLInputElement;
const button = form.querySelector('button') as HTMLButtonElement;
const log = document.querySelector('#log') as HTMLElement;

let send: Send | undefined;

function show(kind: 'note' | 'reply' | 'error', text: string): void {
  log.append(Object.assign(document.createElement('p'), { className: kind, textContent: text }));
}

async function exchange(text: string): Promise<void> {
  if (!send) {
    send = await connect(location.href, await (await fetch('public-key')).text());
    show('note', 'Agreed on a key with Aigis768-X25519.');
  }
  show('reply', await send(text));
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  button.disabled = true;
  try {
    await exchange(input.value);
    form.reset();
  } catch (error) {
    send = undefined;
    show('error', (error as Error).message);
  }
  button.disabled = false;
});
button.disabled = false;
