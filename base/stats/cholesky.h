/* Linear algebra for a symmetric, positive definite matrix of `size` rows, stored row by row. Zeros
 * are skipped, so a sparse matrix is quick if its emptiest rows come first. */
#ifndef BASE_STATS_CHOLESKY_H
#define BASE_STATS_CHOLESKY_H

#include <stddef.h>

/* Replaces the upper triangle by U, where the matrix is the transpose of U times U. The lower
 * triangle is neither read nor written. */
void cholesky_factor(double *matrix, size_t size);
/* Multiplies `rows`, which has `size` rows of `width`, by the inverse of the factored matrix. */
void cholesky_solve(const double *factor, size_t size, double *rows, size_t width);

/* Adds `scale` times `other` to `row`. They must not overlap. */
void row_add_scaled(double *restrict row, const double *restrict other, double scale, size_t width);
void row_divide(double *row, double divisor, size_t width);

#endif
