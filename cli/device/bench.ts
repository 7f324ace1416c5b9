/** `device bench`: what each operation costs on the device, and with the line included. */
import type { Device, OperationCost } from '../../device-bridge/types.ts';
import { defineCommand, integerFlag } from '../command.ts';
import { ONLY_KEM } from '../kems.ts';
import { table } from '../table.ts';
import { PORT_FLAGS, showProgress, withKems } from './port.ts';

const OPERATIONS = ['keygen', 'encapsulate', 'decapsulate'] as const;

interface Sample extends Partial<OperationCost> {
  kem: string;
  operation: (typeof OPERATIONS)[number];
  roundTripMs: number;
}

async function sampleExchange(device: Device, kem: string): Promise<Sample[]> {
  const { keygen, encapsulate, decapsulate } = device.kem(kem);
  const samples: Sample[] = [];
  async function timed<T>(operation: Sample['operation'], call: () => Promise<T>): Promise<T> {
    const start = performance.now();
    const result = await call();
    const roundTripMs = Math.round(performance.now() - start);
    samples.push({ kem, operation, ...(await device.lastCost()), roundTripMs });
    return result;
  }
  const { publicKey, secretKey } = await timed('keygen', () => keygen());
  const { cipherText } = await timed('encapsulate', () => encapsulate(publicKey));
  await timed('decapsulate', () => decapsulate(cipherText, secretKey));
  return samples;
}

/** For each operation, the sample with the median cycles, or without those the median time. */
async function measure(device: Device, kem: string, rounds: number): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (let round = 0; round < rounds; round++) samples.push(...(await sampleExchange(device, kem)));
  samples.sort((a, b) => (a.cycles ?? a.roundTripMs) - (b.cycles ?? b.roundTripMs));
  return OPERATIONS.map(
    (name) => samples.filter(({ operation }) => operation === name)[rounds >> 1] as Sample,
  );
}

function report(samples: Sample[], clockHz: number): string {
  const rows = samples.map(({ kem, operation, cycles, stackBytes, roundTripMs }) => [
    kem,
    operation,
    ...[cycles, stackBytes, roundTripMs].map((figure) => figure?.toLocaleString('en') ?? '-'),
  ]);
  const clock = samples[0]?.cycles ? `a ${clockHz / 1e6} MHz clock` : 'no cycle counter';
  return [
    table([['KEM', 'operation', 'cycles', 'stack bytes', 'round trip ms'], ...rows]),
    `This device has ${clock}. A round trip is mostly the serial line's time.`,
  ].join('\n');
}

export const deviceBench = defineCommand({
  name: 'device bench',
  summary: "Measure a device's cycles, stack and round trips",
  flags: {
    ...PORT_FLAGS,
    kem: ONLY_KEM,
    rounds: { type: 'string', value: 'N', default: '1', help: 'Exchanges to take the median of' },
  },
  examples: ['aigis-kem device bench --port /dev/ttyUSB0 --kem Aigis-enc-768 --rounds 9'],
  run(values, print) {
    const rounds = integerFlag('rounds', values.rounds, 1, 10_000);
    return withKems(values, async (device, chosen, port) => {
      const results: Sample[] = [];
      for (const [index, { name: kem }] of chosen.entries()) {
        showProgress(values, `[${index + 1}/${chosen.length}] ${kem}`);
        results.push(...(await measure(device, kem, rounds)));
      }
      const { clockHz } = device.info;
      print({ port, clockHz, rounds, results }, report(results, clockHz));
    });
  },
});
