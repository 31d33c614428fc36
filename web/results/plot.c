#include "web/results/plot.h"

#include "base/format.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_STEPS = 4, MARGIN_PERCENT = 2 };

struct axis {
    double least, most;
};

static double value_of(const cJSON *row, const struct plot *plot, const char *key)
{
    return json_number_or_nan(plot->within ? json_get(row, plot->within) : row, key);
}

/* fmin and fmax pass over a NAN. Without any number the axis is NAN, and gets no ticks. */
static struct axis measure(const cJSON *rows, const struct plot *plot)
{
    struct axis axis = {NAN, NAN};
    for (const cJSON *row = rows->child; row; row = row->next)
        for (const char *const *key = plot->keys; *key; key++) {
            axis.least = fmin(axis.least, value_of(row, plot, *key));
            axis.most = fmax(axis.most, value_of(row, plot, *key));
        }
    if (plot->from_zero && !isnan(axis.least))
        axis = (struct axis){fmin(axis.least, 0), fmax(axis.most, 0)};
    if (axis.most - axis.least < 1)
        axis = (struct axis){axis.least == 0 ? 0 : axis.least - 1, axis.most + 1};
    return axis;
}

static double position_on(struct axis axis, double value)
{
    double share = (value - axis.least) / (axis.most - axis.least);
    return round(10 * (MARGIN_PERCENT + share * (100 - 2 * MARGIN_PERCENT))) / 10;
}

/* 200K where the steps are whole thousands, so that a phone has room for both ends of an axis. */
static struct short_text label_of(double value, double step)
{
    if (value != 0 && step >= 1e6)
        return format_short("%sM", format_number(value / 1e6).text);
    if (value != 0 && step >= 1e3)
        return format_short("%sK", format_number(value / 1e3).text);
    return format_number(value);
}

/* The least round step that cuts the axis into MOST_STEPS or fewer; or the one below it, if that
 * would leave a single tick, which shows no scale. */
static double step_of(struct axis axis)
{
    static const double round_steps[] = {2, 5, 10};
    double least_step = (axis.most - axis.least) / MOST_STEPS;
    double power = pow(10, floor(log10(least_step))), step = power;
    for (size_t i = 0; i < COUNT(round_steps) && step < least_step; i++) {
        double next = power * round_steps[i];
        if (floor(axis.most / next) > ceil(axis.least / next))
            step = next;
    }
    return step;
}

static cJSON *ticks_of(struct axis axis)
{
    double step = step_of(axis);
    cJSON *ticks = cJSON_CreateArray();
    for (int i = 0; i <= MOST_STEPS; i++) {
        double value = (ceil(axis.least / step) + i) * step;
        if (!(value <= axis.most))
            break;
        cJSON *tick = json_add_object(ticks);
        json_set_text(tick, "label", label_of(value, step).text);
        /* As text, since every row of a table prints it. */
        json_set_text(tick, "at", format_short("%g", position_on(axis, value)).text);
    }
    return ticks;
}

void plot_rows(cJSON *page, cJSON *rows, const struct plot *plot)
{
    struct axis axis = measure(rows, plot);
    for (cJSON *row = rows->child; row; row = row->next) {
        cJSON *positions = cJSON_AddObjectToObject(row, plot->name);
        for (const char *const *key = plot->keys; *key; key++)
            json_set_number(positions, *key, position_on(axis, value_of(row, plot, *key)));
        if (plot->from_zero)
            json_set_number(positions, "zero", position_on(axis, 0));
    }
    json_set(page, format_short("%s_axis", plot->name).text, ticks_of(axis));
}

void plot_intervals(cJSON *page, cJSON *rows, const char *within)
{
    plot_rows(page, rows, &(struct plot){"interval", within, {"low", "rating", "high"}, true});
}
