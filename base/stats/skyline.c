#include "base/stats/skyline.h"

#include "base/alloc.h"
#include "base/stats/cholesky.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

struct skyline skyline_create(const size_t *tops, size_t size)
{
    struct skyline matrix = {.size = size,
                             .tops = alloc_zeroed(size, sizeof(size_t)),
                             .origins = alloc_zeroed(size, sizeof(size_t))};
    for (size_t j = 0; j < size; j++) {
        matrix.tops[j] = tops[j];
        matrix.origins[j] = matrix.cell_count - tops[j]; /* each earlier column has a cell */
        matrix.cell_count += j - tops[j] + 1;
    }
    matrix.cells = alloc_zeroed(matrix.cell_count, sizeof *matrix.cells);
    return matrix;
}

void skyline_free(struct skyline *matrix)
{
    free(matrix->tops);
    free(matrix->origins);
    free(matrix->cells);
    *matrix = (struct skyline){0};
}

/* Indexed by row. */
static double *column_of(const struct skyline *matrix, size_t column)
{
    return &matrix->cells[matrix->origins[column]];
}

/* In four sums, which the compiler turns into vector instructions. */
static double dot_product(const double *one, const double *other, size_t count)
{
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        sums[0] += one[i] * other[i];
        sums[1] += one[i + 1] * other[i + 1];
        sums[2] += one[i + 2] * other[i + 2];
        sums[3] += one[i + 3] * other[i + 3];
    }
    for (; i < count; i++)
        sums[0] += one[i] * other[i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

void skyline_factor(struct skyline *matrix)
{
    for (size_t j = 0; j < matrix->size; j++) {
        double *column = column_of(matrix, j);
        for (size_t i = matrix->tops[j]; i <= j; i++) {
            const double *earlier = column_of(matrix, i);
            size_t top = MAX(matrix->tops[i], matrix->tops[j]);
            double rest = column[i] - dot_product(&earlier[top], &column[top], i - top);
            column[i] = i < j ? rest / earlier[i] : sqrt(rest);
        }
    }
}

void skyline_solve(const struct skyline *factor, double *rows, size_t width, size_t first_wanted)
{
    size_t zeros = 0;
    while (zeros < factor->size * width && rows[zeros] == 0)
        zeros++;
    size_t first_used = zeros / MAX(width, 1);
    for (size_t j = first_used; j < factor->size; j++) {
        const double *column = column_of(factor, j);
        for (size_t i = MAX(factor->tops[j], first_used); i < j; i++)
            if (column[i] != 0)
                row_add_scaled(&rows[j * width], &rows[i * width], -column[i], width);
        row_divide(&rows[j * width], column[j], width);
    }
    for (size_t j = factor->size; j-- > first_wanted;) {
        const double *column = column_of(factor, j);
        row_divide(&rows[j * width], column[j], width);
        for (size_t i = MAX(factor->tops[j], first_wanted); i < j; i++)
            if (column[i] != 0)
                row_add_scaled(&rows[i * width], &rows[j * width], -column[i], width);
    }
}

/* The inverse is the derivative of the log of the determinant by each cell, halved off the
 * diagonal. So this applies the chain rule to the steps of skyline_factor, from the last to the
 * first. */
struct skyline skyline_invert(const struct skyline *factor)
{
    struct skyline inverse = skyline_create(factor->tops, factor->size);
    for (size_t j = factor->size; j-- > 0;) {
        const double *column = column_of(factor, j);
        double *out = column_of(&inverse, j);
        size_t first = factor->tops[j];
        out[j] = (out[j] + 1 / column[j]) / column[j];
        row_add_scaled(&out[first], &column[first], -out[j], j - first);
        for (size_t i = j; i-- > first;) {
            const double *earlier = column_of(factor, i);
            size_t top = MAX(factor->tops[i], first);
            out[i] /= earlier[i];
            row_add_scaled(&out[top], &earlier[top], -out[i], i - top);
            row_add_scaled(&column_of(&inverse, i)[top], &column[top], -out[i], i - top + 1);
        }
    }
    return inverse;
}
