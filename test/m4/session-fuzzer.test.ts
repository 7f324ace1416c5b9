import { execFile } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { compile, link } from '../../scripts/build/native.ts';
import { SESSION_SOURCES } from '../../scripts/m4/build.ts';
import { buildFolder } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { requireTool } from '../../scripts/shared/tools.ts';
import { FUZZ_SECONDS, FUZZ_TIMEOUT } from '../support/fuzz.ts';

const SANITIZERS = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all'];

/** In the fuzzer's own format: two parts, an empty message and an end; and an untouched opening. */
const SEEDS = [0, 1, 2, 3].flatMap((side) => [
  [side, ...[1, 0, 11, 0], ...[0, 0, 0, 241], ...[0, 0, 0, 1], ...[2, 0, 0, 1]],
  [side + 12, 0, 0, 0],
]);

describeWith(['clang'], "the sessions' reader in C", () => {
  it('agrees with a model under libFuzzer, ASan and UBSan', { timeout: FUZZ_TIMEOUT }, async () => {
    const build = { name: 'session-fuzzer', compiler: requireTool('clang'), flags: ['-O1', '-g'] };
    const files = [...SESSION_SOURCES, 'test/m4/session-fuzzer.c', 'test/m4/toy_kem.c'];
    const objects = await compile(build, [{ files, flags: [...SANITIZERS, '-DAIGIS_STREAMING'] }]);
    const fuzzer = await link({ ...build, flags: SANITIZERS }, 'fuzzer', objects);

    rmSync(buildFolder(build.name, 'corpus'), { recursive: true });
    const corpus = buildFolder(build.name, 'corpus');
    for (const [i, seed] of SEEDS.entries()) writeFileSync(join(corpus, `${i}`), Buffer.from(seed));
    const limit = FUZZ_SECONDS ? [`-max_total_time=${FUZZ_SECONDS}`] : ['-runs=3000', '-seed=7681'];
    const { stderr } = await promisify(execFile)(fuzzer, [...limit, '-max_len=4096', corpus], {
      cwd: buildFolder(build.name),
      maxBuffer: 1 << 28,
    });
    expect(stderr).toMatch(/Done \d+ runs/);
  });
});
