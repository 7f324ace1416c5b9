import { readdirSync, readlinkSync, statSync } from 'node:fs';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { seal } from 'aigis-kem/seal';
import { expect, it } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { PAIR, sandbox, until } from './sandbox.ts';

/** Without the addon, an unfinished file needs a name. */
const NO_ADDON = 'export NODE_OPTIONS=--no-addons;';

/** Whether a process has written to an unfinished file, with a name or without. */
function hasDraft({ child: { pid } }) {
  const isDraft = (link) => /\/(#\d+ \(deleted\)|\.aigis-kem-\w+)$/.test(readlinkSync(link));
  try {
    const links = readdirSync(`/proc/${pid}/fd`).map((fd) => `/proc/${pid}/fd/${fd}`);
    return links.some((link) => isDraft(link) && statSync(link).size > 0);
  } catch {
    return false; // It has closed a file meanwhile.
  }
}

describeWith(['linux', 'time'], 'a command that is cut short', () => {
  // Its standard output is a full pipe that nobody reads, so it waits with its file written.
  const BLOCKED = `mkfifo pipe; exec 3<> pipe; rm pipe; head -c 65536 /dev/zero >&3; ulimit -c 0
    exec aigis-kem keygen --out b.key --public-out - >&3`;

  it.each(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2', 'SIGKILL'])(
    'by %s to its whole process group removes its hidden file',
    async (signal) => {
      const { start, names } = sandbox();
      const running = start('sh', '-c', NO_ADDON + BLOCKED);
      await until(() => hasDraft(running));
      expect(names()[0]).toMatch(/^\.aigis-kem/);
      process.kill(-running.child.pid, signal);
      expect(await running.closed).toEqual([null, signal]);
      expect(names()).toEqual(['a.key', 'a.pub']);
      if (signal !== 'SIGKILL') expect(running.output).toContain(`Interrupted by ${signal}`);
    },
  );

  it.each(['SIGINT', 'SIGKILL'])(
    'by %s has its plaintext under no name, so nothing need outlive it to clean up',
    async (signal) => {
      const { ok, start, names } = sandbox();
      const file = ok('encrypt -r a.pub', { input: Buffer.alloc(300_000) });
      const running = start('aigis-kem', 'decrypt', '-k', 'a.key', '-o', 'out');
      running.child.stdin.write(file.subarray(0, -1));
      await until(() => hasDraft(running));
      expect(names()).toEqual(['a.key', 'a.pub']);
      running.child.kill(signal);
      expect(await running.closed).toEqual([null, signal]);
      expect(names()).toEqual(['a.key', 'a.pub']);
    },
  );

  it.each(['encrypt -r a.pub', 'decrypt -k a.key'])(
    'together with the writer of its input does not take that for the end: %s',
    async (line) => {
      const { ok, start, names, write } = sandbox();
      write('file', ok('encrypt -r a.pub', { input: Buffer.alloc(300_000) }).subarray(0, -1));
      const running = start('sh', '-c', `${NO_ADDON} cat file - | aigis-kem ${line} -o out`);
      await until(() => names()[0].startsWith('.'));
      process.kill(-running.child.pid, 'SIGTERM');
      await running.closed;
      expect(running.output).toMatch(/^aigis-kem: Interrupted/);
      expect(names()).toEqual(['a.key', 'a.pub', 'file']);
    },
  );

  it('by a wrong file ends, though its input stays open', async () => {
    const running = sandbox().start('aigis-kem', 'decrypt', '-k', 'a.key');
    running.child.stdin.write('\0This is no age file, and there is more of it to come.');
    expect(await running.closed).toEqual([1, null]);
  });

  it.each([
    ['ulimit -f 200; aigis-kem encrypt -r a.pub -i /dev/zero -o out', 'out: file too large'],
    ['aigis-kem encrypt -r a.pub -i /dev/zero > /dev/full', 'no space left'],
    [
      'mkfifo p; exec 3<> p 4> p 3<&-; rm p; aigis-kem keygen -o b --public-out - >&4',
      'broken pipe',
    ],
  ])('by a full disk or a closed pipe says so: %s', (script, cause) => {
    const { shell, names } = sandbox();
    expect(shell(script).stderr).toMatch(new RegExp(`^aigis-kem: Cannot write .*${cause}.*\\n$`));
    expect(names()).toEqual(['a.key', 'a.pub']);
  });
});

describeWith(['linux', 'time'], 'open --json', () => {
  it('needs less memory than four times its input', () => {
    const { shell, write } = sandbox();
    const size = 128 * 2 ** 20;
    write('sealed', seal(kem, PAIR.publicKey, new Uint8Array(size)));
    write('peak.cjs', `process.on('exit', () => console.error(process.resourceUsage().maxRSS))`);
    const { status, stderr } = shell(
      'NODE_OPTIONS="-r ./peak.cjs" aigis-kem open -k a.key -i sealed --json > /dev/null',
    );
    expect(status).toBe(0);
    expect(1024 * Number(stderr)).toBeLessThan(4 * size);
  });
});
