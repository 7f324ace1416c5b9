/** What is mutated, and the tests that should notice. A program that a test starts has no mutant
 * of TypeScript. */
const files = (folder: string, names: string, ending = '.ts') =>
  names.split(' ').map((name) => `${folder}/${name}${ending}`);
const tests = (folder: string, names: string) => files(`test/${folder}`, names, '.test.ts');

/** A mutant's run ends at the first test that fails, so the quickest tests come first. */
export const AREAS = {
  seal: { mutate: ['ts/seal.ts', 'ts/seal/*.ts'], tests: tests('seal', 'seal kems wiping fuzz') },
  keys: {
    mutate: files('ts/keys', 'reader lists pem age-form text expected fingerprint'),
    tests: tests('keys', 'wiping causes lists keys stored sources'),
  },
  passphrases: {
    mutate: ['ts/keys/passphrase.ts', 'ts/age/scrypt.ts', 'cli/passphrase.ts'],
    tests: [...tests('keys', 'passphrase-rules'), ...tests('age', 'passphrases')],
  },
  age: {
    mutate: files('ts/age', 'file file-key header payload stanza'),
    tests: tests('age', 'causes adapters pool files secrets passphrases'),
  },
  session: {
    mutate: files('ts/session', 'establish handshake noise channel'),
    tests: tests('session', 'endings handshake keys session wiping records waiting limits vectors'),
  },
  net: {
    mutate: files('ts/net', 'secure socket'),
    tests: tests('net', 'members libraries socket secure'),
  },
  tunnel: { mutate: files('cli/tunnel', 'server keys'), tests: tests('tunnel', 'readers list') },
  'm4-session': {
    mutate: files('native/m4/session', 'aigis_session opening records handshake cipher', '.c'),
    tests: tests('m4', 'session-limits large-buffers session session-fuzzer session-secrets'),
  },
  seed: {
    mutate: [
      'native/m4/random/aigis_random.c',
      'native/m4/random/fresh.c',
      'device-bridge/starter/seed.c',
    ],
    tests: tests('m4', 'random flash-seed'),
  },
  sm2: {
    mutate: files('native/curve/sm2', 'portable.c jobs.h multiply.h integers.h points.h', ''),
    tests: tests('curve/sm2', 'sm2'),
    only: 'limbs(52|26)',
  },
};
