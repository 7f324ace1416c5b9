/** Serves the page. A page has no TCP, so its WebSocket's bytes are passed to the service, unread. */
import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { createWebSocketStream, type WebSocket, WebSocketServer } from 'ws';
import { REFUSED } from './messages.ts';

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
  'x-content-type-options': 'nosniff',
};

type File = [type: string, body: Uint8Array];

const inPage = (name: string): string => fileURLToPath(new URL(`page/${name}`, import.meta.url));

async function script(name: string): Promise<File> {
  const { outputFiles } = await build({
    entryPoints: [inPage(name)],
    external: ['./key-file.js'],
    bundle: true,
    format: 'esm',
    minify: true,
    charset: 'utf8',
    write: false,
  });
  return ['text/javascript', Buffer.concat(outputFiles.map(({ contents }) => contents))];
}

function passOn(page: WebSocket, port: number): void {
  const [stream, service] = [createWebSocketStream(page), connect(port, '127.0.0.1')];
  // The service refuses a key by hanging up in silence, which a page cannot tell from a cut line.
  service.setNoDelay().on('end', () => service.bytesRead === 0 && page.close(REFUSED));
  pipeline(stream, service, stream, () => {});
}

export async function createSite(publicKey: Uint8Array, servicePort: number): Promise<Server> {
  const files = new Map<string, File>([
    ['/', ['text/html', await readFile(inPage('index.html'))]],
    ['/page.css', ['text/css', await readFile(inPage('page.css'))]],
    ['/page.js', await script('page.ts')],
    ['/key-file.js', await script('key-file.ts')],
    ['/favicon.ico', ['image/x-icon', new Uint8Array()]],
    ['/server-key', ['application/octet-stream', publicKey]],
  ]);
  const site = createServer(({ url = '', method }, response) => {
    const file = method === 'GET' && files.get(url.replace(/\?.*/s, ''));
    if (file) response.writeHead(200, { ...HEADERS, 'content-type': file[0] }).end(file[1]);
    else response.writeHead(404).end();
  });
  // `ws` gathers a whole message before it is passed on: 100 MiB by default.
  const sockets = new WebSocketServer({ noServer: true, path: '/session', maxPayload: 2 ** 17 });
  return site.on('upgrade', (request, socket, head) =>
    sockets.handleUpgrade(request, socket, head, (page) => passOn(page, servicePort)),
  );
}
