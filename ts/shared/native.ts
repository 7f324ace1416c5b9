/** The choice of backend where there may be an addon. */
import { type Addon, loadAddon } from './addon.ts';
import type { Loaded } from './choose.ts';
import { AigisError } from './errors.ts';
import { setting } from './sandbox.ts';
import type { BackendName } from './types.ts';

/** A part of the addon has a `runName` for each backend of scripts/build/backends.ts that can run. */
export type Runners<Run> = Readonly<Partial<Record<`run${string}`, Run>>>;

export interface Engines<T, Run> {
  runners(addon: Addon): Runners<Run>;
  native(run: Run, addon: Addon): T;
  wasm(): T;
}

interface VectorBackend {
  name: BackendName;
  runner: `run${string}`;
  /** For the reason, when the addon does not offer it. */
  needs: string[];
}

const AVX2: VectorBackend = {
  name: 'avx2',
  runner: 'runAvx2',
  needs: ['avx2', 'bmi1', 'bmi2', 'popcnt'],
};

const NEON: VectorBackend = { name: 'neon', runner: 'runNeon', needs: ['asimd'] };

/** By `process.arch`. */
const VECTOR_BACKENDS: Partial<Record<string, VectorBackend>> = { x64: AVX2, arm64: NEON };

function lacking({ cpu }: Addon, { needs }: VectorBackend): Error {
  const missing = needs.filter((feature) => !cpu[feature]);
  return new Error(`this CPU lacks ${missing.join(', ').toUpperCase()}`);
}

/** `load` gives an engine, or throws an error whose message says why it cannot run. */
type Candidate<T> = readonly [name: BackendName, load: () => T];

/** The first that loads. Its reason is the others' failures, or `why` if there were none. */
function firstOf<T>(candidates: readonly Candidate<T>[], why: string): Loaded<T> {
  const failures: string[] = [];
  let cause: unknown;
  for (const [name, load] of candidates) {
    try {
      return { name, engine: load(), reason: failures.join(' ') || why };
    } catch (error) {
      // A full stack is this call's failure, and no reason to do without a backend for good.
      if (error instanceof RangeError) throw error;
      failures.push(`${name} cannot run: ${(error as Error).message}.`);
      cause = error;
    }
  }
  throw new AigisError('BACKEND_UNAVAILABLE', `${why} ${failures.join(' ')}`, { cause });
}

function readSettings(): { forced?: string; off: boolean } {
  const forced = setting('AIGIS_KEM_BACKEND')?.trim().toLowerCase();
  return { forced, off: setting('AIGIS_KEM_AVX512') === '0' };
}

/** As they stood when a backend first loaded, so that all of an entry runs on the one it reports. */
let settings: ReturnType<typeof readSettings> | undefined;

/** The backend that AIGIS_KEM_BACKEND names, or else the fastest that runs. */
export function chooseBackend<T, Run>({ runners, native, wasm }: Engines<T, Run>): Loaded<T> {
  const vector = VECTOR_BACKENDS[process.arch] ?? AVX2;
  const { forced, off } = settings ?? readSettings();
  let note = '';

  function loadVector(): T {
    const addon = loadAddon();
    const { runAvx512wide, runAvx512, runNeonsha3, [vector.runner]: narrow } = runners(addon);
    if (runAvx512) note = off ? ' AIGIS_KEM_AVX512=0 turns AVX-512 off.' : ' AVX-512 is in use.';
    if (runNeonsha3) note = ' The SHA3 instructions are in use.';
    const run = (off ? undefined : (runAvx512wide ?? runAvx512)) ?? runNeonsha3 ?? narrow;
    if (!run) throw lacking(addon, vector);
    return native(run, addon);
  }

  const fastestFirst: Candidate<T>[] = [
    [vector.name, loadVector],
    ['wasm-simd', wasm],
    ['portable', () => native(runners(loadAddon()).runPortable as Run, loadAddon())],
  ];
  const candidates = fastestFirst.filter(([name]) => !forced || name === forced);
  if (candidates.length === 0) {
    const names = fastestFirst.map(([name]) => name).join(', ');
    const message = `AIGIS_KEM_BACKEND is "${forced}". Unset it, or choose from ${names}.`;
    throw new AigisError('BACKEND_UNAVAILABLE', message);
  }
  const loaded = firstOf(
    candidates,
    forced ? `AIGIS_KEM_BACKEND asks for ${forced}.` : 'The fastest backend is tried first.',
  );
  settings = { forced, off };
  return { ...loaded, reason: loaded.reason + note };
}
