#include "runner/versions/value_range.h"

#include "base/text.h"
#include "runner/seat/probe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char dots[] = "..";

static bool read_end(const char *text, size_t length, double *value, bool *is_whole)
{
    char *end = alloc_slice(text, length);
    int64_t integer;
    bool ok = text_to_number(end, value);
    *is_whole = text_to_integer(end, &integer);
    free(end);
    return ok;
}

bool value_range_is_meant(const char *text)
{
    const char *at = strstr(text, dots);
    double value;
    bool is_whole;
    return at
           && (read_end(text, (size_t)(at - text), &value, &is_whole)
               || text_to_number(at + strspn(at, "."), &value));
}

bool value_range_parse(const char *text, struct value_range *range, struct error *error)
{
    const char *at = strstr(text, dots), *high = at ? at + strlen(dots) : "";
    bool is_low_whole, is_high_whole;
    /* With three dots, 0...9 could end at 9 or at .9. */
    if (!at || *high == '.' || !read_end(text, (size_t)(at - text), &range->low, &is_low_whole)
        || !read_end(high, strlen(high), &range->high, &is_high_whole))
        return fail_usage(error, "a range is LOW..HIGH, as in 3..9 or 0.5..2.0, not '%.100s'",
                          text);
    range->is_whole = is_low_whole && is_high_whole;
    if (fabs(range->low) > PARAMETER_NUMBER_LIMIT || fabs(range->high) > PARAMETER_NUMBER_LIMIT)
        return fail_usage(error, "the range %.100s goes beyond the limit of %g", text,
                          PARAMETER_NUMBER_LIMIT);
    return range->low <= range->high
           || fail_usage(error, "the range %.100s is empty; write the lower end first", text);
}
