import { aigis768Sm2 } from 'aigis-kem/hybrid';
import { decrypt, encrypt, inspect, reencrypt } from './encrypt.ts';
import { run } from './run.ts';

// The build bundles the library into this file, and would drop a hybrid that nothing uses.
Object.freeze(aigis768Sm2);

await run([encrypt, decrypt, reencrypt, inspect]);
