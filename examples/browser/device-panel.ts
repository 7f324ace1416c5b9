/** An exchange between this page and a board, over Web Serial or the relay. */
import { bytesToHex } from '@noble/hashes/utils.js';
import type { AigisError, Kem } from 'aigis-kem';
import {
  type ConnectOptions,
  connect,
  type Device,
  type OperationCost,
} from 'aigis-kem/device/web';
import { labelOf } from './catalogue.ts';
import { adviceOn, type Route, relayCommand } from './device-advice.ts';
import { byId, element, formatBytes, formatNumber } from './dom.ts';

function secretLine(owner: string, secret: Uint8Array): HTMLElement {
  return element('p', 'hint', element('span', 'mono', bytesToHex(secret)), ` ${owner}`);
}

/** The page makes the keys and the board encapsulates, so no secret key crosses the wire. */
async function exchange(device: Device, kem: Kem): Promise<HTMLElement[]> {
  const name = labelOf(kem.name);
  if (!device.info.kems.includes(kem.name)) {
    const remedy = 'Choose another KEM at the top of the page, and press “Exchange again”.';
    throw new Error(`This board’s firmware lacks ${name}. ${remedy}`);
  }
  const { publicKey, secretKey } = kem.keygen();
  const { cipherText, sharedSecret } = await device.kem(kem).encapsulate(publicKey);
  const [theirs, ours] = [sharedSecret, kem.decapsulate(cipherText, secretKey)];
  const cost = await device.lastCost();
  return [
    bytesToHex(theirs) === bytesToHex(ours)
      ? element('p', 'good', `The board and this page hold the same ${name} secret.`)
      : element('p', 'bad', `The board and this page disagree on ${name}.`),
    secretLine('on the board', theirs),
    secretLine('in this page', ours),
    element('p', 'hint', cost ? describeCost(cost) : ''),
  ];
}

function describeCost({ cycles, stackBytes }: OperationCost): string {
  const time = cycles === undefined ? '' : `${formatNumber(cycles)} cycles and `;
  return `The board took ${time}${formatBytes(stackBytes)} of stack.`;
}

function describeDevice({ info }: Device): string {
  const coins = info.rng ? 'its own RNG' : 'no RNG, so this page supplies its randomness';
  return `Firmware ${info.firmwareVersion} at ${info.clockHz / 1e6} MHz, with ${coins}.`;
}

export function mountDevicePanel(selectedKem: () => Kem): void {
  const address = byId<HTMLInputElement>('relay-address');
  const [offline, online] = [byId('device-offline'), byId('device-online')];
  const [choosePort, again] = [byId('choose-port'), byId('exchange-again')];
  const status = byId('device-status');
  let device: Device | undefined;
  let route: Route = 'relay';
  let busy = false;

  function show(): void {
    const focusWillHide = (device ? offline : online).contains(document.activeElement);
    [offline.hidden, online.hidden] = [!!device, !device];
    if (focusWillHide) (device ? again : address).focus();
    for (const button of byId('device').querySelectorAll('button')) button.ariaDisabled = `${busy}`;
    if (device) byId('firmware').textContent = describeDevice(device);
  }

  function complain(error: Error): void {
    status.replaceChildren(element('p', 'bad', adviceOn(error, route)));
  }

  async function disconnect(): Promise<HTMLElement[]> {
    const leaving = device;
    device = undefined;
    await leaving?.close();
    return [];
  }

  /** Goes back to the address form as soon as the relay or the port goes away. */
  async function watch(connected: Device): Promise<void> {
    const reason = await connected.closed;
    if (device !== connected) return;
    device = undefined;
    complain(reason);
    show();
  }

  async function attempt(doing: string, task: () => Promise<HTMLElement[]>): Promise<void> {
    if (busy) return;
    busy = true;
    status.replaceChildren(element('p', 'hint', doing));
    show();
    try {
      status.replaceChildren(...(await task()));
    } catch (error) {
      // The remedy for silence starts from the address form.
      if ((error as AigisError).code === 'DEVICE_TIMEOUT') await disconnect();
      complain(error as Error);
    }
    busy = false;
    show();
  }

  function start(chosen: Route, options: () => Promise<ConnectOptions>): void {
    attempt('Connecting…', async () => {
      route = chosen;
      device = await connect(await options());
      watch(device);
      return exchange(device, selectedKem());
    });
  }

  // An address that is pasted replaces the last one, and may come with the text around it.
  address.onbeforeinput = (event) => {
    const [pasted] = event.data?.match(/wss?:\/\/\S+/) ?? [];
    if (!pasted) return;
    event.preventDefault();
    address.value = pasted;
  };
  address.onfocus = () => address.select();
  offline.onsubmit = (event) => {
    event.preventDefault();
    start('relay', async () => ({ url: address.value }));
  };
  choosePort.onclick = () =>
    start('serial', async () => ({ port: await navigator.serial.requestPort() }));
  again.onclick = () => attempt('Exchanging…', () => exchange(device as Device, selectedKem()));
  byId('disconnect').onclick = () => attempt('Disconnecting…', disconnect);
  choosePort.hidden = !navigator.serial;
  // Each word is a box, since a line would otherwise break between "--" and its flag.
  for (const word of relayCommand().split(/( )/)) {
    byId('relay-command').append(word === ' ' ? word : element('span', '', word));
  }
}
