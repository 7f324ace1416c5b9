#!/usr/bin/env node
/** `age-plugin-aigis`, which `age` runs for these keys. It speaks stanzas on its standard streams. */
import { createInterface } from 'node:readline';
import { base64nopad } from '@scure/base';
import type { Stanza } from '../ts/age/stanza.ts';
import { command, STATE_MACHINES } from './age/plugin.ts';
import { parseOptions } from './arguments.ts';
import { writeStandardOutput } from './io/standard.ts';

const HELP = `age-plugin-aigis lets age use the keys of aigis-kem's hybrids. Keep it on the PATH, and age runs it.

  aigis-kem keygen --format age --out me.key --public-out me.txt
  age -R me.txt -o notes.age notes.txt
  age -d -i me.key notes.age
`;

const FLAGS = {
  'age-plugin': { type: 'string', help: 'The state machine' },
  help: { type: 'boolean', short: 'h', help: 'Show this help' },
} as const;

const COLUMNS = 64;

type Lines = AsyncIterator<string>;

async function readLine(lines: Lines): Promise<string> {
  const { done, value } = await lines.next();
  if (done) throw new Error('The client stopped in the middle of the exchange.');
  return value;
}

function decodeBody(text: string): Uint8Array {
  try {
    return base64nopad.decode(text);
  } catch {
    throw new Error('The client sent a body that is not canonical base64.');
  }
}

/** A body ends at its first short line, which may be empty. */
async function receive(lines: Lines): Promise<Stanza> {
  const [arrow, ...args] = (await readLine(lines)).split(' ');
  if (arrow !== '->') throw new Error('The client sent something that is not a stanza.');
  const body = [await readLine(lines)];
  while (body.at(-1)?.length === COLUMNS) body.push(await readLine(lines));
  return { args, body: decodeBody(body.join('')) };
}

function send({ args, body }: Stanza): Promise<void> {
  const text = base64nopad.encode(body).replace(new RegExp(`.{${COLUMNS}}`, 'g'), '$&\n');
  return writeStandardOutput(`-> ${args.join(' ')}\n${text}\n`);
}

async function converse(answer: (commands: Stanza[]) => Stanza[], lines: Lines): Promise<void> {
  const commands: Stanza[] = [];
  do commands.push(await receive(lines));
  while (commands.at(-1)?.args[0] !== 'done');
  let replies: Stanza[];
  try {
    replies = answer(commands);
  } catch (error) {
    replies = [command(['error', 'internal'], (error as Error).message)];
  }
  for (const reply of replies) {
    await send(reply);
    await receive(lines);
  }
  await send(command(['done']));
}

async function main(): Promise<void> {
  const flags = parseOptions(FLAGS, process.argv.slice(2));
  if (!flags) return writeStandardOutput(HELP);
  const answer = STATE_MACHINES.get(`${flags['age-plugin']}`);
  if (!answer) {
    console.error(`${HELP}\nIts state machines are ${[...STATE_MACHINES.keys()].join(' and ')}.`);
    process.exitCode = 2;
    return;
  }
  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  await converse(answer, lines).finally(() => process.stdin.destroy());
}

await main().catch((error: Error) => {
  console.error(`age-plugin-aigis: ${error.message}`);
  process.exitCode = 1;
});
