#include "runner/tune/tuned_ranges.h"

#include "base/text.h"
#include "runner/versions/parameters.h"
#include "runner/versions/value_range.h"

#include <sensei/bot.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* As a share of the ends' size. Within less, too few numbers can be told apart. */
#define NARROWEST_RANGE 1e-9

static bool is_wide_enough(double low, double high)
{
    return high - low > NARROWEST_RANGE * fmax(NARROWEST_RANGE, fmax(fabs(low), fabs(high)));
}

static bool has_range(const struct probed_parameter *declared)
{
    return declared && declared->kind != SENSEI_TEXT && declared->least > -PARAMETER_NUMBER_LIMIT
           && declared->most < PARAMETER_NUMBER_LIMIT
           && is_wide_enough(declared->least, declared->most);
}

static const struct probed_parameter *find_declared(const struct probe *probe, const char *name)
{
    for (size_t i = 0; i < probe->parameter_count; i++)
        if (text_equal(probe->parameters[i].name, name))
            return &probe->parameters[i];
    return NULL;
}

/* The place of NAME=VALUE in the list, or its count. */
static size_t find_assignment(const struct strings *parameters, const char *name)
{
    size_t at = 0;
    while (at < parameters->count
           && !(text_starts_with(parameters->items[at], name)
                && parameters->items[at][strlen(name)] == '='))
        at++;
    return at;
}

/* Refuses what the bot would not take, in the words that `run` has for it. */
static bool check_value(const char *name, double value, const struct probe *probe,
                        struct error *error)
{
    struct strings parameters = {0};
    char *assignment = parameter_assignment(name, value);
    bool ok = parameters_read(&parameters, assignment, error)
              && parameters_check(&parameters, probe, error)
              && (find_assignment(&parameters, name) < parameters.count
                  || fail_usage(error, "'%s' is no parameter's name", name));
    free(assignment);
    strings_free(&parameters);
    return ok;
}

static bool take_declared(const char *name, const struct probe *probe, struct value_range *range,
                          struct error *error)
{
    const struct probed_parameter *declared = find_declared(probe, name);
    if (!has_range(declared))
        return (declared || check_value(name, 0, probe, error))
               && fail_usage(error, "the bot declares no range for it; write %s=LOW..HIGH", name);
    bool is_whole = declared->kind == SENSEI_INTEGER;
    *range = (struct value_range){is_whole ? ceil(declared->least) : declared->least,
                                  is_whole ? floor(declared->most) : declared->most, is_whole};
    return true;
}

static bool take_typed(const char *name, const char *text, const struct probe *probe,
                       struct value_range *range, struct error *error)
{
    if (!value_range_parse(text, range, error) || !check_value(name, range->low, probe, error)
        || !check_value(name, range->high, probe, error))
        return false;
    const struct probed_parameter *declared = find_declared(probe, name);
    if (declared && declared->kind != SENSEI_TEXT)
        range->is_whole = declared->kind == SENSEI_INTEGER;
    return true;
}

/* NAN if it is unknown, or no number. */
static double find_start(const struct strings *parameters, const char *name)
{
    size_t at = find_assignment(parameters, name);
    double start;
    return at < parameters->count
                   && text_to_number(parameters->items[at] + strlen(name) + 1, &start)
               ? start
               : NAN;
}

static bool check_new(const cJSON *ranges, const char *name, struct error *error)
{
    for (const cJSON *range = ranges->child; range; range = range->next)
        if (text_equal(json_text(range, "name"), name))
            return fail_usage(error, "it is given twice");
    return cJSON_GetArraySize(ranges) < SEARCH_MOST_PARAMETERS
           || fail_usage(error, "at most %d parameters can be tuned at once; choose with --param",
                         SEARCH_MOST_PARAMETERS);
}

static bool add_range(cJSON *ranges, const char *typed, const struct probe *probe,
                      const struct strings *parameters, struct error *error)
{
    const char *equals = strchr(typed, '=');
    char *name = alloc_slice(typed, strcspn(typed, "="));
    struct value_range range;
    bool ok = check_new(ranges, name, error)
              && (equals ? take_typed(name, equals + 1, probe, &range, error)
                         : take_declared(name, probe, &range, error))
              && (is_wide_enough(range.low, range.high)
                  || fail_usage(error, "its range leaves nothing to choose"));
    if (ok) {
        double start = find_start(parameters, name);
        cJSON *added = json_add_object(ranges);
        json_set_text(added, "name", name);
        json_set_number(added, "low", range.low);
        json_set_number(added, "high", range.high);
        json_set_number(added, "start", start);
        json_set_flag(added, "whole", range.is_whole && (isnan(start) || start == round(start)));
    } else {
        error_prefix(error, "cannot tune '%.100s'", name);
    }
    free(name);
    return ok;
}

cJSON *tuned_ranges_read(const struct strings *typed, const struct probe *declared,
                         const char *parameters, struct error *error)
{
    struct strings starts = {0};
    cJSON *ranges = cJSON_CreateArray();
    bool ok = parameters_read(&starts, parameters, error);
    parameters_add_defaults(&starts, declared);
    for (size_t i = 0; ok && i < typed->count; i++)
        ok = add_range(ranges, typed->items[i], declared, &starts, error);
    for (size_t i = 0; ok && typed->count == 0 && i < declared->parameter_count; i++)
        if (has_range(&declared->parameters[i]))
            ok = add_range(ranges, declared->parameters[i].name, declared, &starts, error);
    strings_free(&starts);
    ok = ok
         && (ranges->child
             || fail_usage(error, "the bot declares no parameter with a range; say what to tune "
                                  "with --param NAME=LOW..HIGH"));
    return json_keep_if(ok, ranges);
}

bool tuned_ranges_for_search(const cJSON *ranges, struct search_range *out, size_t *count,
                             struct error *error)
{
    *count = 0;
    const cJSON *range = ranges ? ranges->child : NULL;
    for (; range && *count < SEARCH_MOST_PARAMETERS; range = range->next) {
        double low = json_number(range, "low"), high = json_number(range, "high");
        double start = json_number_or_nan(range, "start");
        bool is_whole = json_flag(range, "whole");
        if (!is_wide_enough(low, high))
            break;
        start = isnan(start) ? (low + high) / 2 : fmin(fmax(start, low), high);
        out[(*count)++] =
            (struct search_range){low, high, is_whole ? round(start) : start, is_whole};
    }
    return (*count > 0 && !range) || fail(error, "the tuning's stored ranges are damaged");
}

void tuned_ranges_assign(const cJSON *ranges, const double *values, struct strings *parameters)
{
    const cJSON *range = ranges->child;
    for (size_t i = 0; range && i < SEARCH_MOST_PARAMETERS; i++, range = range->next) {
        const char *name = json_text(range, "name");
        char *assignment = parameter_assignment(name, values[i]);
        size_t at = find_assignment(parameters, name);
        if (at == parameters->count) {
            strings_adopt(parameters, assignment);
        } else {
            free(parameters->items[at]);
            parameters->items[at] = assignment;
        }
    }
}

void tuned_values_read(const cJSON *array, double *values)
{
    const cJSON *value = array ? array->child : NULL;
    for (size_t i = 0; value && i < SEARCH_MOST_PARAMETERS; i++, value = value->next)
        values[i] = value->valuedouble;
}

char *tuned_ranges_text(const cJSON *ranges, const cJSON *values)
{
    double numbers[SEARCH_MOST_PARAMETERS] = {0};
    struct strings parameters = {0};
    tuned_values_read(values, numbers);
    tuned_ranges_assign(ranges, numbers, &parameters);
    char *text = parameters_text(&parameters);
    strings_free(&parameters);
    return text;
}
