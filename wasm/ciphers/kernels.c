/* WebAssembly's kernels. There is no choice to make, so a module holds only those that it runs. */
#include "kernels.h"
#include "../../native/ciphers/cipher.h"

cipher_kernels choose_cipher_kernels(unsigned features) {
  (void)features;
  return (cipher_kernels){
      .chacha20 = IF_BUILT(CHACHA20_POLY1305, chacha20_simd),
      .salsa20 = IF_BUILT(XSALSA20_POLY1305, salsa20_simd),
      .poly1305 =
          IF_BUILT(CHACHA20_POLY1305, poly1305_wasm) ?: IF_BUILT(XSALSA20_POLY1305, poly1305_wasm),
      .chacha20_poly1305 = IF_BUILT(CHACHA20_POLY1305, chacha20_poly1305_wasm),
      /* The two modes of AES are built together. */
      .aes_sub_word = IF_BUILT(AES_GCM, aes_sub_word_simd),
      .aes_ctr = IF_BUILT(AES_GCM, aes_ctr_simd),
      .sm4_sub_word = IF_BUILT(SM4_GCM, sm4_sub_word_simd),
      .sm4_ctr = IF_BUILT(SM4_GCM, sm4_ctr_simd),
      .polyval = IF_BUILT(AES_GCM, polyval_wasm) ?: IF_BUILT(SM4_GCM, polyval_wasm),
      .multilinear = IF_BUILT(KUZNYECHIK_MGM, multilinear_portable),
      .kuznyechik_few = IF_BUILT(KUZNYECHIK_MGM, kuznyechik_simd),
      .kuznyechik_many = IF_BUILT(KUZNYECHIK_MGM, kuznyechik_simd),
  };
}
