import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { compile, link } from '../../scripts/build/native.ts';
import { SESSION_SOURCES } from '../../scripts/m4/build.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { requireTool } from '../../scripts/shared/tools.ts';

describeWith(['clang'], 'sessions in C, on the host', () => {
  it('send a message of several records in just the room that it needs', async () => {
    const flags = ['-O0', '-fsanitize=address', '-DAIGIS_STREAMING'];
    const build = { name: 'large-buffers', compiler: requireTool('clang'), flags };
    const files = [...SESSION_SOURCES, 'test/m4/large_buffers.c', 'test/m4/toy_kem.c'];
    const program = await link(build, 'sessions', await compile(build, [{ files }]));
    expect(`${execFileSync(program)}`).toBe('done\n');
  });
});
