/** Ties the page's panels to the chosen KEM. */
import { aigis768, backend, getKem, type Kem, kems } from 'aigis-kem';
import { labelOf } from './catalogue.ts';
import { mountDevicePanel } from './device-panel.ts';
import { byId, element } from './dom.ts';
import { mountExchangePanel } from './exchange-panel.ts';
import { mountMessagesPanel } from './messages-panel.ts';
import { showSizes } from './sizes-panel.ts';
import { resetSpeed } from './speed-panel.ts';

const choice = byId<HTMLSelectElement>('kem');

function selectedKem(): Kem {
  return getKem(choice.value);
}

function compare(kem: Kem): void {
  showSizes(kem);
  resetSpeed(kem);
}

function main(): void {
  choice.append(...kems.map(({ name }) => new Option(labelOf(name), name)));
  choice.value = aigis768.name;
  compare(aigis768);
  byId('backend').textContent = `, on the ${backend().name} backend`;

  const exchange = mountExchangePanel(aigis768);
  mountMessagesPanel(exchange.secrets);
  mountDevicePanel(byId('device'), selectedKem);
  byId('again').onclick = () => exchange.start(selectedKem());
  choice.onchange = () => {
    exchange.start(selectedKem());
    compare(selectedKem());
  };
}

try {
  main();
} catch (error) {
  const reason = `The demo cannot run in this browser. ${(error as Error).message}`;
  const failure = element('p', 'card bad', reason);
  failure.role = 'alert';
  document.querySelector('main')?.replaceChildren(failure);
}
