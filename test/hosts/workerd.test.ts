/** Cloudflare's runtime, which runs only WebAssembly that was imported. */
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { requireTool } from '../../scripts/shared/tools.ts';
import { describeInstalled, sh } from '../package/install.ts';
import { bundle, doneOn, jobFolder } from './support.ts';

const WORKER = `
  import { job, webStreams } from './job.mjs';
  const failed = ({ code, message }) => ({ code, message });
  export default {
    test: async () => console.log(JSON.stringify(await job(webStreams()).catch(failed))),
  };`;

function inWorkerd(conditions: string[], flags: string[]) {
  const folder = jobFolder(`workerd ${conditions.join(' ')}`, { 'main.mjs': WORKER });
  bundle(folder, { conditions, platform: 'neutral', loader: { '.wasm': 'copy' } });
  const suffix = conditions.includes('workerd') ? '' : '?module';
  const modules = readdirSync(join(folder, 'out'))
    .filter((name) => name.endsWith('.wasm'))
    .map((name) => `, (name = "${name}${suffix}", wasm = embed "out/${name}")`);
  writeFileSync(
    join(folder, 'config.capnp'),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "job", worker = (
      modules = [(name = "main.js", esModule = embed "out/main.js") ${modules.join('')}],
      compatibilityDate = "2025-06-01",
      compatibilityFlags = ${JSON.stringify(flags)},
    ))]);`,
  );
  return JSON.parse(
    sh(folder, [requireTool('workerd'), 'test', 'config.capnp']).match(/^\{.*/m)[0],
  );
}

describeInstalled('workerd', ['workerd'], () => {
  it.each([
    [['workerd', 'worker', 'browser'], []],
    [['edge-light', 'worker', 'browser'], []],
    [['workerd', 'edge-light', 'webpack', 'module'], []],
    [['node', 'workerd', 'module'], ['nodejs_compat']],
    [['node', 'edge-light'], ['nodejs_compat']],
  ])('runs a bundle made under %j', (conditions, flags) => {
    expect(inWorkerd(conditions, flags)).toMatchObject(doneOn('wasm-simd'));
  });

  it.each([
    ['node', ['nodejs_compat']],
    ['browser', []],
  ])('names the missing condition to a bundle made under %s alone', (condition, flags) => {
    const { code, message } = inWorkerd([condition], flags);
    expect(code).toBe('BACKEND_UNAVAILABLE');
    expect(message).toContain("'workerd'");
  });
});
