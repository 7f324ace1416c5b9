// The library, from a file or standard input to standard output, as the docs show it.
// It is JavaScript so that no loader adds to its time and memory.
import { createReadStream, readFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { decrypt, encrypt } from 'aigis-kem/age';

const [step, key, path] = process.argv.slice(2);
const source = path ? createReadStream(path) : process.stdin;
await pipeline({ decrypt, encrypt }[step](source, [readFileSync(key, 'utf8')]), process.stdout);
