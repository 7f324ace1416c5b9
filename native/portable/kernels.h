/* The portable kernels. backend.h states what each needs and gives. */
#ifndef AIGIS_PORTABLE_KERNELS_H
#define AIGIS_PORTABLE_KERNELS_H

#include "../backend.h"

void portable_ntt(poly *a, unsigned layers);
void portable_inverse_ntt(poly *a, unsigned layers);
void portable_dot(poly *out, const poly *a, const poly *b, unsigned k);
void portable_dot_linear(poly *out, const poly *a, const poly *b, unsigned k);
void portable_add(poly *a, const poly *b);
void portable_subtract(poly *a, const poly *b);

void portable_compress(uint8_t *out, const poly *a, unsigned width);
void portable_decompress(poly *a, const uint8_t *in, unsigned width, unsigned bias);
void portable_encode(uint8_t *out, const poly *a);
uint32_t portable_decode(poly *a, const uint8_t *in);
uint32_t portable_exceeds(const poly *a, unsigned eta);

void portable_noise(poly *a, const uint8_t *in, unsigned eta);
size_t portable_reject_packed(int16_t *out, const uint8_t *in, size_t count);
size_t portable_reject_words(int16_t *out, const uint8_t *in, size_t count);

void portable_keccak(uint64_t *const states[], unsigned count);
void portable_sm3(const sm3_lane lanes[], unsigned count);

#endif
