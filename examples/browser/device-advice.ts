/** What a visitor can do when the board is not reached. They have no options to set, as a program has. */
import type { AigisError } from 'aigis-kem';

export type Route = 'relay' | 'serial';

/** The relay admits a page that is served from this computer. It must be told of any other. */
const IS_LOCAL = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

export function relayCommand(): string {
  return `npx aigis-kem device serve --emulator${IS_LOCAL ? '' : ` --origin ${location.origin}`}`;
}

const RESTART = 'start it again with the command above, and paste its new address.';
/** From version 147, Chrome holds a public page's WebSocket to loopback until the visitor agrees. */
const PERMISSION =
  'If the browser asks to let this site reach apps on this device, allow it and press “Connect”.';

const SILENCE: Record<Route, string> = {
  relay: `The relay does not answer. ${IS_LOCAL ? 'Stop it,' : `${PERMISSION} Otherwise stop the relay,`} ${RESTART}`,
  serial:
    'The board does not answer. Check its cable, press its reset button, and choose the port again. If it lacks the firmware, “npx aigis-kem device firmware” says how to flash it.',
};

export function adviceOn(error: Error, route: Route): string {
  const { code } = error as AigisError;
  if (code === 'DEVICE_TIMEOUT') return SILENCE[route];
  if (code === 'INVALID_ARGUMENT') {
    return 'That is not a relay’s address. Paste all of the line that starts with “ws://”.';
  }
  return error.name === 'NotFoundError' ? 'No port was chosen.' : error.message;
}
