/** `device test`: the device against the host, byte for byte. It leaves a resident key alone. */
import type { DeviceKem } from '../../device-bridge/types.ts';
import { AigisError } from '../../ts/shared/errors.ts';
import { randomBytes } from '../../ts/shared/random.ts';
import type { Kem } from '../../ts/shared/types.ts';
import { defineCommand, integerFlag } from '../command.ts';
import { ONLY_KEM } from '../kems.ts';
import { PORT_FLAGS, showProgress, withKems } from './port.ts';

type Check = (board: DeviceKem, host: Kem) => Promise<boolean>;

function same(a: Uint8Array, b: Uint8Array): boolean {
  return Buffer.compare(a, b) === 0;
}

function decapsulation(flip: number): Check {
  return async (board, host) => {
    const { publicKey, secretKey } = host.keygen();
    const { cipherText } = host.encapsulate(publicKey);
    cipherText[0] = (cipherText[0] ?? 0) ^ flip;
    const secret = await board.decapsulate(cipherText, secretKey);
    return same(secret, host.decapsulate(cipherText, secretKey));
  };
}

const CHECKS: Record<string, Check> = {
  async keygen(board, host) {
    const seed = randomBytes(host.lengths.seed);
    const [theirs, ours] = [await board.keygen(seed), host.keygen(seed)];
    return same(theirs.publicKey, ours.publicKey) && same(theirs.secretKey, ours.secretKey);
  },
  async encapsulate(board, host) {
    const [{ publicKey, secretKey }, coins] = [host.keygen(), randomBytes(host.lengths.msg)];
    const { cipherText, sharedSecret } = await board.encapsulate(publicKey, coins);
    return (
      same(cipherText, host.encapsulate(publicKey, coins).cipherText) &&
      same(sharedSecret, host.decapsulate(cipherText, secretKey))
    );
  },
  decapsulate: decapsulation(0),
  rejection: decapsulation(0x80),
};

/** Two encapsulations with the device's own coins both work, and differ. */
const checkRng: Check = async (board, host) => {
  const { publicKey, secretKey } = host.keygen();
  const both = [await board.encapsulate(publicKey), await board.encapsulate(publicKey)] as const;
  return (
    !same(both[0].sharedSecret, both[1].sharedSecret) &&
    both.every((sent) => same(sent.sharedSecret, host.decapsulate(sent.cipherText, secretKey)))
  );
};

/** Refusing a good key is a difference. Any other error is the line's, and ends the test. */
function refusedKey(error: unknown): false {
  if (error instanceof AigisError && error.code === 'INVALID_SECRET_KEY') return false;
  throw error;
}

/** The names of the checks that failed. */
async function differences(
  checks: Record<string, Check>,
  board: DeviceKem,
  host: Kem,
  rounds: number,
): Promise<string[]> {
  const failed = new Set<string>();
  for (let round = 0; round < rounds; round++) {
    for (const [name, check] of Object.entries(checks)) {
      if (!(await check(board, host).catch(refusedKey))) failed.add(name);
    }
  }
  return [...failed];
}

class Mismatch extends Error {
  readonly code = 'MISMATCH';
}

export const deviceTest = defineCommand({
  name: 'device test',
  summary: 'Check a device against this computer, in both directions',
  flags: {
    ...PORT_FLAGS,
    kem: ONLY_KEM,
    rounds: { type: 'string', value: 'N', default: '1', help: 'Times to run each check' },
  },
  examples: [
    'aigis-kem device test --emulator',
    'aigis-kem device test --port /dev/ttyUSB0 --kem Aigis-enc-768 --rounds 100',
  ],
  async run(values, print) {
    const rounds = integerFlag('rounds', values.rounds, 1, 1_000_000);
    await withKems(values, async (device, chosen, port) => {
      const checks = device.info.rng ? { ...CHECKS, rng: checkRng } : CHECKS;
      const results = [];
      for (const host of chosen) {
        const kem = host.name;
        const failed = await differences(checks, device.kem(kem), host, rounds);
        results.push({ kem, ok: failed.length === 0, failed });
        const verdict = failed.length === 0 ? 'ok' : `DIFFERS in ${failed.join(', ')}`;
        showProgress(values, `[${results.length}/${chosen.length}] ${kem}: ${verdict}`);
      }
      const wrong = results.filter(({ ok }) => !ok).map(({ kem }) => kem);
      const summary = `${chosen.length - wrong.length} of ${chosen.length} KEMs agree with the host.`;
      print({ port, ok: wrong.length === 0, rounds, results }, summary);
      if (wrong.length > 0) throw new Mismatch(`The device differs in ${wrong.join(', ')}.`);
    });
  },
});
