/* The addon's choice of kernels, by what the CPU can run. */
#include "kernels.h"

#include "cipher.h"

#ifdef __x86_64__
/* At this width ChaCha20 and SM4 fill the registers themselves, so only AES weaves its hash. */
static void widen(cipher_kernels *kernels) {
  kernels->chacha20 = chacha20_avx512;
  kernels->salsa20 = salsa20_avx512;
  kernels->poly1305 = poly1305_ifma;
  kernels->chacha20_poly1305 = NULL;
  kernels->sm4_ctr = sm4_ctr_gfni;
  kernels->sm4_polyval = NULL;
  kernels->kuznyechik_few = kernels->kuznyechik_many = kuznyechik_avx512;
  kernels->clear_registers = clear_registers_avx512;
  if (!kernels->aes_polyval) return;
  kernels->aes_ctr = aes_ctr_avx512;
  kernels->polyval = polyval_avx512;
  kernels->aes_polyval = aes_polyval_avx512;
}
#endif

cipher_kernels choose_cipher_kernels(unsigned features) {
  cipher_kernels kernels = {
      .chacha20 = chacha20_portable,
      .salsa20 = salsa20_portable,
      .poly1305 = poly1305_portable,
      .aes_sub_word = aes_sub_word_portable,
      .aes_ctr = aes_ctr_portable,
      .sm4_sub_word = sm4_sub_word_portable,
      .sm4_ctr = sm4_ctr_portable,
      .polyval = polyval_portable,
      .multilinear = multilinear_portable,
      .kuznyechik_few = kuznyechik_portable,
      .kuznyechik_many = kuznyechik_portable,
  };
  if (!(features & CIPHER_SIMD)) return kernels;

#if defined(__x86_64__) || defined(__aarch64__)
  kernels.chacha20 = chacha20_simd;
  kernels.salsa20 = salsa20_simd;
  kernels.aes_sub_word = aes_sub_word_simd;
  kernels.aes_ctr = aes_ctr_simd;
  kernels.sm4_sub_word = sm4_sub_word_simd;
  kernels.sm4_ctr = sm4_ctr_simd;
  kernels.kuznyechik_few = kernels.kuznyechik_many = kuznyechik_simd;
  if (features & CIPHER_CLMUL) {
    kernels.polyval = polyval_clmul;
    kernels.multilinear = multilinear_clmul;
  }
#endif
#ifdef __x86_64__
  kernels.poly1305 = poly1305_avx2;
  kernels.chacha20_poly1305 = chacha20_poly1305_avx2;
  kernels.clear_registers = clear_registers_avx2;
  if (features & CIPHER_AESNI) {
    kernels.aes_sub_word = aes_sub_word_aesni;
    kernels.aes_ctr = aes_ctr_aesni;
  }
  if (features & CIPHER_VAES && features & CIPHER_AESNI && features & CIPHER_CLMUL) {
    kernels.aes_ctr = aes_ctr_vaes;
    kernels.polyval = polyval_vaes;
    kernels.aes_polyval = aes_polyval_vaes;
    kernels.sm4_polyval = sm4_polyval_vaes;
  }
  if (features & CIPHER_AVX512) widen(&kernels);
  if (features & CIPHER_CLMUL) kernels.kuznyechik_few = kuznyechik_clmul;
#elif defined(__aarch64__)
  kernels.clear_registers = clear_registers_neon;
  if (features & CIPHER_AESNI) {
    kernels.aes_sub_word = aes_sub_word_neon;
    kernels.aes_ctr = aes_ctr_neon;
  }
#endif
  return kernels;
}
