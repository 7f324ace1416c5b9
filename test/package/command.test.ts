import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { version } from '../../package.json';
import { ROOT } from '../../scripts/shared/paths.ts';
import { requireTool } from '../../scripts/shared/tools.ts';
import { describeInstalled, installed, sh, withSerialPort, workspace } from './install.ts';

const COMMAND = 'node_modules/.bin/aigis-kem';

describeInstalled('the installed command', [], () => {
  it('knows its version', () => {
    expect(sh(installed(), [COMMAND, '--version'])).toBe(`${version}\n`);
  });

  it('asks for serialport only when it needs a port', () => {
    expect(() => sh(installed(), [COMMAND, 'device', 'list'])).toThrow('npm install serialport');
  });
});

describeInstalled('the installed firmware', ['qemu-arm'], () => {
  it('agrees with the host, in the emulator', () => {
    const output = sh(withSerialPort(), [COMMAND, 'device', 'test', '--emulator']);
    expect(output).toMatch(/\b(1[1-9]) of \1 KEMs agree/);
  });
});

describeInstalled('the plugin, when a desktop program starts age', ['age'], () => {
  it("works with no Node on the PATH, through the docs' launcher", () => {
    const folder = workspace('bare path', { plain: 'text' });
    // A global install's layout, and a PATH with nothing else on it.
    for (const name of ['lib', 'bin']) mkdirSync(join(folder, name));
    symlinkSync(join(installed(), 'node_modules'), join(folder, 'lib/node_modules'));
    const docs = readFileSync(join(ROOT, 'docs/install.md'), 'utf8');
    const [, recipe] = docs.match(/```sh\n(printf.*?)```/s);
    const script = recipe.replace('sudo ', '').replace('/usr/local/bin', 'bin');
    sh(folder, ['sh', '-ec', script], { npm_config_prefix: folder });

    sh(folder, [join(installed(), COMMAND), 'keygen', '--format', 'age', '--out', 'key']);
    const age = (PATH, ...args) => sh(folder, [requireTool('age'), '-i', 'key', ...args], { PATH });
    const asInstalled = join(installed(), 'node_modules/.bin');
    expect(() => age(asInstalled, '-e', '-o', 'failed', 'plain')).toThrow('plugin');
    age(join(folder, 'bin'), '-e', '-o', 'sealed', 'plain');
    expect(age(join(folder, 'bin'), '-d', 'sealed')).toBe('text');
  });
});
