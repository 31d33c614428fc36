#include "base/stats/cholesky.h"

#include <math.h>

/* Four at a time, which the compiler turns into vector instructions. */
void row_add_scaled(double *restrict row, const double *restrict other, double scale, size_t width)
{
    size_t i = 0;
    for (; i + 4 <= width; i += 4) {
        row[i] += scale * other[i];
        row[i + 1] += scale * other[i + 1];
        row[i + 2] += scale * other[i + 2];
        row[i + 3] += scale * other[i + 3];
    }
    for (; i < width; i++)
        row[i] += scale * other[i];
}

void row_divide(double *row, double divisor, size_t width)
{
    for (size_t i = 0; i < width; i++)
        row[i] /= divisor;
}

void cholesky_factor(double *matrix, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        double *row = &matrix[i * size];
        row_divide(&row[i], sqrt(row[i]), size - i);
        for (size_t j = i + 1; j < size; j++)
            if (row[j] != 0)
                row_add_scaled(&matrix[j * size + j], &row[j], -row[j], size - j);
    }
}

void cholesky_solve(const double *factor, size_t size, double *rows, size_t width)
{
    for (size_t i = 0; i < size; i++) {
        const double *row = &factor[i * size];
        row_divide(&rows[i * width], row[i], width);
        for (size_t j = i + 1; j < size; j++)
            if (row[j] != 0)
                row_add_scaled(&rows[j * width], &rows[i * width], -row[j], width);
    }
    for (size_t i = size; i-- > 0;) {
        const double *row = &factor[i * size];
        for (size_t j = i + 1; j < size; j++)
            if (row[j] != 0)
                row_add_scaled(&rows[i * width], &rows[j * width], -row[j], width);
        row_divide(&rows[i * width], row[i], width);
    }
}
