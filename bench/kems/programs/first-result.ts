/** Prints the milliseconds from the start of the import to the first key pair. */
const start = performance.now();
const { aigis768 } = await import('aigis-kem');
aigis768.keygen();
const ms = performance.now() - start;
console.log(String(ms));

export {};
