/** `#host` in Node: the addon where it runs, and otherwise the module, which comes as hex. */
import { chooseEngine as chooseCiphers } from '../ciphers/addon-engine.ts';
import type { CipherEngine } from '../ciphers/engine.ts';
import { chooseEngine as chooseKems } from '../kem/addon-engine.ts';
import type { Engine } from '../kem/engine.ts';
import { type Loaded, once } from '../shared/choose.ts';

export const kemBackend = (hex: string): (() => Loaded<Engine>) => once(() => chooseKems(hex));

export const cipherBackend = (hex: string): (() => Loaded<CipherEngine>) =>
  once(() => chooseCiphers(hex));
