/** One library in a browser page, named by the query string. */
import { LIBRARIES } from '../libraries.ts';

Object.assign(globalThis, { cases: LIBRARIES[location.search.slice(1)]?.() });
