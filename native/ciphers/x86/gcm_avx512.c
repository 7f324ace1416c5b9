/* The same kernels as gcm_vaes.c, twice as wide. */
#define AIGIS_AVX512
#define WIDE(kernel) kernel##_avx512
#define NARROW(kernel, at_one_row) kernel##_vaes
#include "wide_gcm.h"
