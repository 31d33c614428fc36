#include "base/stats/search_axis.h"

#include <math.h>

#define WIDE_RANGE 40      /* times the starting value */
#define RATIO_SPAN 4.0     /* a factor of about 50 */
#define FINEST_SHARE 1e-12 /* of a value's size, or of its range's */

struct search_axis axis_for(struct search_range range)
{
    bool is_wide = range.high - range.low > WIDE_RANGE * fabs(range.start);
    struct search_axis axis = {.range = range};
    if (is_wide && fabs(range.start) > FINEST_SHARE * (range.high - range.low))
        axis.knee = fabs(range.start);
    axis.low = axis_position(&axis, range.low);
    axis.high = axis_position(&axis, range.high);
    axis.start = axis_position(&axis, range.start);
    axis.span = fmin(axis.high - axis.low, axis.knee > 0 ? RATIO_SPAN : axis.high - axis.low);
    return axis;
}

double axis_position(const struct search_axis *axis, double value)
{
    return axis->knee > 0 ? asinh(value / axis->knee) : value;
}

static double within_range(const struct search_axis *axis, double value)
{
    return fmin(fmax(value, axis->range.low), axis->range.high);
}

double axis_value(const struct search_axis *axis, double position)
{
    return within_range(axis, axis->knee > 0 ? axis->knee * sinh(position) : position);
}

double axis_resolution(const struct search_axis *axis, double position)
{
    double value = axis_value(axis, position);
    double finest = FINEST_SHARE * fmax(fabs(axis->low), fabs(axis->high));
    double whole = (axis_position(axis, value + 0.5) - axis_position(axis, value - 0.5)) / 2;
    return fmax(finest, axis->range.is_whole ? whole : 0);
}

/* To the largest power of ten that is at most `gap`. Dividing by a whole number gives the very
 * double that prints in few digits. */
static double round_to(double value, double gap)
{
    double exponent = floor(log10(gap)), power = pow(10, fabs(exponent));
    return exponent < 0 ? round(value * power) / power : round(value / power) * power;
}

void axis_steps(const struct search_axis *axis, double low, double high, struct axis_steps *steps)
{
    low = fmax(low, axis->low);
    high = fmin(high, axis->high);
    double gap = (high - low) / (AXIS_MOST_STEPS - 1);
    steps->count = 0;
    for (int i = 0; i < AXIS_MOST_STEPS; i++) {
        double position = low + i * gap, value = axis_value(axis, position);
        double value_gap = axis->knee > 0 ? gap * hypot(axis->knee, value) : gap;
        value = within_range(axis, round_to(value, fmax(value_gap, axis->range.is_whole)));
        if (position - axis->low < gap / 2 || axis->high - position < gap / 2)
            value = i == 0 ? axis->range.low : axis->range.high;
        else if (fabs(position - axis->start) <= gap / 2)
            value = axis->range.start;
        if (steps->count > 0 && value <= steps->values[steps->count - 1])
            continue;
        steps->values[steps->count] = value;
        steps->positions[steps->count++] = axis_position(axis, value);
    }
}
