/**
 * Makes, loads and saves the panel's key. Nothing that depends on a new key leaves the page before
 * the key does, and the page asks before it forgets one that it has not seen on disk.
 */
import { type DecodedKey, encodeKey } from 'aigis-kem/keys';
import { HYBRIDS, kemNamed } from '../catalogue.ts';
import { byId, element } from '../dom.ts';
import { acceptFile, safeName, save } from './disk.ts';
import { fingerprintsOf, type Keyring, loadKey, makeKey } from './keys.ts';

export interface KeyBox {
  keyring(): Keyring | undefined;
  saveKey(): void;
}

function textOf(keys: DecodedKey[]): string {
  return keys.map(({ kem, key }) => encodeKey(kem, key)).join('');
}

function isAtRisk(keyring: Keyring | undefined): keyring is Keyring {
  return !!keyring?.isReliedOn && keyring.copy !== 'loaded';
}

function isCopyOf(old: Keyring, next: Keyring): boolean {
  return next.secretKeys.length > 0 && `${fingerprintsOf(next)}` === `${fingerprintsOf(old)}`;
}

function mayForget({ name }: Keyring): boolean {
  return confirm(
    `What you saved opens only with ${name}, which this page will now forget. Is that file in your downloads?`,
  );
}

function describe({ copy, secretKeys }: Keyring): string {
  if (copy === 'none') return 'is only in this tab. Save it: nothing else opens its files.';
  if (copy === 'downloaded') return 'went to your downloads. To check that copy, load it here.';
  return secretKeys.length > 0
    ? 'encrypts and decrypts.'
    : 'only encrypts. Its files open with the secret key, which this page does not have.';
}

/** `onChange` follows a new key, and a change in how the key is kept. */
export function mountKeyBox(onChange: () => void): KeyBox {
  const choice = byId<HTMLSelectElement>('key-kem');
  const picker = byId<HTMLInputElement>('key-file');
  const [saveSecret, savePublic] = [byId('save-key'), byId('save-public-key')];
  const problem = byId('key-problem');
  let keyring: Keyring | undefined;
  /** A key that is slow to unlock must not replace one that was chosen after it. */
  let latest: Keyring | Promise<Keyring>;

  function show(shown: Keyring): void {
    const prints = fingerprintsOf(shown).map((print, i) =>
      element('li', '', `${shown.recipients[i]?.kem.name} `, element('span', 'mono', print)),
    );
    byId('key-status').replaceChildren(
      element('p', '', element('bdi', 'name', shown.name), ` ${describe(shown)}`),
      element('ul', 'hint', ...prints),
    );
    saveSecret.hidden = shown.copy === 'loaded';
    saveSecret.classList.toggle('primary', shown.copy === 'none');
    savePublic.hidden = shown.copy === 'none' || shown.secretKeys.length === 0;
  }

  function say(tone: 'hint' | 'bad', text: string): void {
    Object.assign(problem, { className: tone, textContent: text });
  }

  function use(next: Keyring): void {
    latest = next;
    say('hint', '');
    const old = keyring;
    const isSame = old && isCopyOf(old, next);
    if (!isSame && isAtRisk(old) && !mayForget(old)) return;
    for (const { key } of old?.secretKeys ?? []) key.fill(0);
    keyring = isSame ? Object.assign(old, next) : next;
    show(keyring);
    onChange();
  }

  async function load(file: File): Promise<void> {
    const loading = loadKey(file);
    latest = loading;
    say('hint', 'Reading the key…');
    try {
      const next = await loading;
      if (latest === loading) use(next);
    } catch (error) {
      if (latest !== loading) return;
      say('bad', `${safeName(file.name)} was not loaded. ${(error as Error).message}`);
    }
  }

  function saveKey(): void {
    if (!keyring) return;
    save(keyring.name, textOf(keyring.secretKeys));
    keyring.copy = 'downloaded';
    show(keyring);
    onChange();
  }

  choice.append(...HYBRIDS.map(({ name }) => new Option(name)));
  byId('make-key').onclick = () => use(makeKey(kemNamed(choice.value)));
  byId('load-key').onclick = () => picker.click();
  acceptFile(picker, byId('key-box'), load, (message) => say('bad', message));
  saveSecret.onclick = saveKey;
  savePublic.onclick = () => {
    if (!keyring) return;
    save(`${keyring.name.replace(/\.key$/, '')}.pub`, textOf(keyring.recipients));
    keyring.isReliedOn = true;
  };
  addEventListener('beforeunload', (event) => {
    if (isAtRisk(keyring)) event.preventDefault();
  });
  return { keyring: () => keyring, saveKey };
}
