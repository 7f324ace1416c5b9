/** Chromium, on the demo page, against the firmware through `aigis-kem device serve`. */
import { once } from 'node:events';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { serve, texts, useDemo } from '../browser/demo.ts';
import suites from '../vectors/suites.json' with { type: 'json' };

describeWith(['chromium', 'qemu-arm'], "the demo's device panel", () => {
  const { leave, open, openAlone, url } = useDemo();
  let relay: Awaited<ReturnType<typeof serve>>;

  beforeAll(async () => {
    relay = await serve('dist/cli/main.js', 'device', 'serve', '--emulator');
  });
  // The relay serves one page at a time, and the shared tab may still be connected.
  afterEach(() => leave());
  afterAll(() => relay?.server.kill());

  const verdict = (page: Page) => page.locator('#device :is(.good, .bad)').textContent();

  async function verdictAfter(page: Page, button: string) {
    await page.locator('#device').getByRole('button', { name: button, exact: true }).click();
    return verdict(page);
  }

  async function ready(address: string, opening = open) {
    const page = await opening();
    await page.selectOption('#kem', { label: 'Aigis-enc-768' });
    await page.getByLabel('Relay address').fill(address);
    return page;
  }

  it('gives only advice that applies to a wrong token, a wrong address and no port', async () => {
    const page = await ready(relay.url.slice(0, -1), openAlone);
    // The browser itself logs the refused WebSocket.
    page.removeAllListeners('console');
    const advice = await verdictAfter(page, 'Connect');
    expect(advice).toMatch(/whole address.*token/);
    expect(advice).not.toMatch(/Safari|origin/);
    await page.getByLabel('Relay address').fill('127.0.0.1');
    expect(await verdictAfter(page, 'Connect')).toMatch(/not a relay’s address/);
    await page.evaluate(() => {
      navigator.serial.requestPort = () => Promise.reject(new DOMException('', 'NotFoundError'));
    });
    expect(await verdictAfter(page, 'Use a serial port')).toBe('No port was chosen.');
  });

  it('gives a remedy for a frozen relay that works as typed', async () => {
    const page = await ready(relay.url, openAlone);
    await page.clock.install();
    expect(await verdictAfter(page, 'Connect')).toMatch(/same/);
    relay.server.kill('SIGSTOP');
    onTestFinished(() => void relay.server.kill('SIGCONT'));
    await page.getByRole('button', { name: 'Exchange again' }).click();
    await page.clock.runFor(11_000);
    expect(await verdict(page)).toMatch(/^The relay does not answer. Stop it.*command above/);

    const command = await page.innerText('#relay-command');
    const fresh = await serve(...command.replace('npx aigis-kem', 'dist/cli/main.js').split(' '));
    onTestFinished(() => void fresh.server.kill());
    // A paste, with the caret inside the old address and the line above the new one.
    for (const key of ['End', 'ArrowLeft']) await page.keyboard.press(key);
    await page.keyboard.insertText(`Give the page: ${fresh.url} `);
    expect(await page.getByLabel('Relay address').inputValue()).toBe(fresh.url);
    expect(await verdictAfter(page, 'Connect')).toMatch(/same/);
  });

  it('tells the visitor of a public page about its origin, and the browser’s question', async () => {
    const page = await openAlone();
    // Neither the relay nor the page takes this name for their own computer's.
    const { origin } = new URL(url().replace('127.0.0.1', 'demo.localhost'));
    await page.route(`${origin}/**`, async (route) => {
      const local = route.request().url().replace(`${origin}/`, url());
      await route.fulfill({ response: await route.fetch({ url: local }) });
    });
    // While Chrome asks, the socket neither opens nor fails.
    await page.addInitScript('WebSocket = class extends EventTarget { close() {} }');
    await page.clock.install();
    await page.goto(origin);
    expect(await page.innerText('#relay-command')).toContain(` --origin ${origin}`);
    await page.getByLabel('Relay address').fill(relay.url);
    await page.keyboard.press('Enter');
    await page.clock.runFor(11_000);
    expect(await verdict(page)).toMatch(/browser asks.*allow it/);
    // The page's icon may still be on its way.
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });

  it('agrees on a secret with the device, under the name that was chosen', async () => {
    const page = await ready(` ${relay.url} `);
    expect(await verdictAfter(page, 'Connect')).toMatch(/same Aigis-enc-768 secret/);
    expect(await page.textContent(':focus')).toBe('Exchange again');
    await page.selectOption('#kem', 'AKCN-MLWE-768');
    expect(await verdictAfter(page, 'Exchange again')).toMatch(/same AKCN-MLWE-768 secret/);
    const [board, own] = await page.locator('#device [role=status] .mono').allTextContents();
    expect(board).toMatch(/^[0-9a-f]{64}$/);
    expect(own).toBe(board);
  });

  it('runs the hybrids on X25519, to their vectors, and says that a board has no SM2', async () => {
    const page = await open();
    await page.getByLabel('Relay address').fill(relay.url);
    expect(await verdictAfter(page, 'Connect')).toMatch(/same Aigis768-X25519 secret/);

    await page.selectOption('#kem', 'Aigis1024-X25519');
    const vectors = suites.hybrid.filter(({ kem }) => kem === 'Aigis1024-X25519');
    for (const { seed, coins, sharedSecret } of vectors.slice(0, 2)) {
      // The emulator has no RNG, so the page draws the seed, and then the board's coins.
      await page.evaluate(
        (draws) => {
          crypto.getRandomValues = (target) => Object.assign(target, draws.shift());
        },
        [seed, coins].map((hex) => [...Buffer.from(hex, 'hex')]),
      );
      expect(await verdictAfter(page, 'Exchange again')).toMatch(/same Aigis1024-X25519 secret/);
      expect(await texts(page, '#device-status .mono')).toEqual([sharedSecret, sharedSecret]);
    }

    await page.evaluate('delete crypto.getRandomValues');
    await page.selectOption('#kem', 'Aigis768-SM2');
    const advice = await verdictAfter(page, 'Exchange again');
    expect(advice).toMatch(/lacks Aigis768-SM2. Choose another/);
    expect(advice).not.toContain('flash');
  });

  it('disconnects with no complaint, and connects again', async () => {
    const page = await ready(relay.url);
    expect(await verdictAfter(page, 'Connect')).toMatch(/same/);
    await page.getByRole('button', { name: 'Disconnect' }).click();
    await page.getByLabel('Relay address').waitFor();
    expect(await page.textContent('#device [role=status]')).toBe('');
    expect(await verdictAfter(page, 'Connect')).toMatch(/same/);
  });

  it('shows a notice and the address form as soon as Ctrl+C stops the relay', async () => {
    const page = await ready(relay.url);
    expect(await verdictAfter(page, 'Connect')).toMatch(/same/);
    relay.server.kill('SIGINT');
    expect(await once(relay.server, 'exit')).toEqual([0, null]);
    await page.getByLabel('Relay address').waitFor();
    expect(await verdict(page)).toMatch(/is closed/);
    await page.keyboard.type('new');
    expect(await page.getByLabel('Relay address').inputValue()).toBe('new');
  });
});
