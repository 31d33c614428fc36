/* The scale on which the search sees one parameter. It is linear, unless the range is very wide for
 * the starting value, as 0..1000 is for 0.2; then ratios count, except near zero. */
#ifndef BASE_STATS_SEARCH_AXIS_H
#define BASE_STATS_SEARCH_AXIS_H

#include <stdbool.h>
#include <stddef.h>

enum { AXIS_MOST_STEPS = 49 };

/* `low` is below `high`, and `start` between them. */
struct search_range {
    double low, high, start;
    bool is_whole;
};

/* A *value* is what the bot is given, and a *position* its place on the axis. */
struct search_axis {
    struct search_range range;
    double knee;             /* the size of value at which ratios begin to count; 0 if never */
    double low, high, start; /* positions */
    double span;             /* how far from the start the best is likely to be, at most */
};

/* Values with few digits, about evenly spaced on the axis, in order. */
struct axis_steps {
    double values[AXIS_MOST_STEPS], positions[AXIS_MOST_STEPS];
    size_t count;
};

struct search_axis axis_for(struct search_range range);
double axis_position(const struct search_axis *axis, double value);
/* The nearest value within the range. */
double axis_value(const struct search_axis *axis, double position);
/* Half the distance between neighbouring values there. */
double axis_resolution(const struct search_axis *axis, double position);
/* Covers the positions from `low` to `high`, as far as the range does. */
void axis_steps(const struct search_axis *axis, double low, double high, struct axis_steps *steps);

#endif
