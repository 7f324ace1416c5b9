/** CMakeLists.txt runs this, to get the table of backends as sources.cmake and backends.h. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../shared/paths.ts';
import { ADDON_FLAGS } from './addon.ts';
import { backendsFor, CIPHERS, cipherKernels, kemKernels, SCHEME } from './backends.ts';
import { inZig } from './prebuild.ts';

const [folder = '', architecture, zig] = process.argv.slice(2);

function sources(): string[] {
  const groups = [SCHEME, ...kemKernels(architecture), CIPHERS, ...cipherKernels(architecture)];
  const list = (items: string[]): string => `[[${items.join(';')}]]`;
  const flagList = (flags: string[]): string =>
    list((zig ? inZig(flags) : flags).map((flag) => flag.replace(/^-I/, () => `-I${ROOT}`)));
  return [
    `target_compile_options(aigis PRIVATE ${ADDON_FLAGS.join(' ')})`,
    ...groups.map(({ files, flags = [] }) => `add_sources(${list(files)} ${flagList(flags)})`),
  ];
}

function backends(): string[] {
  const has = (needs: string[]): string =>
    needs.map((need) => `cpu.${need}`).join(' && ') || 'true';
  const rows = backendsFor(architecture).map(({ name, needs, fields = [] }) => {
    const run = `run${name.charAt(0).toUpperCase()}${name.slice(1)}`;
    const choice =
      fields.map((field, i) => `${has(field.needs)} ? ${i} : `).join('') + fields.length;
    const kernels = [...fields, { name: 'portable' }].map(
      (field) => `{&aigis_${name}, curves_${field.name}}`,
    );
    return `X(aigis_${name}, ${run}, ${has(needs)}, ${choice}, ${kernels.join(', ')})`;
  });
  return [`#define BACKENDS(X) ${rows.join(' ')}`];
}

for (const [name, lines] of Object.entries({
  'sources.cmake': sources(),
  'backends.h': backends(),
})) {
  const [path, text] = [join(folder, name), `${lines.join('\n')}\n`];
  // A newer file would be compiled again.
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}
