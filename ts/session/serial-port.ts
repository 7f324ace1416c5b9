interface Poller {
  poll(events: number): void;
  on(event: string, listener: (error?: unknown) => void): unknown;
  listenerCount(event: string): number;
}

/** A port of the `serialport` package. Only its Unix binding has a poller. */
export interface SerialPortLike {
  readonly isOpen?: boolean;
  readonly port?: object;
}

const [READABLE, WRITABLE, DISCONNECT] = [1, 2, 4];

/**
 * Closes two gaps in the Unix binding, for a port that is open. Each wait that it starts cancels the
 * one before, so a read stalls a write that is longer than the driver's buffer. And if the port is
 * unplugged between two reads, it rereads the end of file forever. So every poll asks for all that
 * is awaited, and for the disconnection.
 */
export function watchSerialPort(port: SerialPortLike, unplugged: (cause: unknown) => void): void {
  const { poller } = Object(port.port) as { poller?: Poller };
  if (!poller) return;
  const poll = poller.poll.bind(poller);
  poller.poll = (events) => {
    const reading = poller.listenerCount('readable') > 0 ? READABLE : 0;
    const writing = poller.listenerCount('writable') > 0 ? WRITABLE : 0;
    if (port.isOpen) poll(events | reading | writing | DISCONNECT);
  };
  // After an event, the binding polls for everything else that it was ever asked for.
  poller.on('removeListener', () => poller.poll(0));
  poller.on('disconnect', unplugged);
  poller.poll(0);
}
