/** Where a command's results go: files, standard output, or one line of JSON. */
import { UsageError } from '../command.ts';
import type { FileFlags } from './clashes.ts';
import { failure } from './errors.ts';
import { type NewFile, writeFiles } from './files.ts';
import { heedSignals } from './signals.ts';
import {
  keepStandardOutputPrivate,
  onTerminal,
  pipeToStandardOutput,
  ReaderGone,
  STANDARD,
} from './standard.ts';
import type { Chunks } from './write.ts';

export interface Output extends NewFile {
  /** Its field under `--json`. If it goes to a file, `<name>File` gives the path instead. */
  readonly name: string;
  /** The field's value. Without it, the value is the chunks in base64. */
  readonly json?: string;
}

/** The base64 of so many bytes is a short string, with no padding. */
const BASE64_STEP = 3 * 2 ** 14;

async function* inBase64(chunks: Chunks): AsyncGenerator<Buffer> {
  let rest = Buffer.alloc(0);
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += BASE64_STEP) {
      const bytes = Buffer.concat([rest, chunk.subarray(at, at + BASE64_STEP)]);
      const whole = bytes.length - (bytes.length % 3);
      rest = bytes.subarray(whole);
      yield Buffer.from(bytes.toString('base64', 0, whole));
    }
  }
  yield Buffer.from(rest.toString('base64'));
}

/** The line comes in pieces, since a message's base64 may be longer than any string. */
async function* jsonLine(about: object, outputs: readonly Output[]): AsyncGenerator<Buffer> {
  const fields = outputs.map(({ name, path, json = '' }) =>
    path === STANDARD ? [name, json] : [`${name}File`, path],
  );
  const line = `${JSON.stringify({ ...about, ...Object.fromEntries(fields) })}\n`;
  const last = outputs.at(-1);
  if (last?.path !== STANDARD || last.json !== undefined) return yield Buffer.from(line);
  const end = '"}\n';
  yield Buffer.from(line.slice(0, -end.length));
  yield* inBase64(last.chunks);
  yield Buffer.from(end);
}

/** A decrypted message may hold a binary secret, or a stranger's commands to the terminal. */
async function* textOnly(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder();
  for await (const chunk of chunks) {
    if (/[^\P{Cc}\t\n\f\r]|\ufffd/u.test(decoder.decode(chunk, { stream: true }))) {
      throw new UsageError(
        'The result is binary, and is not for a terminal. Give --out a file, or redirect the output.',
      );
    }
    yield chunk;
  }
}

/**
 * Delivers every output, or fails and leaves no file changed. `about` starts the line of JSON.
 * Needs `prepareFiles` to have passed these flags.
 */
export async function deliver(
  about: object,
  outputs: readonly Output[],
  { json, force = false }: FileFlags,
): Promise<void> {
  const files = outputs.filter(({ path }) => path !== STANDARD);
  const plain = outputs.find(({ path }) => path === STANDARD)?.chunks ?? [];
  const printed = json ? jsonLine(about, outputs) : onTerminal(1) ? textOnly(plain) : plain;
  // A redirected plaintext is left to the shell, as it may be meant for others to read.
  const printsKey = outputs.some(
    ({ name, path, secret }) => secret && path === STANDARD && name !== 'plaintext',
  );
  await writeFiles(files, force, async () => {
    await heedSignals(); // Ctrl+C may have come during a long calculation.
    if (printsKey) keepStandardOutputPrivate();
    await pipeToStandardOutput(printed).catch((error) => {
      // A broken pipe ends the command in silence, which must not hide that files were lost.
      if (!(error instanceof ReaderGone) || files.length === 0) throw error;
      throw failure('EPIPE', `${error.message} No file was written.`);
    });
  });
}
