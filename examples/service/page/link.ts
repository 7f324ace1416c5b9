/** The page's link to the service. It sends waiting messages in order, and reconnects for ever. */
import type { PreparedSecretKey } from 'aigis-kem';
import { initiate, type Session } from 'aigis-kem/session';
import { encodeMessage, REFUSED, readMessages } from '../messages.ts';

const PATIENCE_MS = 5000;
const RETRY_MS = 2000;
/** An empty message this often shows whether a silent server is still there. */
const CHECK_MS = 10_000;

export type State = 'connected' | 'unreachable' | 'refused';

export interface LinkEvents {
  /** The oldest message that has no reply. */
  next(): string | undefined;
  replied(reply: string): void;
  changed(state: State): void;
}

/** The page takes the public key from the server, and so trusts the server. */
async function fetchServerKey(): Promise<Uint8Array> {
  const response = await fetch('server-key', { signal: AbortSignal.timeout(PATIENCE_MS) });
  return new Uint8Array(await response.arrayBuffer());
}

/** Returns what to call when there is a new message to send. */
export function keepLink(secretKey: PreparedSecretKey, events: LinkEvents): () => void {
  let wake = (): void => {};

  function rest(ms: number, news?: Promise<unknown>): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      wake = () => resolve(clearTimeout(timer));
      news?.then(wake, wake);
    });
  }

  async function talk(session: Session): Promise<void> {
    const replies = readMessages(session);
    for (;;) {
      // One read always waits, so that a lost connection is noticed between messages too.
      const reading = replies.next();
      if (events.next() === undefined) await rest(CHECK_MS, reading);
      const text = events.next();
      const deadline = setTimeout(() => session.destroy(), PATIENCE_MS);
      const [reply] = await Promise.all([reading, session.send(encodeMessage(text ?? ''))]);
      if (reply.done) return;
      clearTimeout(deadline);
      if (text !== undefined) events.replied(reply.value);
    }
  }

  /** Runs one connection, and says how it ended. */
  async function run(): Promise<State> {
    let ending: State = 'unreachable';
    try {
      const peerKey = await fetchServerKey();
      const socket = new WebSocket(new URL('session', location.href).href.replace('http', 'ws'));
      socket.addEventListener('close', ({ code }) => {
        if (code === REFUSED) ending = 'refused';
      });
      const session = await initiate(socket, { peerKey, secretKey, timeoutMs: PATIENCE_MS });
      events.changed('connected');
      await talk(session);
    } catch {
      // Every failure has the same remedy, which is to connect again.
    }
    return ending;
  }

  void (async () => {
    for (;;) {
      events.changed(await run());
      await rest(RETRY_MS);
    }
  })();
  return () => wake();
}
