/** The page in Chromium, over a real WebSocket. It never loses text, or shows a false state. */
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { launchChromium } from '../../scripts/shared/browser.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { asksBeforeLeaving } from '../browser/demo.ts';
import { cwd, startService } from './support.ts';

const PHONE = { width: 360, height: 640 };

describeWith(['chromium', 'linux'], 'the service’s page', () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function openPage(url: string, prepare = async (_page) => {}) {
    const context = await browser.newContext({ viewport: PHONE });
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    await prepare(page);
    await page.goto(url);
    const box = page.getByLabel('Message');
    const soon = (check) => vi.waitFor(check, { timeout: 60_000 });
    return {
      page,
      box,
      soon,
      send: (text: string) => box.fill(text).then(() => box.press('Enter')),
      status: (text: string) => page.getByRole('status').getByText(text).waitFor(),
      replies: (...texts) =>
        soon(async () => {
          const shown = await page.locator('.reply').allInnerTexts();
          expect(shown).toEqual(texts.map((text) => `You said: ${text}`));
        }),
      /** Whether the element's last line is on top, at its place in the window. */
      inView: (selector: string) =>
        page
          .locator(selector)
          .last()
          .evaluate((element) => {
            const { left, width, bottom } = element.getBoundingClientRect();
            return document.elementFromPoint(left + width / 2, bottom - 8) === element;
          }),
    };
  }

  it('sends text as typed and encrypted, and keeps replies and errors in view', async () => {
    const { url } = await startService('--key', 'server.key');
    const frames = [];
    const { page, box, send, replies, inView } = await openPage(`${url}?utm=1`, async (page) => {
      page.on('websocket', (socket) =>
        socket.on('framesent', (frame) => frames.push(frame.payload)),
      );
    });
    const texts = ['<b>a secret</b>', ' a  b\n\nc 😀', 'w'.repeat(900), ...'0123456789'];
    for (const text of texts) await send(text);
    await replies(...texts);
    expect(await page.locator('.sent').allInnerTexts()).toEqual(texts);
    expect(await inView('.reply')).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
    expect(frames.length).toBeGreaterThan(texts.length);
    expect(frames.join()).not.toContain('a secret');

    await send('é'.repeat(9000));
    await page.getByText('at most 16384 bytes, and this one has 18000').waitFor();
    expect([await inView('#problem'), (await box.inputValue()).length]).toEqual([true, 9000]);

    // By keyboard alone. The Enter that ends a composition sends nothing.
    await box.fill('one');
    await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    await box.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
    for (const key of ['Shift+Enter', '2', 'Tab', 'Space']) await page.keyboard.press(key);
    await replies(...texts, 'one\n2');
    for (const typed of ['after an empty box', 'after a message']) {
      await page.getByRole('button', { name: 'Send' }).click();
      await page.keyboard.type(typed);
      expect(await box.inputValue()).toBe(typed);
    }
  });

  it('queues messages while the service is paused, and loses nothing that is typed', async () => {
    const { url, child } = await startService('--key', 'server.key');
    const { page, box, status, replies } = await openPage(url, (page) => page.clock.install());
    await status('Connected');
    child.kill('SIGSTOP');
    await box.pressSequentially('first\nsecond\ndo not pay');
    await page.clock.runFor(5000);
    await status('does not answer');
    child.kill('SIGCONT');
    await replies('first', 'second');
    expect(await box.inputValue()).toBe('do not pay');

    // With nothing to send, it still finds out.
    child.kill('SIGSTOP');
    await page.clock.runFor(15_000);
    await status('does not answer');
    child.kill('SIGCONT');
    await status('Connected');
    await page.clock.fastForward('06:00');
    await box.press('Enter');
    await replies('first', 'second', 'do not pay');
  });

  it('says that the service stopped, and reconnects when it is back with another key', async () => {
    const { url, port, stop } = await startService('--key', 'server.key');
    const { page, send, status, replies, inView } = await openPage(url);
    await status('Connected');
    await stop();
    await status('does not answer');
    expect(await page.innerText('#remedies')).toMatch(/^Start the service with npm run service/);
    expect(await inView('#status')).toBe(true);
    await send('while away');
    const asked = page.waitForEvent('dialog');
    await page.close({ runBeforeUnload: true });
    await (await asked).dismiss();
    await startService('--key', 'client.key', '--port', port);
    await replies('while away');
    await status('Connected');
    expect(await asksBeforeLeaving(page)).toBe(false);
  });

  it('blames no key for a connection that is cut in the handshake, or for a browser', async () => {
    const { port } = await startService('--key', 'server.key');
    // It passes everything on, but for a WebSocket's first message, at which it hangs up.
    const cutter = createServer((socket) => {
      const site = connect(port, '127.0.0.1');
      pipeline(site, socket, () => {});
      socket.on('data', (bytes) => (bytes[0] === 0x82 ? site.destroy() : site.write(bytes)));
    });
    await once(cutter.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void cutter.close());
    const { page, status } = await openPage(`http://127.0.0.1:${cutter.address().port}/`);
    await status(/does not answer|did not admit/);
    expect(await page.textContent('#status')).toContain('does not answer');

    await page.addInitScript('delete globalThis.WebAssembly');
    await page.reload();
    await status('cannot run');
    expect(await page.innerText('#remedies')).toMatch(/WebAssembly.*Open it in/);
  });

  it('says how to be admitted, and keeps its key and unsent text over a reload', async () => {
    const { url, port, stop } = await startService('--key', 'server.key', '--client', 'client.pub');
    const { page, box, send, status, replies } = await openPage(url);
    await status('did not admit');
    await send('let me in');
    await box.fill('a draft');
    // A small phone with large text, and its keyboard open.
    await page.setViewportSize({ width: 320, height: 400 });
    await page.evaluate("document.documentElement.style.fontSize = '150%'");
    expect((await page.locator('form').boundingBox()).height).toBeLessThan(300);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
    await page.setViewportSize(PHONE);
    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Save page.pub' }).click();
    await (await download).saveAs(join(cwd, 'page.pub'));
    await page.reload();
    await stop();
    await startService('--key', 'server.key', '--client', 'page.pub', '--port', port);
    await replies('let me in');
    expect(await box.inputValue()).toBe('a draft');
  });
});
