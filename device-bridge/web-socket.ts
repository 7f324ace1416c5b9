/** The transport over the relay's WebSocket. */
import { AigisError } from '../ts/shared/errors.ts';
import { detailOf, LOCAL_ORIGIN, type OpenTransport, unavailable } from './transport.ts';

const SERVE = '"aigis-kem device serve"';
const NO_DEVICE =
  'The relay is running, but its device is silent. Start the relay again: it tests the device as it starts.';
const STOPPED = 'The relay has stopped. Start it again, and connect to its new address.';

/** What stops only a page from another host. Safari's block is WebKit's bug 171934. */
function pageAdvice(): string {
  const { origin, protocol } = globalThis.location ?? {};
  const remote =
    origin && !LOCAL_ORIGIN.test(origin)
      ? ` Start the relay with "--origin ${origin}". If the browser asks to let this site reach apps on this device, allow it; a refusal is undone in the site's settings.`
      : '';
  const safari = protocol === 'https:' ? ' Safari blocks the relay from https pages.' : '';
  return remote + safari;
}

/** A browser is not told why a handshake failed, so this names every cause that can apply. */
function whyRefused(): string {
  return `Check that the relay, ${SERVE}, is running, and use the whole address that it printed: the token in it is new at each start.${pageAdvice()}`;
}

/** The URL holds the token, so no message repeats it. */
function parseUrl(address: unknown): URL {
  const text = typeof address === 'string' || address instanceof URL ? String(address) : '';
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === 'ws:' || url?.protocol === 'wss:') return url;
  throw new AigisError('INVALID_ARGUMENT', `url must be the ws:// address that ${SERVE} prints.`);
}

function openSocket(url: URL, Socket: typeof WebSocket | undefined): WebSocket {
  if (!Socket) throw unavailable("There is no WebSocket here. In Node, use 'aigis-kem/device'.");
  try {
    return new Socket(url);
  } catch (cause) {
    const detail = detailOf(cause).replaceAll(url.search || url.href, '');
    throw unavailable(`Cannot reach the relay at ${url.origin} (${detail}).${pageAdvice()}`, cause);
  }
}

export function webSocketTransport(
  address: string | URL,
  Socket = globalThis.WebSocket,
): OpenTransport {
  return async (receiver) => {
    const url = parseUrl(address);
    const socket = openSocket(url, Socket);
    socket.binaryType = 'arraybuffer';
    let accepted = false;
    const opened = new Promise<void>((resolve) => {
      socket.addEventListener('open', () => {
        accepted = true;
        resolve();
      });
    });
    const ended = (reason?: string): void =>
      receiver.lost(reason || (accepted ? STOPPED : whyRefused()));
    socket.addEventListener('close', ({ reason }) => ended(reason));
    socket.addEventListener('error', () => ended());
    // Text is the relay's reason for closing, which may be too long for the close frame.
    socket.addEventListener('message', ({ data }) =>
      typeof data === 'string' ? ended(data) : receiver.data(new Uint8Array(data)),
    );
    return {
      name: `${url.origin} (the relay)`,
      adviceOnSilence: () =>
        accepted ? NO_DEVICE : `No relay has accepted the connection. ${whyRefused()}`,
      async write(bytes) {
        await opened;
        if (socket.readyState === socket.OPEN) socket.send(bytes);
      },
      close: async () => socket.close(),
    };
  };
}
