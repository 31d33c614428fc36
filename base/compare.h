/* Three-way comparison of numbers, for qsort and bsearch. */
#ifndef BASE_COMPARE_H
#define BASE_COMPARE_H

#include <stdint.h>

/* -1, 0 or 1; 0 if either is NaN. Like MIN and MAX, it evaluates its arguments twice. */
#define COMPARE(one, other) (((one) > (other)) - ((one) < (other)))

static inline int compare_int64(const void *one, const void *other)
{
    return COMPARE(*(const int64_t *)one, *(const int64_t *)other);
}

#endif
