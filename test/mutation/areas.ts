/** What is mutated, and the tests that should notice. A test that starts a program sees no mutant. */
const tests = (folder: string, names: string) =>
  names.split(' ').map((name) => `test/${folder}/${name}.test.ts`);

export const AREAS = {
  seal: { mutate: ['ts/seal.ts', 'ts/seal/*.ts'], tests: tests('seal', 'seal kems wiping fuzz') },
};
