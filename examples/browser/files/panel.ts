/** The files panel: one file at a time, with its progress and its result. */
import { byId, element, formatBytes } from '../dom.ts';
import { acceptFile, keepDropsInPage, safeName, save } from './disk.ts';
import { decryptFile, encryptFile, KeyNeeded, type Result } from './jobs.ts';
import { mountKeyBox } from './key-box.ts';
import type { Keyring } from './keys.ts';

const WORK = {
  encrypt: { run: encryptFile, doing: 'Encrypting' },
  decrypt: { run: decryptFile, doing: 'Decrypting' },
};

type Kind = keyof typeof WORK;

/** Each state but the first has one thing to do next, so one button serves and keeps the focus. */
type State =
  | { is: 'idle'; text?: string }
  | { is: 'working'; kind: Kind; file: File; controller: AbortController; needs?: Keyring }
  | { is: 'stopped'; kind: Kind; file: File; error: Error }
  | { is: 'done'; result: Result; isSaved: boolean };

interface View {
  says: HTMLElement;
  action?: [label: string, act: () => void];
}

function nameOf({ name }: { name: string }): HTMLElement {
  return element('bdi', 'name', safeName(name));
}

/** Chromium reports a file that it cannot stream as a TypeError, "network error". */
function reasonOf({ name, message }: Error): string {
  const isUnreadable = ['NotReadableError', 'NotFoundError', 'TypeError'].includes(name);
  return isUnreadable ? 'It cannot be read, or has changed. Choose it again.' : message;
}

export function mountFilesPanel(): void {
  const [button, progress] = [byId('file-action'), byId<HTMLProgressElement>('file-progress')];
  let state: State = { is: 'idle' };

  const keys = mountKeyBox(() => {
    const needs = state.is === 'done' ? state.result.needs : state.is === 'working' && state.needs;
    if (state.is === 'stopped' && state.error instanceof KeyNeeded) start(state.kind, state.file);
    else enter(needs && needs !== keys.keyring() ? { is: 'idle' } : state);
  });

  function viewOfResult(result: Result): View {
    const { name, content, needs } = result;
    const size = ` is ready: ${formatBytes(content.size)}. `;
    const rest = !needs
      ? ['Every byte is authenticated.']
      : ['It opens only with ', needs.secretKeys[0] ? '' : 'a secret key for ', nameOf(needs), '.'];
    const says = element('p', 'good', nameOf(result), size, ...rest);
    if (needs?.copy === 'none') return { says, action: ['Save the key first', keys.saveKey] };
    function saveResult(): void {
      save(name, content);
      if (needs) needs.isReliedOn = true;
      state = { is: 'done', result, isSaved: true };
    }
    return { says, action: [`Save the ${needs ? 'encrypted' : 'decrypted'} file`, saveResult] };
  }

  function viewOf(shown: State): View {
    if (shown.is === 'idle') return { says: element('p', 'bad', shown.text ?? '') };
    if (shown.is === 'done') return viewOfResult(shown.result);
    const { kind, file } = shown;
    if (shown.is === 'working') {
      const error = new DOMException('Cancelled.', 'AbortError');
      return {
        says: element('p', '', `${WORK[kind].doing} `, nameOf(file), '…'),
        action: ['Cancel', () => enter({ is: 'stopped', kind, file, error })],
      };
    }
    const tone = shown.error.name === 'AbortError' ? '' : 'bad';
    return {
      says: element('p', tone, nameOf(file), ` was not ${kind}ed. ${reasonOf(shown.error)}`),
      action: ['Try again', () => start(kind, file)],
    };
  }

  function enter(next: State): void {
    if (state.is === 'working' && next !== state) state.controller.abort();
    state = next;
    const { says, action } = viewOf(next);
    byId('file-status').replaceChildren(says);
    progress.hidden = next.is !== 'working';
    button.hidden = !action;
    button.classList.toggle('primary', next.is === 'done');
    button.textContent = action?.[0] ?? '';
    // The second click of a double one would land on the next action.
    button.onclick = ({ detail }) => {
      if (detail < 2) action?.[1]();
    };
  }

  async function start(kind: Kind, file: File): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    progress.removeAttribute('value');
    const keyring = keys.keyring();
    enter({ is: 'working', kind, file, controller, needs: keyring });
    button.focus();
    function onProgress(fraction: number): void {
      if (!signal.aborted) progress.value = fraction;
    }
    const next = await WORK[kind].run({ file, keyring, signal, onProgress }).then(
      (result): State => ({ is: 'done', result, isSaved: false }),
      (error): State => ({ is: 'stopped', kind, file, error }),
    );
    if (!signal.aborted) enter(next);
  }

  for (const kind of ['encrypt', 'decrypt'] as const) {
    const [zone, picker] = [byId(kind), byId<HTMLInputElement>(`${kind}-file`)];
    zone.onclick = () => picker.click();
    acceptFile(
      picker,
      zone,
      (file) => start(kind, file),
      (text) => enter({ is: 'idle', text }),
    );
  }
  keepDropsInPage();
  addEventListener('beforeunload', (event) => {
    if (state.is === 'working' || (state.is === 'done' && !state.isSaved)) event.preventDefault();
  });
}
