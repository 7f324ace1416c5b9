import { spawnSync } from 'node:child_process';
import { kems } from 'aigis-kem';
import { aigis768Sm2, aigis768X25519, aigis1024X25519 } from 'aigis-kem/hybrid';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { everyScreen, SERVE_DEMO, secrets, send, texts, useDemo, widths } from './demo.ts';

const focused = (page: Page) => page.evaluate(() => document.activeElement.id);

describeWith(['chromium'], 'the browser demo', () => {
  const { open, openAlone, url } = useDemo();

  it('agrees on a fresh secret with each KEM, and draws its sizes to scale', async () => {
    const page = await open();
    expect(await page.textContent('#backend')).toContain('wasm-simd');
    expect(await page.inputValue('#kem')).toBe(aigis768X25519.name);
    const seen = new Set();
    for (const { name, lengths } of [...kems, aigis768X25519, aigis1024X25519, aigis768Sm2]) {
      await page.selectOption('#kem', name);
      const [alice, bob] = await secrets(page);
      expect(alice).toMatch(/^[0-9a-f]{64}$/);
      expect(alice).toBe(bob);
      seen.add(alice);
      expect(await page.textContent('#size-bars .chosen')).toMatch(/\d{3}-bit estimate/);
      const drawn = await widths(page, '#size-bars .track > *');
      const bytes = drawn.map((width) => Math.round((1184 * width) / drawn.at(-4)));
      expect(bytes.slice(0, 2)).toEqual([lengths.publicKey, lengths.cipherText]);
      expect(bytes.slice(-4)).toEqual([1184, 1088, 32, 32]);
    }
    await page.click('#again');
    expect(seen.add((await secrets(page))[0]).size).toBe(kems.length + 4);
  });

  it('carries messages both ways, as text', async () => {
    const page = await open();
    const markup = '<b>héllo</b> &amp; 你好 🔑';
    expect(await send(page, 'Alice', markup)).toBe(markup);
    expect(await send(page, 'Bob', markup)).toBe(markup);
    expect(await send(page, 'Bob', markup)).toBe(markup);
    expect(await texts(page, '.message.bob > :first-child')).toHaveLength(2);
    expect(new Set(await texts(page, '.message .mono')).size, 'distinct nonces').toBe(3);
  });

  it('changes only Alice’s secret when a bit flips, and then no message opens', async () => {
    const page = await open();
    const [shared] = await secrets(page);
    await page.click('#flip');
    const [alice, bob] = await secrets(page);
    expect(bob).toBe(shared);
    const differing = (BigInt(`0x${alice}`) ^ BigInt(`0x${bob}`)).toString(2).replaceAll('0', '');
    expect(await page.textContent('#verdict')).toContain(`differ in ${differing.length} of 256`);
    expect(await send(page, 'Alice', 'hello')).toContain('Bob cannot decrypt');
    expect(await send(page, 'Bob', 'hello')).toContain('Alice cannot decrypt');

    await page.click('#flip');
    expect(await secrets(page)).toEqual([shared, shared]);
    expect(await send(page, 'Alice', 'hello')).toBe('hello');

    await page.click('#ciphertext-bytes', { position: { x: 2, y: 2 } });
    expect(await page.textContent('#bit-number')).toBe('bit 0');
    expect((await secrets(page))[0]).not.toBe(shared);
  });

  it('works by keyboard alone, with the benchmark in a Worker', async () => {
    const page = await open();
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press('Tab', 'ArrowDown', 'ArrowDown');
    expect(await page.inputValue('#kem')).toBe('Aigis768-SM2');
    await press('Tab', 'Tab', 'Tab', 'End');
    expect(await page.textContent('#bit-number')).toBe(`bit ${8 * 1057 - 1}`);
    expect(await page.textContent('#verdict')).toContain('Alice refuses');
    await press('Shift+Tab', 'Space', 'Tab', 'Tab', 'h', 'i', 'Enter');
    expect(await page.textContent('.message .text')).toBe('hi');

    const worker = page.waitForEvent('worker');
    await press(...Array(8).fill('Tab'), 'Enter');
    expect((await worker).url()).toContain('speed-worker');
    await page.getByText('exchanges a second').waitFor({ timeout: 90_000 });
    expect(await focused(page)).toBe('run');
    expect(await texts(page, '#speed-bars li')).toEqual(
      [
        /^Aigis768-SM2 .*\d µs$/,
        /^Aigis768-X25519 .*\d µs$/,
        /^Aigis-enc-768 .*\d µs$/,
        /^X25519 \(WebCrypto\).*\d µs$/,
        /^X-Wing \(WebCrypto\).*(\d µs|not in this browser)$/,
        /^ML-KEM-768 \(WebCrypto\).*(\d µs|not in this browser)$/,
        /^ML-KEM-768 \(noble\).*\d µs$/,
      ].map((row) => expect.stringMatching(row)),
    );
  });

  it('drops a running benchmark when the KEM changes', async () => {
    const page = await open();
    const [worker] = await Promise.all([page.waitForEvent('worker'), page.click('#run')]);
    await Promise.all([worker.waitForEvent('close'), page.selectOption('#kem', 'Aigis-enc-4')]);
    expect(await page.textContent('#speed-bars')).not.toContain('µs');
  });

  it('fits each screen, with whole hex bytes and a usable slider, at 150% text too', async () => {
    const page = await open();
    await page.selectOption('#kem', 'Aigis-enc-768-TNTT');
    await send(page, 'Alice', 'w'.repeat(1000));
    for await (const screen of everyScreen(page)) {
      const lines = await page.$$eval('.secret > *', (bytes) =>
        bytes.map((byte) => byte.offsetHeight / parseFloat(getComputedStyle(byte).lineHeight)),
      );
      expect(Math.max(...lines), screen).toBeLessThan(1.5);
      expect((await widths(page, '#bit'))[0], screen).toBeGreaterThan(100);
    }
  });

  it('says why when the browser has no WebAssembly', async () => {
    const page = await openAlone({ script: 'delete globalThis.WebAssembly' });
    expect(await page.getByRole('alert').textContent()).toMatch(/WebAssembly.*Open it in/);
    expect(await page.textContent('main')).not.toMatch(/Node|addon|bundle/);
    expect(await page.isVisible('#exchange')).toBe(false);
  });

  it('names a port that is taken, or is no port', () => {
    const start = (port: string) =>
      spawnSync(process.execPath, [...SERVE_DEMO, port], { cwd: ROOT, encoding: 'utf8' });
    const { port } = new URL(url());
    expect(start(port)).toMatchObject({ status: 1, stderr: expect.stringContaining(port) });
    expect(start('abc')).toMatchObject({ status: 1, stderr: expect.stringContaining('--port') });
  });
});
