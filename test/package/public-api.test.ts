/**
 * public-api.txt shows each change of the API in a diff. A line that goes needs an upgrade step.
 * To record a change: npx vitest run test/package/public-api --update
 */
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { aigis768, kems } from 'aigis-kem';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';
import { commands } from '../../cli/commands.ts';
import { flagsOf } from '../../cli/help.ts';
import manifest from '../../package.json';
import { ROOT } from '../../scripts/shared/paths.ts';

const section = (title: string, lines: string[]) => [title, ...lines.toSorted()].join('\n  ');
const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((m) => m[1]);

function valuesOf(path: string) {
  const { metafile } = buildSync({
    entryPoints: [path],
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    metafile: true,
    write: false,
  });
  return Object.values(metafile.outputs).flatMap(({ exports }) => exports);
}

function typesOf(path: string): string[] {
  const text = readFileSync(path.replace(/\.[jt]s$/, '.d.ts'), 'utf8');
  return [
    ...captures(text, /^export (?:interface|type) (\w+)/gm),
    ...captures(text, /^export (\{.*\})/gm).flatMap((list) => captures(list, /type (\w+)/g)),
    ...captures(text, /^export type \{(.*)\}/gm).flatMap((list) => captures(list, /(\w+)/g)),
    ...captures(text, /^export (?:type )?\* from '(.*)'/gm).flatMap((from) =>
      typesOf(join(dirname(path), from)),
    ),
  ];
}

function namesOf(target: string) {
  const path = join(ROOT, target);
  return [...valuesOf(path), ...typesOf(path).map((name) => `type ${name}`)].sort();
}

const filesOf = (target: string | object): string[] =>
  typeof target === 'string' ? [target] : Object.values(target).flatMap(filesOf);

/** The CommonJS files are made from these. */
const subpaths = Object.entries(manifest.exports).map(([subpath, target]) => ({
  name: `aigis-kem${subpath.slice(1)}`,
  entries: [...new Set(filesOf(target))].filter((path) => /^\.\/dist\/(?!cjs).*\.js$/.test(path)),
}));

it.each(subpaths.filter(({ entries }) => entries.length > 1))(
  '$name has the same exports in every host',
  ({ entries: [first, ...others] }) => {
    for (const other of others) expect(namesOf(other)).toEqual(namesOf(first));
  },
);

it('keeps its exports, error codes and command flags', async () => {
  const { publicKey, secretKey } = aigis768.keygen();
  const errors = readFileSync(join(ROOT, 'dist/ts/shared/errors.d.ts'), 'utf8');
  const sections = [
    ...subpaths.map(({ name, entries }) => section(name, entries.slice(0, 1).flatMap(namesOf))),
    section(
      'KEMs',
      kems.map(({ name }) => name),
    ),
    section('a KEM', Object.keys(aigis768)),
    section('its lengths', Object.keys(aigis768.lengths)),
    section('a prepared public key', Object.keys(aigis768.preparePublicKey(publicKey))),
    section('a prepared secret key', Object.keys(aigis768.prepareSecretKey(secretKey))),
    section('error codes', captures(errors, /'([A-Z_]+)'/g)),
    ...commands.map((command) =>
      section(
        `$ aigis-kem ${command.name}`,
        Object.entries(flagsOf(command)).map(([name, flag]) =>
          [
            `--${name}`,
            flag.short && `-${flag.short}`,
            flag.type,
            flag.required && 'required',
            flag.default && `default ${flag.default}`,
          ]
            .filter(Boolean)
            .join(' '),
        ),
      ),
    ),
  ];
  await expect(`${sections.join('\n\n')}\n`).toMatchFileSnapshot('public-api.txt');
});
