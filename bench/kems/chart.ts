/** The README's chart. It brings its own background, so it reads on a page of any colour. */
import { type Report, SECURITY_NOTE } from './report.ts';
import type { Result } from './run.ts';

const WIDTH = 840;
const MARGIN = 24;
const TOP = 80;
const ROW = 28;
const BAR_LEFT = 410;
const BAR_WIDTH = 350;

const OURS: Record<string, string> = {
  avx2: 'addon',
  'avx2-alone': 'addon, AVX2 alone',
  'wasm-simd': 'WebAssembly',
};

const PEERS: Record<string, string> = {
  'mlkem-native': 'mlkem-native, from C',
  PQMagic: 'PQMagic, from C',
  libcrux: 'libcrux, from Rust',
  'aws-lc-rs': 'aws-lc-rs, from Rust',
  'node-24': 'node:crypto in Node 24',
  node: 'node:crypto',
  noble: '@noble/post-quantum',
  'liboqs-js': '@oqs/liboqs-js',
};

const STYLE = `
  svg { --page: #fff; --line: #d8dee4; --ink: #1f2328; --soft: #59636e; --ours: #0b7a6b; --peer: #a5afba }
  @media (prefers-color-scheme: dark) {
    svg { --page: #0d1117; --line: #3d444d; --ink: #f0f6fc; --soft: #9fa8b2; --ours: #3ccfb4; --peer: #566170 }
  }
  text { font: 14px system-ui, "Segoe UI", Helvetica, Arial, sans-serif; fill: var(--ink) }
  .page { fill: var(--page); stroke: var(--line) }
  .title { font-size: 18px; font-weight: 600 }
  .note { font-size: 12px; fill: var(--soft) }
  .ours text { font-weight: 600 }
  .ours rect { fill: var(--ours) }
  .peer rect { fill: var(--peer) }
`;

function text(x: number, y: number, content: string, style = ''): string {
  const escaped = content.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<text x="${x}" y="${y}"${style && ` class="${style}"`}>${escaped}</text>`;
}

/** One exchange for each library and KEM of interest: with given seeds, if it takes them. */
function barsOf(results: Result[]): Result[] {
  const ids = new Set(results.map(({ id }) => id));
  return results
    .filter(({ library, kem }) =>
      library in OURS
        ? kem === 'Aigis-enc-2' || kem === 'Aigis-enc-3'
        : !/^(portable$|chromium:)/.test(library) && /^(Aigis-enc-2|ML-KEM-768|X25519)$/.test(kem),
    )
    .filter(
      ({ library, kem, operation }) =>
        operation === (ids.has(`${library}/${kem}/exchange`) ? 'exchange' : 'exchange-drawn'),
    )
    .sort((a, b) => a.micros - b.micros);
}

function bar({ library, kem, operation, micros }: Result, y: number, longest: number): string {
  const name = library in OURS ? `aigis-kem, ${OURS[library]}` : (PEERS[library] ?? library);
  const width = Math.max(1, Math.round((BAR_WIDTH * micros) / longest));
  const value = micros.toFixed(micros < 100 ? 1 : 0);
  return [
    `<g class="${library in OURS ? 'ours' : 'peer'}">`,
    text(MARGIN, y + 14, operation === 'exchange' ? name : `${name} *`),
    text(BAR_LEFT - 130, y + 14, kem === 'Aigis-enc-2' ? 'Aigis-enc-768' : kem),
    `<rect x="${BAR_LEFT}" y="${y}" width="${width}" height="18" rx="3"/>`,
    text(BAR_LEFT + width + 8, y + 14, `${value} µs`),
    '</g>',
  ].join('');
}

export function drawChart({ machine, results }: Report): string {
  const bars = barsOf(results);
  const longest = bars.at(-1)?.micros;
  if (!longest) throw new Error('The chart needs an exchange of Aigis-enc-2, or of a peer');
  const bottom = TOP + ROW * bars.length;
  const height = bottom + 56;
  const title = 'Time for a whole key exchange (shorter is better)';
  const method = `Keygen + encapsulate + decapsulate, interleaved in one run. ${machine.cpu}, Node ${machine.node}.`;
  const seeds =
    'Called from JavaScript unless it says otherwise. * Draws its own randomness; the others are given seeds.';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    `<title>${title}</title>`,
    `<style>${STYLE}</style>`,
    `<rect class="page" x="0.5" y="0.5" width="${WIDTH - 1}" height="${height - 1}" rx="10"/>`,
    text(MARGIN, 38, title, 'title'),
    text(MARGIN, 59, method, 'note'),
    ...bars.map((result, row) => bar(result, TOP + ROW * row, longest)),
    text(MARGIN, bottom + 16, SECURITY_NOTE, 'note'),
    text(MARGIN, bottom + 35, seeds, 'note'),
    '</svg>\n',
  ].join('\n');
}
