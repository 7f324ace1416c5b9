/** Asks for the passphrase of a locked key, or of a file that has one in place of recipients. */
import type { FileInfo } from 'aigis-kem/age';
import { byId } from '../dom.ts';
import { safeName } from './disk.ts';

export function hasPassphrase({ recipients }: FileInfo): boolean {
  return recipients.some(({ kind }) => kind === 'passphrase');
}

/** Rejects with an AbortError if the visitor cancels. */
export function askPassphrase(file: File): Promise<{ passphrase: string }> {
  const dialog = byId<HTMLDialogElement>('unlock');
  const input = byId<HTMLInputElement>('passphrase');
  byId('unlock-name').textContent = safeName(file.name);
  byId('unlock-cancel').onclick = () => dialog.close();
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.onclose = () => {
      if (dialog.returnValue) resolve({ passphrase: input.value });
      else reject(new DOMException('Cancelled.', 'AbortError'));
      input.value = '';
    };
  });
}
