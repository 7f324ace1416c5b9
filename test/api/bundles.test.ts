/** What a page downloads: minified by esbuild, and gzipped. */
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';
import { ROOT } from '../../scripts/shared/paths.ts';

const HYBRID_AND_SEAL =
  "export { aigis768X25519 } from 'aigis-kem/hybrid'; export * from 'aigis-kem/seal';";
const cipher = (names) => `export { ${names} } from 'aigis-kem/ciphers';`;

function bundle(contents, options = {}) {
  const { outputFiles, metafile } = buildSync({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    format: 'esm',
    minify: true,
    write: false,
    metafile: true,
    ...options,
  });
  return {
    code: outputFiles[0].text,
    inputs: Object.keys(metafile.inputs),
    exports: Object.values(metafile.outputs)[0].exports,
  };
}

it.each([
  ["export * from 'aigis-kem';", 32_000],
  [HYBRID_AND_SEAL, 48_000],
  [cipher('chacha20poly1305'), 10_000],
  [cipher('xsalsa20poly1305'), 11_000],
  [cipher('gcm, gcmsiv'), 11_000],
  [cipher('kuznyechikMgm'), 20_000],
])('%s is at most %i bytes', (source, limit) => {
  expect(gzipSync(bundle(source).code).length).toBeLessThanOrEqual(limit);
});

it.each(['browser', 'node'])(
  'the KEMs, seal and the ciphers import no library, for %s',
  (platform) => {
    const source = `${HYBRID_AND_SEAL} export * from 'aigis-kem'; ${cipher('gcm')}`;
    const { code, inputs } = bundle(source, { platform });
    expect(inputs.filter((path) => path.includes('node_modules'))).toEqual([]);
    expect(code).not.toContain('node:crypto');
  },
);

it.each(['aigis-kem', 'aigis-kem/ciphers', 'aigis-kem/hybrid'])(
  '%s has the same exports for every host',
  (name) => {
    const hosts = [{ platform: 'node' }, {}, { conditions: ['workerd'], external: ['*.wasm'] }];
    const [first, ...others] = hosts.map(
      (host) => bundle(`export * from '${name}';`, host).exports,
    );
    expect(first.length).toBeGreaterThan(0);
    expect(others).toEqual([first, first]);
  },
);

it('a page that reaches the CommonJS build gets nothing of Node', () => {
  // With conditions of its own, esbuild leaves out `module`.
  const { code, inputs } = bundle("require('aigis-kem/hybrid');", { conditions: [] });
  expect(inputs).toContain('dist/cjs/ts/hosts/web.js');
  expect(code).not.toContain('node:');
});
