/** What is mutated, and the tests that should notice. A test that starts a program sees no mutant. */
const sources = (folder: string, names: string) =>
  names.split(' ').map((name) => `ts/${folder}/${name}.ts`);
const tests = (folder: string, names: string) =>
  names.split(' ').map((name) => `test/${folder}/${name}.test.ts`);

export const AREAS = {
  seal: { mutate: ['ts/seal.ts', 'ts/seal/*.ts'], tests: tests('seal', 'seal kems wiping fuzz') },
  keys: {
    mutate: sources('keys', 'reader lists pem age-form text expected'),
    tests: tests('keys', 'keys lists stored sources'),
  },
  age: {
    mutate: sources('age', 'file file-key header payload stanza'),
    tests: tests('age', 'files sources hybrids adapters'),
  },
  session: {
    mutate: sources('session', 'establish handshake noise channel'),
    tests: tests('session', 'handshake keys records tampering wiping waiting vectors'),
  },
  net: { mutate: sources('net', 'secure socket'), tests: tests('net', 'secure socket libraries') },
};
