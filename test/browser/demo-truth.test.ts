/** The demo neither loses nor changes what was typed, and shows only what is true. */
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { secrets, send, texts, useDemo } from './demo.ts';

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Puts a finger on the slider, moves it by (dx, dy), and lifts it. */
async function swipe(page: Page, dx: number, dy: number) {
  await page.$eval('#bit', (slider) => slider.scrollIntoView({ block: 'center' }));
  const box = await page.locator('#bit').boundingBox();
  const [x, y] = [box.x + 10, box.y + box.height / 2];
  const input = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    input.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x, y });
  for (const part of [0.25, 0.5, 0.75, 1]) {
    await touch('touchMove', { x: x + part * dx, y: y + part * dy });
  }
  await touch('touchEnd');
  return box.y - (await page.locator('#bit').boundingBox()).y;
}

describeWith(['chromium'], 'the demo page', () => {
  const { open, openAlone, url } = useDemo();

  it('shows spaces, tabs and line breaks as they were typed', async () => {
    const page = await open();
    for (const text of ['a  b', '  one\n\n\ttwo \nthree\n', '\ufeffmarked']) {
      expect(await send(page, 'Alice', text)).toBe(text);
    }
    await page.locator('#message').pressSequentially('up');
    for (const key of ['Shift+Enter', 'x', 'Enter']) await page.keyboard.press(key);
    expect(await page.locator('.message .text').nth(3).innerText()).toBe('up\nx');
  });

  it('counts characters as a reader does, and keeps a message that is too long', async () => {
    const page = await open();
    for (const text of ['x'.repeat(1200), '🔑'.repeat(501), '你'.repeat(50_000)]) {
      expect(await send(page, 'Bob', text)).toBe(text);
    }
    await page.fill('#message', '👩‍👩‍👧e\u0301🇨🇳');
    expect(await page.textContent('#counter')).toBe('3 of 50,000 characters');
    await page.fill('#message', 'x'.repeat(50_001));
    await page.press('#message', 'Enter');
    expect(await page.textContent('#counter')).toContain('over the limit of 50,000');
    expect(await page.inputValue('#message')).toHaveLength(50_001);
    expect(await page.locator('.message').count()).toBe(3);
  });

  it('takes typing after a click on Send, and sends no half-composed word', async () => {
    const page = await open();
    await send(page, 'Bob', 'one');
    await page.keyboard.type('two words');
    for (const ending of [{ isComposing: true }, { keyCode: 229 }]) {
      await page.dispatchEvent('#message', 'keydown', { key: 'Enter', ...ending });
    }
    expect(await page.inputValue('#message')).toBe('two words');
    expect(await texts(page, '.message .text')).toEqual(['one']);
  });

  it('runs in a browser that has no Intl.Segmenter', async () => {
    const page = await openAlone({ script: 'delete Intl.Segmenter' });
    await page.fill('#message', 'a🔑');
    expect(await page.textContent('#counter')).toBe('2 of 50,000 characters');
    expect(await send(page, 'Alice', 'hello')).toBe('hello');
  });

  it('divides the log where the secret changed', async () => {
    const page = await open();
    await page.click('#again');
    await send(page, 'Alice', 'one');
    for (const name of ['Aigis-enc-1', 'Aigis-enc-2']) await page.selectOption('#kem', name);
    await send(page, 'Alice', 'two');
    await page.click('#again');
    const divider = 'New secret, from Aigis-enc-768';
    expect(await texts(page, '#log :is(.text, .divider)')).toEqual([
      'one',
      divider,
      'two',
      divider,
    ]);
  });

  it('keeps every message, in order, even one that did not arrive', async () => {
    const page = await open();
    const sent = Array.from({ length: 60 }, (_, i) => `${i}`.repeat(i % 2 ? 1 : 100));
    await page.$eval(
      '#message',
      (input, all) => {
        for (input.value of all) input.form.querySelector('button').click();
      },
      sent,
    );
    await expect.poll(() => texts(page, '.message .text'), { timeout: 20_000 }).toEqual(sent);
    await page.click('#flip');
    expect(await send(page, 'Bob', 'do not pay')).toContain('cannot decrypt');
    expect(await page.textContent('.message.bob')).toContain('do not pay');
  });

  it('only scrolls when a finger starts on the slider', async () => {
    const page = await openAlone(PHONE);
    const [before, bit] = [await secrets(page), await page.inputValue('#bit')];
    expect(await swipe(page, 4, -160)).toBeGreaterThan(50);
    expect(await secrets(page)).toEqual(before);
    expect(await page.inputValue('#bit')).toBe(bit);
  });

  it('flips on a sideways drag, and shows the verdict and the way back beside it', async () => {
    const page = await openAlone(PHONE);
    await swipe(page, 60, 0);
    await page.getByText(/differ.*Undo the flip/).waitFor();
    const { y, height } = await page.locator('#verdict').boundingBox();
    expect(y + height).toBeLessThan(PHONE.viewport.height);
    await page.getByRole('button', { name: 'Undo the flip' }).click();
    expect(await page.textContent('#verdict')).toContain('match');
  });

  it('says so when a hybrid refuses a damaged ciphertext', async () => {
    const page = await open();
    await page.selectOption('#kem', 'Aigis768-SM2');
    await page.press('#bit', 'End');
    expect(await page.textContent('#verdict')).toContain('Alice refuses');
    expect(await send(page, 'Alice', 'hello')).toContain('Alice has no secret');
  });

  it('runs the KEM that the menu names after Back, and keeps a draft', async () => {
    const page = await open();
    await page.selectOption('#kem', 'Aigis-enc-4');
    await page.fill('#message', 'draft');
    await page.goto(`${url()}icon.svg`);
    await page.goBack();
    expect(await page.inputValue('#kem')).toBe('Aigis-enc-4');
    expect(await page.textContent('#public-key-size')).toBe('1,440 bytes');
    expect(await page.textContent('#bit-number')).toBe(`bit ${await page.inputValue('#bit')}`);
    await page.getByText('5 of 50,000').waitFor();
    expect(await page.inputValue('#message')).toBe('draft');
  });

  it('draws bars and bits in light and in dark forced colours', async () => {
    const page = await openAlone({ forcedColors: 'active' });
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const [paper, ...marks] = await page.$$eval(
        'body, .track > *, .swatch, .bits > .one',
        (all) => all.map((each) => getComputedStyle(each).backgroundColor),
      );
      expect(marks.length).toBeGreaterThan(100);
      expect(marks, colorScheme).not.toContain(paper);
    }
  });

  it('times the others in a browser whose WebCrypto lacks X25519', async () => {
    const page = await openAlone();
    await page.route('**/speed-worker.js', async (route) => {
      const response = await route.fetch();
      // The fast clock shortens the run, whose figures do not matter here.
      const lack = `crypto.subtle.generateKey = () => Promise.reject(new Error("Unrecognized"));
        performance.now = ((ms) => () => (ms += 10))(0);`;
      await route.fulfill({ response, body: lack + (await response.text()) });
    });
    await page.click('#run');
    await page.locator('#progress').waitFor({ state: 'hidden', timeout: 90_000 });
    const rows = await texts(page, '#speed-bars li');
    expect(rows.filter((row) => row.endsWith('µs'))).toHaveLength(3);
    expect(rows.find((row) => row.startsWith('X25519'))).toContain('not in this browser');
  });

  it('gives up on a worker that never loads', async () => {
    const page = await openAlone();
    await page.route('**/speed-worker.js', () => {});
    await page.clock.install();
    await page.click('#run');
    await page.clock.runFor(11_000);
    expect(await page.textContent('#speed-status')).toContain('timed out');
    expect(await page.getAttribute('#run', 'aria-disabled')).toBe('false');
  });
});
