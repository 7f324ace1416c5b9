/** Ties the page's panels to the chosen KEM. */
import { AigisError, backend, type Kem, kems } from 'aigis-kem';
import { HYBRIDS, kemNamed, labelOf } from './catalogue.ts';
import { mountDevicePanel } from './device-panel.ts';
import { byId, element } from './dom.ts';
import { mountExchangePanel } from './exchange-panel.ts';
import { mountFilesPanel } from './files/panel.ts';
import { divideLog, mountMessagesPanel } from './messages-panel.ts';
import { showSizes } from './sizes-panel.ts';
import { resetSpeed } from './speed-panel.ts';

/** The library's own message is for a programmer. */
const NO_WEBASSEMBLY =
  'It needs WebAssembly with SIMD. Open it in a current Chrome, Edge, Firefox or Safari. If a lockdown or high-security mode is on, turn that off for this site.';

const choice = byId<HTMLSelectElement>('kem');

function selectedKem(): Kem {
  return kemNamed(choice.value);
}

function groupOf(label: string, members: readonly Kem[]): HTMLElement {
  const options = members.map(({ name }) => new Option(labelOf(name), name));
  return Object.assign(element('optgroup', '', ...options), { label });
}

function compare(kem: Kem): void {
  showSizes(kem);
  resetSpeed(kem);
}

function main(): void {
  choice.append(groupOf('Hybrids (recommended)', HYBRIDS), groupOf('Without a curve', kems));
  // The page remembers the choice itself. A browser would restore the menu, and tell no panel.
  choice.value = kemNamed(history.state).name;
  compare(selectedKem());
  byId('backend').textContent = `, on the ${backend().name} backend`;

  const exchange = mountExchangePanel(selectedKem());
  mountMessagesPanel(exchange.secrets);
  mountFilesPanel();
  mountDevicePanel(selectedKem);

  function exchangeAgain(): void {
    exchange.start(selectedKem());
    divideLog(labelOf(choice.value));
  }

  byId('again').onclick = exchangeAgain;
  choice.onchange = () => {
    exchangeAgain();
    compare(selectedKem());
    history.replaceState(choice.value, '');
  };
}

try {
  main();
} catch (error) {
  const lacksWebAssembly = error instanceof AigisError && error.code === 'BACKEND_UNAVAILABLE';
  const reason = lacksWebAssembly ? NO_WEBASSEMBLY : (error as Error).message;
  const failure = element('p', 'card bad', `The demo cannot run in this browser. ${reason}`);
  failure.role = 'alert';
  byId('choice').hidden = true;
  document.querySelector('main')?.replaceChildren(failure);
}
