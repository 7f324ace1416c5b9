import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { launchChromium, serveFolder } from '../../scripts/shared/browser.ts';
import { ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { locked } from '../cli/sandbox.ts';
import vectors from '../vectors/files.json' with { type: 'json' };

const [IMPORT_MAP] = /<script type="importmap">.*?<\/script>/s.exec(
  readFileSync(join(ROOT, 'docs/install.md'), 'utf8'),
);

const PAGE = `<!doctype html>${IMPORT_MAP.replaceAll('/node_modules/aigis-kem/', '/')}
<script type="module">
  import { hexToBytes } from '@noble/hashes/utils.js';
  import { decrypt, encrypt } from 'aigis-kem/age';

  globalThis.run = async ({ seed, recipient, file, locked }) => {
    const keys = [hexToBytes(seed)];
    const text = (stream) => new Response(stream).text();
    const long = new File(['0123456789'.repeat(500000)], 'long');
    const sealed = await new Response(encrypt(long, [recipient])).blob();
    return [
      await text(decrypt(hexToBytes(file), keys)),
      (await text(decrypt(encrypt(long, [recipient], { armor: true }), keys))) === (await long.text()),
      await text(decrypt(sealed, keys, { start: 3000001, end: 3000004 })),
      await text(decrypt(new Blob([locked]), [{ passphrase: 'sesame' }])),
    ];
  };
</script>`;

describeWith(['chromium'], 'aigis-kem/age in a page', () => {
  it('needs only the documented import map, for keys, armor, ranges and passphrases', async () => {
    const [browser, site] = await Promise.all([launchChromium(), serveFolder(ROOT)]);
    onTestFinished(() => browser.close().then(site.close));
    const page = await browser.newPage();
    await page.route(site.url, (route) => route.fulfill({ contentType: 'text/html', body: PAGE }));
    await page.goto(site.url);
    const given = { ...vectors, locked: await locked('hi', 'sesame') };
    expect(await page.evaluate((given) => globalThis.run(given), given)).toEqual([
      `${Buffer.from(vectors.plaintext, 'hex')}`,
      true,
      '123',
      'hi',
    ]);
  });
});
