import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { launchFirefox } from '../hosts/browsers.ts';
import { SERVE_DEMO, serve } from './demo.ts';

describeWith(['firefox'], 'the demo in Firefox', () => {
  it('exchanges, carries a message, encrypts, measures, and keeps its KEM over a reload', async () => {
    const { server, url } = await serve(...SERVE_DEMO, '0');
    onTestFinished(() => void server.kill());
    const browser = await launchFirefox();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    // biome-ignore lint/performance/useDomNodeTextContent: only the layout shows collapsed spaces
    const text = (selector: string) => page.$eval(selector, (found) => found.innerText);
    await page.goto(url);
    expect(await text('#verdict')).toContain('match');

    await page.type('#message', 'a  b');
    await page.click('#compose .bob');
    await page.waitForSelector('.message .text');
    expect(await text('.message .text')).toBe('a  b');

    await page.click('#make-key');
    await (await page.$('#encrypt-file')).uploadFile(join(ROOT, 'LICENSE'));
    await page.waitForSelector('#file-status :is(.good, .bad)');
    expect(await text('#file-status')).toMatch(/^LICENSE.age is ready/);
    // A new key drops the result, which would make the reload below ask first.
    await page.click('#make-key');

    await page.click('#run');
    await page.waitForSelector('#progress', { hidden: true, timeout: 90_000 });
    expect(await text('#speed-status')).toMatch(/^Aigis768-X25519 makes/);

    await page.select('#kem', 'Aigis-enc-4');
    await page.reload();
    expect(await text('#kem :checked')).toBe('Aigis-enc-4');
    expect(await text('#public-key-size')).toBe('1,440 bytes');
  });
});
