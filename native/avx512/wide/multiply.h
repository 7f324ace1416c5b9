/* Multiplication modulo q, as in AVX2. */
#include "vec.h"

#include "../../avx2/multiply.h"
