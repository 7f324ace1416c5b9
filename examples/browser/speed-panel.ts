/** Starts the benchmark's Worker, and charts what it finds. */
import type { Kem } from 'aigis-kem';
import { type Bar, drawBars } from './bars.ts';
import { comparedWith, labelOf, securityOf } from './catalogue.ts';
import { byId, formatNumber } from './dom.ts';
import type { News } from './speed-worker.ts';

const PEERS: Record<string, string> = { 'ML-KEM-768': 'noble', X25519: 'WebCrypto' };

const run = byId('run');
const progress = byId<HTMLProgressElement>('progress');
const status = byId('speed-status');
let worker: Worker | undefined;

function namesFor(chosen: Kem): string[] {
  return [...comparedWith(chosen).map(({ name }) => name), ...Object.keys(PEERS)];
}

function chart(chosen: Kem, micros: number[]): void {
  const bars = namesFor(chosen).map((name, index): Bar => {
    const value = micros[index];
    return {
      name: name in PEERS ? `${name} (${PEERS[name]})` : labelOf(name),
      detail: securityOf(name),
      figure: value ? `${formatNumber(value)} µs` : '–',
      chosen: name === chosen.name,
      parts: value ? [{ value, tone: name in PEERS ? 'peer' : 'alice' }] : [],
    };
  });
  drawBars(byId('speed-bars'), bars);
}

/** Stops any run. The button is never `disabled`, which would take the keyboard's focus from it. */
function settle(message: string): void {
  worker?.terminate();
  worker = undefined;
  run.ariaDisabled = 'false';
  progress.hidden = true;
  status.textContent = message;
}

function start(chosen: Kem): void {
  if (worker) return;
  run.ariaDisabled = 'true';
  progress.value = 0;
  progress.hidden = false;
  status.textContent = 'Measuring…';
  worker = new Worker(new URL('speed-worker.js', import.meta.url), { type: 'module' });
  worker.onerror = () => settle('The benchmark did not load. Is the demo’s server still running?');
  worker.onmessage = ({ data: news }: MessageEvent<News>) => {
    if ('progress' in news) progress.value = news.progress;
    else if ('error' in news) settle(`The benchmark failed: ${news.error}`);
    else {
      chart(chosen, news.micros);
      const rate = formatNumber(1e6 / (news.micros[0] as number));
      settle(`${labelOf(chosen.name)} makes ${rate} exchanges a second here, on one core.`);
    }
  };
  worker.postMessage(namesFor(chosen));
}

/** Shows an empty chart for a KEM, ready to run. */
export function resetSpeed(chosen: Kem): void {
  settle('A run takes three seconds.');
  chart(chosen, []);
  run.onclick = () => start(chosen);
}
