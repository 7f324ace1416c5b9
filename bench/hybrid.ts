/** `npm run bench:hybrid [-- --chromium --seconds N]`: the hybrids beside their curves, and X-Wing. */
import { diffieHellman, generateKeyPairSync } from 'node:crypto';
import { parseArgs } from 'node:util';
import { timed } from '../cli/measure.ts';
import { table } from '../cli/table.ts';
import { type Case, SMALL_BATCH } from './kems/cases.ts';
import { startChromium } from './kems/chromium.ts';
import { runCases } from './kems/run.ts';
import {
  startAvx2Alone,
  startBackends,
  startJavaScriptPeers,
  startSm2Peer,
} from './kems/sources.ts';

const { values: options } = parseArgs({
  options: { chromium: { type: 'boolean' }, seconds: { type: 'string', default: '10' } },
});

const exchange = (library: string, kem = 'Aigis768-X25519'): string =>
  `${library}/${kem}/exchange-drawn`;
const NODE_EXCHANGE = exchange('node', 'X25519');
const DIFFIE_HELLMAN = 'node/X25519/diffieHellman';

/** What is compared, the hybrid's case and its peer's. Every exchange draws its own randomness. */
const COMPARISONS: [name: string, hybrid: string, peer: string][] = [
  ["Exchange on the addon, and node:crypto's X25519", exchange('avx2'), NODE_EXCHANGE],
  ["Exchange with AVX2 alone, and node:crypto's X25519", exchange('avx2-alone'), NODE_EXCHANGE],
  ["Exchange in portable C, and node:crypto's X25519", exchange('portable'), NODE_EXCHANGE],
  [
    'An item of decapsulateMany, and one diffieHellman',
    `avx2/Aigis768-X25519/decapsulateMany:${SMALL_BATCH}`,
    DIFFIE_HELLMAN,
  ],
  [
    "Exchange in WebAssembly, and libsodium's X-Wing",
    exchange('wasm-simd'),
    exchange('libsodium', 'X-Wing'),
  ],
  [
    "Exchange in Chromium, and WebCrypto's X-Wing",
    exchange('chromium:wasm-simd'),
    exchange('chromium:WebCrypto', 'X-Wing'),
  ],
  [
    "Aigis1024-X25519 with AVX2, and node:crypto's X25519",
    exchange('avx2-alone', 'Aigis1024-X25519'),
    NODE_EXCHANGE,
  ],
  [
    "Aigis768-SM2 with AVX2, and node:crypto's SM2",
    exchange('avx2-alone', 'Aigis768-SM2'),
    exchange('node', 'SM2'),
  ],
  [
    "Aigis768-SM2 in WebAssembly, and sm-crypto-v2's SM2",
    exchange('wasm-simd', 'Aigis768-SM2'),
    exchange('sm-crypto-v2', 'SM2'),
  ],
];

/** Its keys stay KeyObjects, so it leaves too little garbage to need a process of its own. */
function oneDiffieHellman(): Case {
  const { privateKey } = generateKeyPairSync('x25519');
  const { publicKey } = generateKeyPairSync('x25519');
  return { id: DIFFIE_HELLMAN, batch: timed(() => diffieHellman({ privateKey, publicKey })) };
}

const backends = new Map(await startBackends());
const sources = [...backends.values(), ...(await startJavaScriptPeers()), await startSm2Peer()];
try {
  if (backends.has('avx2')) sources.push(await startAvx2Alone());
  if (options.chromium) sources.push(await startChromium());
  const offered = [oneDiffieHellman(), ...sources.flatMap(({ cases }) => cases)];
  const wanted = offered.filter(({ id }) => COMPARISONS.flat().includes(id));
  const results = await runCases(wanted, Number(options.seconds));

  const rows = COMPARISONS.flatMap(([name, ...ids]) => {
    const [hybrid, peer] = ids.map((id) => results.find((result) => result.id === id)?.micros);
    if (!hybrid || !peer) return [];
    const ratios = [hybrid / peer, peer / hybrid].map((ratio) => ratio.toFixed(2));
    return [[name, hybrid.toFixed(1), peer.toFixed(1), ...ratios]];
  });
  console.log(table([['Microseconds', 'hybrid', 'peer', 'time ratio', 'speed ratio'], ...rows]));
} finally {
  await Promise.all(sources.map((source) => source.close()));
}
