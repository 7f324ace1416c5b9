/** The demo's files panel, against the library in Node. */
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { Encrypter } from 'age-encryption';
import { aigis768 } from 'aigis-kem';
import { decrypt, encrypt } from 'aigis-kem/age';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { decodeKey, encodeKey, fingerprint } from 'aigis-kem/keys';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { asksBeforeLeaving, everyScreen, texts, useDemo } from './demo.ts';

const [alice, bob] = kem.keygenMany(2).map(({ publicKey, secretKey }) => ({
  pub: encodeKey(kem, publicKey),
  key: encodeKey(kem, secretKey),
  print: fingerprint(kem, publicKey),
}));
const PLAIN = randomBytes(200_000);
const PATIENT = { timeout: 60_000 };

const opens = async (file, key) => (await buffer(decrypt(file, [`${key}`]))).equals(PLAIN);
const says = (page: Page, text) => page.locator('#files [role=status]').getByText(text).waitFor();
const button = (page: Page, name: string) => page.locator('#files').getByRole('button', { name });

function choose(page: Page, what: string, name: string, content) {
  return page.setInputFiles(`#${what}-file`, { name, mimeType: '', buffer: Buffer.from(content) });
}

async function load(page: Page, name: string, content) {
  await choose(page, 'key', name, content);
  await page.getByText('Reading the key').waitFor({ state: 'hidden' });
}

/** Presses a button by keyboard, and gives what it saves. */
async function saved(page: Page, label: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, label).press(' ')]);
  return { name: file.suggestedFilename(), content: readFileSync(await file.path()) };
}

/** Drops files of zeros, given as [name, size]. Says whether the page kept the browser from them. */
function drop(page: Page, selector: string, ...files) {
  return page.$eval(
    selector,
    (target, files) => {
      const dataTransfer = new DataTransfer();
      const megabyte = new Blob([new Uint8Array(1e6)]);
      for (const [name, size] of files) {
        const zeros = new Blob(Array(Math.ceil(size / 1e6)).fill(megabyte)).slice(0, size);
        dataTransfer.items.add(new File([zeros], name));
      }
      const options = { dataTransfer, bubbles: true, cancelable: true };
      return !target.dispatchEvent(new DragEvent('drop', options));
    },
    files,
  );
}

describeWith(['chromium'], 'the demo’s files panel', () => {
  const { open } = useDemo();

  it('encrypts to a new key of each hybrid and back, by keyboard, with no request', async () => {
    const page = await open();
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    for (const name of ['Aigis768-X25519', 'Aigis1024-X25519', 'Aigis768-SM2']) {
      await page.selectOption('#key-kem', name);
      await button(page, 'Make a key').press('Enter');
      const chooser = page.waitForEvent('filechooser');
      await button(page, 'Encrypt a file').press('Enter');
      await (await chooser).setFiles({ name: '报告.pdf', mimeType: '', buffer: PLAIN });
      const key = await saved(page, 'Save the key first');
      expect(decodeKey(key.content).kem.name).toBe(name);
      await load(page, key.name, key.content);
      const file = await saved(page, 'Save the encrypted file');
      expect([file.name, await opens(file.content, key.content)]).toEqual(['报告.pdf.age', true]);

      const pub = `${(await saved(page, 'Save the public key')).content}`;
      await choose(
        page,
        'decrypt',
        file.name,
        await buffer(encrypt(PLAIN, [pub], { armor: true })),
      );
      const back = await saved(page, 'Save the decrypted file');
      expect([back.name, back.content.equals(PLAIN)]).toEqual(['报告.pdf', true]);
    }
    expect(requests.filter((url) => !/^blob:|icon.svg$/.test(url))).toEqual([]);
    expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
  });

  it('lets nothing out before a new key is saved, and asks before it forgets one', async () => {
    const page = await open();
    await choose(page, 'encrypt', 'a', PLAIN);
    await says(page, 'Make or load a key first');
    await button(page, 'Make a key').click();
    await says(page, 'is ready');
    expect(await texts(page, '#files button:visible >> text=Save')).toEqual([
      'Save the secret key',
      'Save the key first',
    ]);
    expect(await asksBeforeLeaving(page)).toBe(true);
    await button(page, 'Make a key').click();
    expect(await page.isVisible('#file-action'), 'a file for the forgotten key').toBe(false);

    await choose(page, 'encrypt', 'a', PLAIN);
    const key = await saved(page, 'Save the key first');
    await saved(page, 'Save the encrypted file');
    const pub = await saved(page, 'Save the public key');
    const questions = [];
    page.on('dialog', (dialog) => questions.push(dialog.message()) && dialog.dismiss());
    await button(page, 'Make a key').click();
    await load(page, pub.name, pub.content);
    expect(questions).toEqual(Array(2).fill(expect.stringContaining(key.name)));
    expect(await page.textContent('#key-status')).toContain(key.name);
    expect(await asksBeforeLeaving(page)).toBe(true);
    await load(page, key.name, key.content);
    expect(await asksBeforeLeaving(page)).toBe(false);
  });

  it('never offers a file that fails to authenticate', async () => {
    const page = await open();
    const good = await buffer(encrypt(PLAIN, [alice.pub]));
    await load(page, 'alice.key', alice.key);
    await choose(page, 'decrypt', 'good.age', good);
    await says(page, 'is ready');
    for (const [name, content, reason] of [
      ['last-bit', good.map((byte, i) => byte ^ (i === good.length - 1)), 'changed'],
      ['whole-chunks', good.subarray(0, -((PLAIN.length % 65_536) + 16)), 'cut short'],
      ['longer', Buffer.concat([good, Buffer.of(0)]), 'changed'],
      ['for-bob', await buffer(encrypt(PLAIN, [bob.pub])), 'wrong key'],
      ['plain', 'Dear Alice', 'not an age file'],
    ]) {
      await choose(page, 'decrypt', name, content);
      await says(page, `${name} was not decrypted`);
      expect(await page.textContent('#file-status')).toContain(reason);
      expect(await page.textContent('#file-action')).toBe('Try again');
    }
  });

  it('shows every reader of a list, and keeps its key when a file has none', async () => {
    const page = await open();
    await load(page, 'team.txt', `\ufeff# team\n${alice.pub}${bob.pub}`.replaceAll('\n', '\r\n'));
    for (const [content, reason] of [
      [`# ${alice.key.replaceAll('\n', ' ')}`, 'no key'],
      [encodeKey(aigis768, aigis768.keygen().publicKey), 'need a hybrid'],
      [Buffer.alloc(2 ** 22 + 1), 'too large'],
    ]) {
      await load(page, 'bad.key', content);
      expect(await page.textContent('#key-problem')).toContain(reason);
    }
    expect(await texts(page, '#key-status .mono')).toEqual([alice.print, bob.print]);
    await choose(page, 'encrypt', 'a', PLAIN);
    const { content } = await saved(page, 'Save the encrypted file');
    expect([await opens(content, alice.key), await opens(content, bob.key)]).toEqual([true, true]);
    await choose(page, 'decrypt', 'a.age', content);
    await says(page, 'a public key only encrypts');
    await load(page, 'bob.key', bob.key);
    await says(page, 'Every byte is authenticated');
  });

  it('asks for the passphrase of a locked key, and of a file that has one', async () => {
    const page = await open();
    const locker = new Encrypter();
    locker.setPassphrase('six random words');
    locker.setScryptWorkFactor(4);
    const locked = await locker.encrypt(alice.key);
    async function answer(what: string, passphrase: string, key = 'Enter') {
      await choose(page, what, 'locked', locked);
      await page.locator('#passphrase:focus').fill(passphrase);
      await page.keyboard.press(key);
    }
    await answer('key', 'guess');
    await says(page, 'passphrase is wrong');
    await answer('decrypt', 'six random words');
    expect(`${(await saved(page, 'Save the decrypted')).content}`).toBe(alice.key);
    await answer('key', 'six random words', 'Escape');
    await says(page, 'not loaded. Cancelled');
    await answer('key', 'six random words');
    await says(page, alice.print);
    expect(await page.inputValue('#passphrase')).toBe('');
  });

  it('shows progress, cancels, and refuses a drop that it cannot take', async () => {
    const page = await open();
    await load(page, 'alice.key', alice.key);
    await page.$eval('#file-progress', (bar) => {
      const cancel = () => bar.value > 0 && document.activeElement.click();
      new MutationObserver(cancel).observe(bar, { attributeFilter: ['value'] });
    });
    await drop(page, '#encrypt', ['most', 250e6]);
    await says(page, 'most was not encrypted. Cancelled.');
    await drop(page, '#encrypt', ['more', 250e6 + 1]);
    await says(page, 'up to 250 MB');
    expect(await page.$eval('#file-progress', (bar) => [bar.hidden, bar.value])).toEqual([true, 0]);
    await drop(page, '#encrypt', ['a', 1], ['b', 1]);
    await says(page, 'one file at a time');
    expect(await drop(page, 'h1', ['missed', 1])).toBe(true);
    await drop(page, '#encrypt', ['empty', 0]);
    const { content } = await saved(page, 'Save the encrypted file');
    expect(await buffer(decrypt(content, [alice.key]))).toHaveLength(0);

    await page.evaluate('void (Blob.prototype.arrayBuffer = () => Promise.reject(new Error()))');
    await drop(page, '#encrypt', ['unstored', 1]);
    await says(page, 'no room for the result');
  });

  it('keeps a hostile name as text, with its true ending, on every screen', async () => {
    const page = await open();
    await load(page, `${'k'.repeat(200)}.key`, alice.key);
    const file = await buffer(encrypt(PLAIN, [alice.pub]));
    for (const [given, shown] of [
      ['photo\u202egpj.exe.age', 'photo_gpj.exe'],
      ['../<img src=x>\n.html.AGE', '..__img src=x__.html'],
      ['...age', 'decrypted-...age'],
      [`${'w'.repeat(200)}&amp;.age`, `${'w'.repeat(200)}&amp;`],
    ]) {
      await choose(page, 'decrypt', given, file);
      await expect.poll(() => texts(page, '#file-status .good .name'), PATIENT).toEqual([shown]);
    }
    for await (const screen of everyScreen(page)) {
      const { x, width } = await page.locator('#file-action').boundingBox();
      expect(x + width, screen).toBeLessThan(page.viewportSize().width);
    }
  });
});
