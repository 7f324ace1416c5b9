/** `device init`, from the installed tarball to readings on a server. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { beforeAll, expect, inject, it, onTestFinished } from 'vitest';
import { ROOT } from '../../scripts/shared/paths.ts';
import { requireTool } from '../../scripts/shared/tools.ts';
import { describeInstalled, installed, sh, workspace } from '../package/install.ts';

const SESSION = [
  expect.stringMatching(/^Sensor .+ connected\.$/),
  ...['21.5', '21.8', '22.1', '22.4', '22.7'].map((degrees) => `${degrees} °C`),
  'The sensor ended its session.',
];

describeInstalled('the starter', ['make', 'arm-gcc', 'qemu-arm', 'unicorn'], () => {
  const init = (cwd: string, ...args: string[]) =>
    sh(cwd, [join(installed(), 'node_modules/.bin/aigis-kem'), 'device', 'init', ...args]);
  let project: string;

  beforeAll(() => {
    project = join(workspace('starter', {}), 'my sensor');
    expect(init(join(project, '..'), 'my sensor')).toContain("cd 'my sensor'");
  });

  it('builds with no warning, keeps its secrets private, and seeds each image afresh', () => {
    const images = [0, 1].map(() => {
      sh(project, ['make', 'CC=arm-none-eabi-gcc -Werror -Wl,--fatal-warnings']);
      return readFileSync(join(project, 'sensor.bin'));
    });
    expect(images[0].length).toBeLessThan(128 * 1024);
    const seeds = images.map((image) => image.toString('hex', 0xc000, 0xc020));
    expect(seeds[0]).not.toBe(seeds[1]);
    expect(images[0].fill(0, 0xc000, 0xc020).equals(images[1].fill(0, 0xc000, 0xc020))).toBe(true);
    for (const name of ['keys.h', 'server.key', 'sensor.bin', 'sensor.elf']) {
      expect(statSync(join(project, name)).mode & 0o077, name).toBe(0);
    }
    expect(readdirSync(project)).not.toContain('first-seed');
  });

  it('runs on the emulator against its server, outside any project too', () => {
    const outside = join(inject('scratch'), 'starter outside');
    init(inject('scratch'), outside);
    expect(sh(outside, ['make', '-s', 'run']).trim().split('\n')).toEqual(SESSION);

    writeFileSync(join(outside, 'sensors.pub'), readFileSync(join(project, 'sensors.pub')));
    expect(() => sh(outside, ['node', 'run.mjs', 'emulator.elf'])).toThrow(/No session: /);
  });

  it('sends its readings from the image for a board, on an F401, which has no RNG', async () => {
    sh(project, ['make']);
    const listen = `import { server } from './server.mjs';
      server.listen(0, '127.0.0.1', () => console.log(server.address().port));`;
    const model = ['-B', join(ROOT, 'test/device/model/board.py'), 'sensor.bin', 'F401xB'];
    const start = (program: string, args: string[]) => {
      const child = spawn(program, args, { cwd: project, stdio: ['pipe', 'pipe', 'inherit'] });
      onTestFinished(() => void child.kill('SIGKILL'));
      return child;
    };
    const output = createInterface(start('node', ['--input-type=module', '-e', listen]).stdout);
    const [port] = await once(output, 'line');
    const board = start(requireTool('unicorn'), model);
    const socket = connect(Number(port), '127.0.0.1').on('error', () => {});
    board.stdin.on('error', () => {}); // It is killed while the server may still speak.
    board.stdout.pipe(socket).pipe(board.stdin, { end: false });
    const lines = [];
    for await (const line of output) if (lines.push(line) === SESSION.length) break;
    expect(lines).toEqual(SESSION);
  });

  it('takes an empty folder, and never one that has files', () => {
    const parent = workspace('starter-refusals', { file: 'mine' });
    for (const name of ['empty', 'hidden']) mkdirSync(join(parent, name));
    writeFileSync(join(parent, 'hidden/.keep'), '');
    const { folder } = JSON.parse(init(join(parent, 'empty'), '.', '--json'));
    const key = readFileSync(join(folder, 'server.key'), 'utf8');

    for (const name of ['empty', 'hidden']) expect(() => init(parent, name)).toThrow(/has files/);
    expect(() => init(parent, 'file')).toThrow(/Cannot make the folder file/);
    for (const args of [[], [''], ['a', 'b']]) {
      expect(() => init(parent, ...args)).toThrow(/Give one FOLDER/);
    }
    expect(readFileSync(join(folder, 'server.key'), 'utf8')).toBe(key);
    expect(readdirSync(join(parent, 'hidden'))).toEqual(['.keep']);
    expect(readdirSync(parent)).toEqual(['empty', 'file', 'hidden']);
  });
});
