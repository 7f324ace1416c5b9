/** `npx tsx examples/service/send.ts --key FILE [--url URL] MESSAGE...`: the client, in Node. */
import { readFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { connect } from './client.ts';

try {
  const { values: flags, positionals: messages } = parseArgs({
    options: {
      key: { type: 'string' },
      url: { type: 'string', default: 'http://127.0.0.1:8768/' },
    },
    allowPositionals: true,
  });
  if (!flags.key) throw new Error("Give --key FILE, with the server's public key.");
  const send = await connect(flags.url, await readFile(flags.key));
  for (const message of messages) console.log(await send(message));
} catch (error) {
  const { message, cause } = error as Error;
  console.error(cause instanceof Error ? `${message} (${cause.message})` : message);
  process.exitCode = 1;
}
