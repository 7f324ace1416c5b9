/** `npm run service -- [--key FILE] [--port N]`: the service and its page, on loopback. */
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { decodeKey, encodeKey } from 'aigis-kem/keys';
import { build } from 'esbuild';
import { type Routes, serve } from './http.ts';
import { serviceRoutes } from './server.ts';

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

async function pageRoutes(): Promise<Routes> {
  const [html, css] = [await readFile(beside('page.html')), await readFile(beside('page.css'))];
  const bundle = await build({ entryPoints: [beside('page.ts')], bundle: true, write: false });
  const script = bundle.outputFiles.map((file) => file.text).join('');
  return {
    'GET /': () => ({ type: 'text/html', body: html }),
    'GET /page.css': () => ({ type: 'text/css', body: css }),
    'GET /page.js': () => ({ type: 'text/javascript', body: script }),
  };
}

/** The key to use when none is given. The first run makes it, and says so. */
async function defaultKeyFile(): Promise<string> {
  const [secretFile, publicFile] = ['build/server.key', 'build/server.pub'];
  if (existsSync(secretFile)) return secretFile;
  const { publicKey, secretKey } = aigis768X25519.keygen();
  await mkdir('build', { recursive: true });
  await writeFile(secretFile, encodeKey(aigis768X25519, secretKey), { flag: 'wx', mode: 0o600 });
  await writeFile(publicFile, encodeKey(aigis768X25519, publicKey));
  console.error(`Made a key pair: ${secretFile} and ${publicFile}`);
  return secretFile;
}

async function start(): Promise<string> {
  const { values: flags } = parseArgs({
    options: { key: { type: 'string' }, port: { type: 'string', default: '8768' } },
  });
  const file = await readFile(flags.key ?? (await defaultKeyFile()));
  const { key } = decodeKey(file, { kem: aigis768X25519, type: 'secret' });
  const routes = serviceRoutes(key);
  key.fill(0);
  return (await serve({ ...routes, ...(await pageRoutes()) }, Number(flags.port))).url;
}

try {
  console.log(`The service is at ${await start()} (Ctrl+C stops it)`);
} catch (error) {
  console.error(`The service did not start: ${(error as Error).message}`);
  process.exitCode = 1;
}
