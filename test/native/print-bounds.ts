/** `npm run bounds` */
import { BOUNDED_BACKENDS, boundsOf } from './bounds.ts';

for (const backend of BOUNDED_BACKENDS) {
  console.log(`${backend}: an int16 holds 32767, and q is 7681`);
  console.table(await boundsOf(backend));
}
