/**
 * `npm run test:mutation -- [AREA…]`: mutates the code that decides who gets in and what is
 * released. It keeps its results in build/mutation, and a second run repeats only what may change.
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildFolder } from '../../scripts/shared/paths.ts';
import { AREAS } from './areas.ts';
import { mutateC } from './c.ts';
import { mutateTypeScript } from './stryker.ts';

const LEAST_SCORE = 90;

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(AREAS)) {
  const file = (ending) => join(buildFolder('mutation'), `${name}.${ending}`);
  const mutate = AREAS[name].mutate[0].endsWith('.ts') ? mutateTypeScript : mutateC;
  const { died, survivors } = mutate(AREAS[name], file);
  const total = died + survivors.length;
  writeFileSync(file('txt'), survivors.map((line) => `${line}\n`).join(''));
  console.log(`${name}: ${died} of ${total} died. The others are in ${file('txt')}`);
  if (100 * died < LEAST_SCORE * total) process.exitCode = 1;
}
