#include "base/stats/shrinkage.h"

#include "base/alloc.h"
#include "base/stats/cholesky.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 6 };

#define PRIOR_FREEDOM 2.0
/* Each family counts as having this many more coefficients, each of one standard error. Without
 * them a family could shrink to nothing for good. */
#define PSEUDO_COEFFICIENTS 0.7
/* As a share of the results' variance. It keeps the matrix positive definite for a perfect fit. */
#define LEAST_NOISE 1e-6

struct posterior {
    double noise;                           /* a variance, as are the next three */
    double scales[SHRINKAGE_MOST_FAMILIES]; /* of each family's prior */
    double *priors, *variances;             /* of each coefficient */
    double *means;
    double *factor, *row; /* room to work in */
};

struct regression regression_create(size_t size)
{
    return (struct regression){.size = size,
                               .products = alloc_zeroed(size * size, sizeof(double)),
                               .moments = alloc_zeroed(size, sizeof(double))};
}

void regression_add(struct regression *regression, const double *features, double result,
                    double weight)
{
    size_t size = regression->size;
    for (size_t i = 0; i < size; i++)
        row_add_scaled(&regression->products[i * size + i], &features[i], weight * features[i],
                       size - i);
    row_add_scaled(regression->moments, features, weight * result, size);
    regression->squares += weight * result * result;
}

/* One element of the diagonal of the factored matrix's inverse. */
static double inverse_diagonal(const double *factor, size_t size, size_t at, double *row)
{
    for (size_t i = at; i < size; i++)
        row[i] = i == at;
    double sum = 0;
    for (size_t i = at; i < size; i++) {
        double solved = row[i] / factor[i * size + i];
        sum += solved * solved;
        row_add_scaled(&row[i + 1], &factor[i * size + i + 1], -solved, size - i - 1);
    }
    return sum;
}

static void find_means(const struct regression *regression, struct posterior *posterior)
{
    size_t size = regression->size;
    for (size_t i = 0; i < size; i++) {
        for (size_t j = i; j < size; j++)
            posterior->factor[i * size + j] = regression->products[i * size + j];
        posterior->factor[i * size + i] += posterior->noise / posterior->priors[i];
        posterior->means[i] = regression->moments[i];
    }
    cholesky_factor(posterior->factor, size);
    cholesky_solve(posterior->factor, size, posterior->means, 1);
    for (size_t i = 0; i < size; i++)
        posterior->variances[i] =
            posterior->noise * inverse_diagonal(posterior->factor, size, i, posterior->row);
}

/* How far the data, rather than the prior, fixed a coefficient: from 0 to 1. */
static double determined(const struct posterior *posterior, size_t at)
{
    return fmax(0, 1 - posterior->variances[at] / posterior->priors[at]);
}

static void update_noise(const struct regression *regression, struct posterior *posterior)
{
    double residual = regression->squares, freedom = regression->freedom;
    for (size_t i = 0; i < regression->size; i++) {
        double mean = posterior->means[i];
        residual -=
            mean * (regression->moments[i] + mean * posterior->noise / posterior->priors[i]);
        freedom -= determined(posterior, i);
    }
    posterior->noise =
        fmax(residual / fmax(freedom, 1), LEAST_NOISE * regression->squares / regression->freedom);
}

static void update_priors(const struct regression *regression, const int *families,
                          struct posterior *posterior)
{
    double squares[SHRINKAGE_MOST_FAMILIES] = {0}, counts[SHRINKAGE_MOST_FAMILIES] = {0};
    for (size_t i = 0; i < regression->size; i++) {
        double mean = posterior->means[i];
        squares[families[i]] += mean * mean * posterior->scales[families[i]] / posterior->priors[i];
        counts[families[i]] += determined(posterior, i);
    }
    double error = posterior->noise / regression->freedom;
    for (int family = 0; family < SHRINKAGE_MOST_FAMILIES; family++)
        posterior->scales[family] = (squares[family] + PSEUDO_COEFFICIENTS * error)
                                    / (counts[family] + PSEUDO_COEFFICIENTS);
    for (size_t i = 0; i < regression->size; i++) {
        double square = posterior->means[i] * posterior->means[i] + posterior->variances[i];
        posterior->priors[i] =
            (PRIOR_FREEDOM * posterior->scales[families[i]] + square) / (PRIOR_FREEDOM + 1);
    }
}

double regression_solve(const struct regression *regression, const int *families,
                        double *coefficients)
{
    size_t size = regression->size;
    for (size_t i = 0; i < size; i++)
        coefficients[i] = 0;
    if (!(regression->squares > 0 && regression->freedom > 0))
        return 0;
    double *room = alloc_zeroed(size * (size + 3), sizeof *room);
    struct posterior posterior = {.noise = regression->squares / regression->freedom,
                                  .means = coefficients,
                                  .priors = room,
                                  .variances = room + size,
                                  .row = room + 2 * size,
                                  .factor = room + 3 * size};
    double first_prior = posterior.noise / (double)size;
    for (size_t i = 0; i < size; i++)
        posterior.priors[i] = posterior.scales[families[i]] = first_prior;
    for (int round = 0; round < ROUNDS; round++) {
        find_means(regression, &posterior);
        update_noise(regression, &posterior);
        update_priors(regression, families, &posterior);
    }
    free(room);
    return sqrt(posterior.noise);
}

void regression_free(struct regression *regression)
{
    free(regression->products);
    free(regression->moments);
}
