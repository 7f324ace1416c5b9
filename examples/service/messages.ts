/** The service's protocol. A socket is a stream of bytes, so each message is a line: a JSON string. */

/** The code with which the page's WebSocket is closed when the service refuses its key. */
export const REFUSED = 4403;

const MAX_MESSAGE = 16 * 1024;
/** JSON takes at most six characters for a byte, which leaves room for a reply's few more. */
const MAX_LINE = 100_000;

export function checkMessage(text: string): string {
  const { length } = new TextEncoder().encode(text);
  if (length <= MAX_MESSAGE) return text;
  throw new Error(`A message is at most ${MAX_MESSAGE} bytes, and this one has ${length}.`);
}

export function encodeMessage(text: string): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify(text)}\n`);
}

/** The parser's own error would carry the peer's text into a log. */
function parse(line: string): string {
  try {
    const text = JSON.parse(line);
    if (typeof text === 'string') return text;
  } catch {}
  throw new Error('A line is not a JSON string.');
}

/** Reads from a socket or from a session. */
export async function* readMessages(source: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let line = '';
  for await (const chunk of source) {
    for (const piece of decoder.decode(chunk, { stream: true }).split(/(?<=\n)/)) {
      line += piece;
      if (line.length > MAX_LINE) throw new Error(`A line is over ${MAX_LINE} characters.`);
      if (!piece.endsWith('\n')) continue;
      yield parse(line);
      line = '';
    }
  }
  if (line !== '') throw new Error('The last line has no end.');
}
