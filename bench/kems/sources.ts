/** The peers that the benchmark starts by itself. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { VECTOR } from '../../scripts/shared/cpu.ts';
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';
import { obtainTools, requireTool } from '../../scripts/shared/tools.ts';
import { type Source, startPeer } from './peer.ts';
import { forcing, program } from './programs.ts';

const BACKENDS = [VECTOR.name, 'wasm-simd', 'portable'];

function host(name: string, library: string, node: string = process.execPath): Promise<Source> {
  return startPeer(node, [program('host'), name, library], forcing(name));
}

/** This package's backends. One that cannot run here says why on standard error, and is left out. */
export async function startBackends(): Promise<[name: string, source: Source][]> {
  const attempts = await Promise.allSettled(
    BACKENDS.map(async (name): Promise<[string, Source]> => [name, await host(name, 'aigis')]),
  );
  const started = attempts.filter((each) => each.status === 'fulfilled').map(({ value }) => value);
  if (started.length === 0) throw new Error('No backend runs. Try `npm run build` first.');
  return started;
}

/** The `avx2` backend as it runs on a CPU without AVX-512. */
export function startAvx2Alone(): Promise<Source> {
  const env = { ...forcing('avx2'), AIGIS_KEM_AVX512: '0' };
  return startPeer(process.execPath, [program('host'), 'avx2-alone', 'aigis'], env);
}

/** Another built copy of this package, such as the last release, on its best backend. */
export function startBaseline(folder: string): Promise<Source> {
  const manifest = resolve(folder, 'package.json');
  if (!existsSync(manifest)) throw new Error(`--baseline needs a built aigis-kem, not ${folder}`);
  const entry = pathToFileURL(createRequire(manifest).resolve('aigis-kem'));
  return startPeer(process.execPath, [program('host'), 'baseline', entry.href]);
}

export function startJavaScriptPeers(): Promise<Source[]> {
  return Promise.all([
    host('noble', 'noble'),
    host('liboqs-js', 'liboqs'),
    host('libsodium', 'libsodium'),
    host('node', 'curves'),
  ]);
}

/** The fastest SM2 that was found on npm. */
export const startSm2Peer = (): Promise<Source> => host('sm-crypto-v2', 'smCrypto');

/** aws-lc-rs, libcrux and Node 24, which the first use builds and installs. */
export async function startNativePeers(): Promise<Source[]> {
  await obtainTools(['node-24']);
  const [rust, node24] = [buildRustPeers(), requireTool('node-24')];
  return Promise.all([startPeer(rust), host('node-24', 'mlKem', node24)]);
}

function buildRustPeers(): string {
  const target = resolve(process.env.CARGO_TARGET_DIR ?? buildFolder('bench', 'cargo'));
  execFileSync('cargo', ['build', '--quiet', '--release', '--locked', '--target-dir', target], {
    cwd: join(ROOT, 'bench/rust-peers'),
    env: { ...process.env, RUSTFLAGS: '-C target-cpu=native' },
    stdio: ['ignore', 2, 2],
  });
  return join(target, 'release/rust-peers');
}
