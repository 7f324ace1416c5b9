/** The box in which a message is typed. It never cuts or changes the text. */
import { byId, formatNumber } from './dom.ts';

export type Party = 'Alice' | 'Bob';

/** More would make the page slow to lay out. */
const MAX_CHARACTERS = 50_000;

/** Counts as a reader would where the browser can, or else code points. It stops past the limit. */
function countCharacters(text: string): number {
  const characters = Intl.Segmenter ? new Intl.Segmenter().segment(text) : text;
  let count = 0;
  for (const _ of characters) if (++count > MAX_CHARACTERS) break;
  return count;
}

export function mountComposer(onSend: (sender: Party, text: string) => void): void {
  const form = byId<HTMLFormElement>('compose');
  const input = byId<HTMLTextAreaElement>('message');
  const counter = byId('counter');
  let sender: Party = 'Alice';

  // A maxlength would cut a long paste in silence.
  function recount(): void {
    const [count, limit] = [countCharacters(input.value), formatNumber(MAX_CHARACTERS)];
    const fits = count <= MAX_CHARACTERS;
    counter.textContent = fits
      ? `${formatNumber(count)} of ${limit} characters`
      : `This is over the limit of ${limit} characters.`;
    counter.classList.toggle('bad', !fits);
    input.setCustomValidity(fits ? '' : counter.textContent);
  }

  input.oninput = recount;
  // Back and Reload bring a draft back without an input event.
  addEventListener('pageshow', recount);
  recount();

  input.onkeydown = (event) => {
    // Enter also picks a word in an input method, which Safari reports only as key code 229.
    const composing = event.isComposing || event.keyCode === 229;
    const sends = event.key === 'Enter' && !event.shiftKey && !composing;
    // On a phone, Enter is the only way to a new line.
    if (!sends || matchMedia('(pointer: coarse)').matches) return;
    event.preventDefault();
    form.requestSubmit();
  };

  form.onsubmit = (event) => {
    event.preventDefault();
    if (event.submitter) sender = (event.submitter as HTMLButtonElement).value as Party;
    byId('enter-sender').textContent = sender;
    onSend(sender, input.value);
    input.value = '';
    recount();
    input.focus();
  };
}
