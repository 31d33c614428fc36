/* Parses LOW..HIGH, as --param and --sweep take it. */
#ifndef RUNNER_VERSIONS_VALUE_RANGE_H
#define RUNNER_VERSIONS_VALUE_RANGE_H

#include "base/error.h"

struct value_range {
    double low, high;
    bool is_whole; /* both ends are written as whole numbers */
};

/* Tells a range, even a misspelt one, from a text such as ../data. */
bool value_range_is_meant(const char *text);
/* The ends may be equal. A failure is a usage error. */
bool value_range_parse(const char *text, struct value_range *range, struct error *error);

#endif
