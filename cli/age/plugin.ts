/** The two state machines of C2SP's age-plugin.md. Each turns the client's commands into ours. */

import {
  type AgeIdentity,
  type AgeRecipient,
  ageIdentity,
  ageRecipient,
} from '../../ts/age/adapters.ts';
import { isMalformed, MALFORMED, type Stanza } from '../../ts/age/stanza.ts';
import { HYBRIDS } from '../../ts/hybrid/all.ts';
import { readAgeKey } from '../../ts/keys/lists.ts';

/** A command is a stanza whose first argument names it. */
export function command(
  args: readonly (string | number)[],
  body: Uint8Array | string = '',
): Stanza {
  return { args: args.map(String), body: Buffer.from(body) };
}

/** The commands of one name, without that name. Unknown commands are thus ignored, as they must be. */
function named(name: string, commands: readonly Stanza[]): Stanza[] {
  const found = commands.filter(({ args }) => args[0] === name);
  return found.map(({ args, body }) => ({ args: args.slice(1), body }));
}

/** Parses each recipient or identity that was added. Those that fail become `errors`. */
function added<Key>(
  kind: 'recipient' | 'identity',
  commands: readonly Stanza[],
  errors: Stanza[],
  parse: (text: string) => Key,
): Key[] {
  return named(`add-${kind}`, commands).flatMap(({ args }, index) => {
    try {
      return [parse(args.join(' '))];
    } catch (error) {
      errors.push(command(['error', kind, index], (error as Error).message));
      return [];
    }
  });
}

function recipientOfIdentity(text: string): AgeRecipient {
  const { kem, key } = readAgeKey(text, HYBRIDS, 'secret');
  return ageRecipient({ kem, type: 'public', key: kem.getPublicKey(key) });
}

function wrapFileKeys(commands: readonly Stanza[]): Stanza[] {
  const errors: Stanza[] = [];
  const recipients = [
    ...added('recipient', commands, errors, ageRecipient),
    ...added('identity', commands, errors, recipientOfIdentity),
  ];
  if (errors.length > 0) return errors;
  const stanzas = named('wrap-file-key', commands).flatMap(({ body: fileKey }, file) =>
    recipients
      .flatMap((recipient) => recipient.wrapFileKey(fileKey))
      .map(({ args, body }) => command(['recipient-stanza', file, ...args], body)),
  );
  const takesLabels = named('extension-labels', commands).length > 0;
  return takesLabels ? [command(['labels', 'postquantum']), ...stanzas] : stanzas;
}

function unwrapFile(file: string, stanzas: Stanza[], identities: AgeIdentity[]): Stanza[] {
  const malformed = stanzas.findIndex(isMalformed);
  if (malformed >= 0) return [command(['error', 'stanza', file, malformed], MALFORMED)];
  for (const identity of identities) {
    const fileKey = identity.unwrapFileKey(stanzas);
    if (fileKey) return [command(['file-key', file], fileKey)];
  }
  return [];
}

function unwrapFileKeys(commands: readonly Stanza[]): Stanza[] {
  const errors: Stanza[] = [];
  const identities = added('identity', commands, errors, ageIdentity);
  if (errors.length > 0) return errors;
  const stanzas = named('recipient-stanza', commands);
  const files = new Set(stanzas.map(({ args: [file = ''] }) => file));
  return [...files].flatMap((file) => unwrapFile(file, named(file, stanzas), identities));
}

export const STATE_MACHINES = new Map([
  ['recipient-v1', wrapFileKeys],
  ['identity-v1', unwrapFileKeys],
]);
