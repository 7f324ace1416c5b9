/* Authenticated ciphers, which leave no secret on the stack. */
#ifndef AIGIS_CIPHERS_CIPHER_H
#define AIGIS_CIPHERS_CIPHER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CIPHER_TAG_BYTES = 16, CIPHER_MAX_BYTES = 1 << 30 };

/* ts/ciphers/table.ts numbers them alike. */
typedef enum {
  CHACHA20_POLY1305,
  XSALSA20_POLY1305,
  AES_GCM,
  AES_GCM_SIV,
  KUZNYECHIK_MGM,
  SM4_GCM,
  CIPHER_COUNT
} cipher_id;

/* A bit for each cipher that is built. A WebAssembly module may hold just one family. */
#ifndef CIPHER_SET
#define CIPHER_SET ((1 << CIPHER_COUNT) - 1)
#endif
/* `address` if the cipher is built, or else null, so that the linker drops what it points to. */
#define IF_BUILT(cipher, address) (CIPHER_SET >> (cipher) & 1 ? (address) : NULL)

/* What the processor can run. SIMD is AVX2 with BMI2, NEON or SIMD128, and the rest count only with
 * it. On Arm, AESNI and CLMUL are AES and PMULL. AVX512 is its F, BW and IFMA parts, with GFNI,
 * which the Intel cores that slow their clock for it lack. VAES includes VPCLMULQDQ. */
typedef enum {
  CIPHER_SIMD = 1,
  CIPHER_AESNI = 2,
  CIPHER_CLMUL = 4,
  CIPHER_AVX512 = 8,
  CIPHER_VAES = 16
} cipher_feature;

/* A cipher reads as much of the key and the nonce as it takes. The tag is written when encrypting,
 * and read when decrypting. */
typedef struct {
  uint8_t key[32], nonce[24], tag[CIPHER_TAG_BYTES];
} cipher_parameters;

typedef struct {
  uint32_t cipher;
  unsigned features;
  bool decrypting;
  cipher_parameters *parameters;
  size_t key_length, aad_length, text_length;
  /* Where to read the text, or null to work in place. The two may overlap. */
  const uint8_t *source;
} cipher_job;

/* Whether the cipher exists and takes these lengths. Everything else needs a valid job. */
bool cipher_job_valid(const cipher_job *job);

/* Encrypts or decrypts into `text`. Nothing else may read that, or change it or the source,
 * meanwhile. If the tag is wrong, it zeroes `text` and returns false. */
bool cipher_run(const cipher_job *job, const uint8_t *aad, uint8_t *text);

#endif
