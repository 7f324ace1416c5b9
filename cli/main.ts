#!/usr/bin/env node
/** The `aigis-kem` command. Those for files load nothing else, since scripts run them many times. */
const isForFiles = ['encrypt', 'decrypt', 'reencrypt', 'inspect'].includes(process.argv[2] ?? '');
await (isForFiles ? import('./main-files.ts') : import('./main-all.ts'));
