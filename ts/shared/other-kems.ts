/** KEMs outside this package, whose keys are likely to turn up where they do not belong. */
export const OTHER_KEMS = [
  { name: 'ML-KEM-512', publicKey: 800, secretKey: 1632, cipherText: 768 },
  { name: 'ML-KEM-768', publicKey: 1184, secretKey: 2400, cipherText: 1088 },
  { name: 'ML-KEM-1024', publicKey: 1568, secretKey: 3168, cipherText: 1568 },
];
