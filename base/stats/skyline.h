/* A sparse, symmetric, positive definite matrix. Each column is stored from its first entry that is
 * not zero down to the diagonal. The Cholesky factor fits in the same space. If no row crosses more
 * than W stored columns, factoring or inverting takes time in proportion to size * W * W. */
#ifndef BASE_STATS_SKYLINE_H
#define BASE_STATS_SKYLINE_H

#include <stddef.h>

struct skyline {
    size_t size, cell_count;
    size_t *tops;    /* the first stored row of each column */
    size_t *origins; /* where in `cells` each column's row 0 would be */
    double *cells;
};

/* All zeros. `tops` is copied. */
struct skyline skyline_create(const size_t *tops, size_t size);
void skyline_free(struct skyline *matrix);

/* It must be stored, but the row and the column may be in either order. */
static inline double *skyline_cell(const struct skyline *matrix, size_t row, size_t column)
{
    return &matrix->cells[row < column ? matrix->origins[column] + row
                                       : matrix->origins[row] + column];
}

/* Replaces the matrix by U, where it is the transpose of U times U. */
void skyline_factor(struct skyline *matrix);
/* Multiplies `rows`, which has `size` rows of `width`, by the inverse of the factored matrix.
 * The rows before `first_wanted` are left with no meaning. */
void skyline_solve(const struct skyline *factor, double *rows, size_t width, size_t first_wanted);
/* The stored cells of the inverse of the factored matrix. */
struct skyline skyline_invert(const struct skyline *factor);

#endif
