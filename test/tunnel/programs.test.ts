/** Real programs through the tunnel, started by the docs' own command lines. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import http from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { until } from '../cli/sandbox.ts';
import { site } from './support.ts';

const PAGE = readFileSync(join(ROOT, 'docs/tunnel.md'), 'utf8');
const [SERVER, CLIENT, UNIT] = PAGE.match(/(?<=aigis-kem tunnel )(server|client) .*/g);

const run = async (...command) => (await promisify(execFile)(command[0], command.slice(1))).stdout;

/** Gives the port that programs connect to. Only the addresses differ from the docs'. */
async function throughTunnel({ tunnel, person, write }, serverLine, to) {
  write('clients.txt', person('client').pub);
  const at = (line, to) => line.replace(/--listen \S+ --to \S+/, `--listen 0 --to ${to}`);
  const far = await tunnel(at(serverLine, to));
  return `${(await tunnel(at(CLIENT, far.address))).port}`;
}

describeWith(['linux', 'redis'], 'redis-server', () => {
  it('passes its own benchmark', async () => {
    const box = site();
    box.start('redis-server', '--port', '0', '--unixsocket', 'redis.sock', '--save', '');
    await until(() => existsSync(box.path('redis.sock')));
    const port = await throughTunnel(box, SERVER, 'redis.sock');
    const report = await run(
      'redis-benchmark',
      ...`-p ${port} -t incr,lpush -n 2000 -c 20 -P 4 -d 3000 --csv`.split(' '),
    );
    expect(report).toMatch(/"INCR".*\n"LPUSH"/);
    const ask = (...words) => run('redis-cli', '-p', port, ...words);
    expect([await ask('get', 'counter:__rand_int__'), await ask('llen', 'mylist')]).toEqual([
      '2000\n',
      '2000\n',
    ]);
  });
});

describeWith(['linux', 'curl'], 'curl', () => {
  it("gets a whole answer, and sees a cut one fail, behind the systemd unit's command", async () => {
    const server = http.createServer(({ url, socket }) => {
      // With no length, only the way that the connection ends tells whole from cut.
      socket.write('HTTP/1.0 200 OK\r\n\r\nanswer', () =>
        url === '/cut' ? socket.resetAndDestroy() : socket.end(),
      );
    });
    onTestFinished(() => void server.close());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const port = await throughTunnel(site(), UNIT, server.address().port);
    const get = (path) => run('curl', '-sS', '--noproxy', '*', `http://127.0.0.1:${port}${path}`);
    expect(await get('/')).toBe('answer');
    await expect(get('/cut')).rejects.toThrow('reset');
  });
});
