/* The kernels that only WebAssembly has. */
#ifndef AIGIS_WASM_CIPHER_KERNELS_H
#define AIGIS_WASM_CIPHER_KERNELS_H

#include "../../native/ciphers/kernels.h"

poly1305_kernel poly1305_wasm;
woven_stream_kernel chacha20_poly1305_wasm;
polyval_kernel polyval_wasm;

#endif
