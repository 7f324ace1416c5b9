/* Expands rho into the matrix A, which is born in the NTT domain. All of it is public. */
#ifndef AIGIS_MATRIX_H
#define AIGIS_MATRIX_H

#include "context.h"

void matrix_start(context *ctx, matrix *a, const uint8_t rho[SEED_BYTES], bool transposed);

/* Samples row i of the matrix, as often as asked. `row` has room for k + 1
 * polynomials, and the last is scratch. Gives 0 <= row < q. */
void matrix_row(context *ctx, poly *row, matrix *a, unsigned i);

#endif
