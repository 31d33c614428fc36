/* Linear regression that learns from the data how far to shrink each coefficient towards zero.
 *
 * The coefficients of one family share a Student's t prior, whose scale is the one that explains
 * the data best (MacKay 1992). So a family without an effect costs little precision, and one large
 * coefficient among small ones is still found. Nothing depends on the unit of the results. */
#ifndef BASE_STATS_SHRINKAGE_H
#define BASE_STATS_SHRINKAGE_H

#include <stddef.h>

enum { SHRINKAGE_MOST_FAMILIES = 8 };

/* Weighted sums over the observations. The features should be of about unit size. */
struct regression {
    size_t size;
    double *products; /* of the features; the upper triangle of `size` rows */
    double *moments;  /* each feature times the result */
    double squares;   /* of the results */
    double freedom;   /* the weights' sum, less what was spent on centring */
};

struct regression regression_create(size_t size);
void regression_add(struct regression *regression, const double *features, double result,
                    double weight);
/* Sets the coefficients, and returns the residuals' standard deviation. */
double regression_solve(const struct regression *regression, const int *families,
                        double *coefficients);
void regression_free(struct regression *regression);

#endif
