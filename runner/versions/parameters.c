#include "runner/versions/parameters.h"

#include "base/compare.h"
#include "base/text.h"
#include "runner/versions/value_range.h"

#include <sensei/bot.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t name_length(const char *assignment)
{
    return strcspn(assignment, "=");
}

static int compare_names(const char *one, const char *other)
{
    size_t length = name_length(one), other_length = name_length(other);
    int order = memcmp(one, other, length < other_length ? length : other_length);
    return order != 0 ? order : COMPARE(length, other_length);
}

/* Returns whether the assignment replaced an earlier value. */
static bool assign(struct strings *parameters, const char *assignment)
{
    size_t at = 0;
    while (at < parameters->count && compare_names(parameters->items[at], assignment) < 0)
        at++;
    bool replaces = at < parameters->count && compare_names(parameters->items[at], assignment) == 0;
    char *copy = alloc_text(assignment);
    if (replaces) {
        free(parameters->items[at]);
    } else {
        strings_adopt(parameters, copy);
        memmove(parameters->items + at + 1, parameters->items + at,
                (parameters->count - 1 - at) * sizeof *parameters->items);
    }
    parameters->items[at] = copy;
    return replaces;
}

static bool check_form(const char *assignment, struct error *error)
{
    size_t length = parameter_name_length(assignment);
    if (length == 0 || assignment[length] != '=')
        return fail_usage(error,
                          "a parameter is NAME=VALUE, with a name of 1 to %d letters, digits, - "
                          "or _, not '%s'",
                          PARAMETER_NAME_BYTES, assignment);
    const char *value = assignment + length + 1;
    return (strlen(value) <= PARAMETER_VALUE_BYTES && text_is_printable(value))
           || fail_usage(error, "the value of '%.*s' must be printable text of at most %d bytes",
                         (int)length, assignment, PARAMETER_VALUE_BYTES);
}

bool parameters_read(struct strings *parameters, const char *text, struct error *error)
{
    struct strings parts = {0}, seen = {0};
    if (text && *text)
        text_split(text, ',', &parts);
    bool ok = true;
    for (size_t i = 0; ok && i < parts.count; i++) {
        const char *part = parts.items[i];
        ok = check_form(part, error)
             && (!assign(&seen, part)
                 || fail_usage(error, "the parameter '%.*s' is given twice", (int)name_length(part),
                               part));
        if (ok)
            assign(parameters, part);
    }
    strings_free(&parts);
    strings_free(&seen);
    return ok;
}

char *parameters_text(const struct strings *parameters)
{
    struct buffer text = {0};
    for (size_t i = 0; i < parameters->count; i++)
        buffer_printf(&text, "%s%s", i > 0 ? "," : "", parameters->items[i]);
    return buffer_take(&text);
}

static const struct probed_parameter *find_declared(const struct probe *probe,
                                                    const char *assignment, struct error *error)
{
    for (size_t i = 0; i < probe->parameter_count; i++)
        if (compare_names(probe->parameters[i].name, assignment) == 0)
            return &probe->parameters[i];
    struct strings names = {0};
    for (size_t i = 0; i < probe->parameter_count; i++)
        strings_add(&names, probe->parameters[i].name);
    char *name = alloc_slice(assignment, name_length(assignment));
    error_set(error, ERROR_USAGE, "it has no parameter '%s'%s", name,
              names.count == 0 ? ", nor any other" : "");
    fail_with_choices(error, name, &names);
    free(name);
    strings_free(&names);
    return NULL;
}

char *parameter_assignment(const char *name, double number)
{
    for (int digits = DBL_DIG;; digits++) {
        char *assignment = alloc_format("%s=%.*g", name, digits, number + 0.0);
        if (digits == DBL_DECIMAL_DIG || strtod(assignment + strlen(name) + 1, NULL) == number)
            return assignment;
        free(assignment);
    }
}

static bool check_number(char **assignment, const struct probed_parameter *declared,
                         struct error *error)
{
    const char *value = *assignment + name_length(*assignment) + 1;
    bool whole = declared->kind == SENSEI_INTEGER;
    int64_t integer = 0;
    double number;
    bool is_number = text_to_number(value, &number);
    if (!is_number || (whole && !text_to_integer(value, &integer)) || number < declared->least
        || number > declared->most) {
        error_set(error, ERROR_USAGE, "'%s' takes a %s from %.15g to %.15g, not '%s'",
                  declared->name, whole ? "whole number" : "number", declared->least,
                  declared->most, value);
        if (is_number)
            error_append(
                error, "; the nearest is %.15g",
                fmin(fmax(whole ? round(number) : number, declared->least), declared->most));
        return false;
    }
    free(*assignment);
    *assignment = whole ? alloc_format("%s=%" PRId64, declared->name, integer)
                        : parameter_assignment(declared->name, number);
    return true;
}

bool parameters_check(struct strings *parameters, const struct probe *probe, struct error *error)
{
    for (size_t i = 0; probe->game && i < parameters->count; i++) {
        const struct probed_parameter *declared = find_declared(probe, parameters->items[i], error);
        if (!declared
            || (declared->kind != SENSEI_TEXT
                && !check_number(&parameters->items[i], declared, error)))
            return false;
    }
    return true;
}

void parameters_add_defaults(struct strings *parameters, const struct probe *probe)
{
    for (size_t i = 0; i < probe->parameter_count; i++) {
        const struct probed_parameter *declared = &probe->parameters[i];
        bool is_set = false;
        for (size_t j = 0; j < parameters->count; j++)
            is_set |= compare_names(parameters->items[j], declared->name) == 0;
        if (!is_set && (*declared->fallback || declared->kind == SENSEI_TEXT))
            strings_adopt(parameters, alloc_format("%s=%s", declared->name, declared->fallback));
    }
}

/* It stops one beyond the limit, for the caller to refuse. */
static bool add_sweep_values(const char *text, struct strings *values, struct error *error)
{
    struct value_range range;
    if (!value_range_is_meant(text)) {
        strings_add(values, text);
        return true;
    }
    if (!value_range_parse(text, &range, error))
        return false;
    if (!range.is_whole)
        return fail_usage(error, "--sweep takes a range of whole numbers only; list the values, or "
                                 "let 'sensei tune' search the range");
    for (int64_t value = (int64_t)range.low;
         value <= (int64_t)range.high && values->count <= SWEEP_MOST_VARIANTS; value++)
        strings_adopt(values, alloc_format("%" PRId64, value));
    return true;
}

static bool multiply(struct strings *combinations, const char *sweep, struct error *error)
{
    int length = (int)name_length(sweep);
    struct strings typed = {0}, values = {0}, product = {0};
    if (length > 0 && sweep[length])
        text_split(sweep + length + 1, ',', &typed);
    bool ok = (typed.count > 0 && !strings_contain(&typed, ""))
              || fail_usage(error,
                            "--sweep takes a parameter and its values, as in "
                            "width=1,4,16 or depth=3..9, not '%s'",
                            sweep);
    for (size_t i = 0; ok && i < typed.count; i++)
        ok = add_sweep_values(typed.items[i], &values, error);
    if (ok && combinations->count * values.count > SWEEP_MOST_VARIANTS)
        ok = fail_usage(error, "the sweep has more combinations than the limit of %d",
                        SWEEP_MOST_VARIANTS);
    for (size_t i = 0; ok && i < combinations->count; i++) {
        const char *start = combinations->items[i];
        for (size_t j = 0; j < values.count; j++)
            strings_adopt(&product, alloc_format("%s%s%.*s=%s", start, *start ? "," : "", length,
                                                 sweep, values.items[j]));
    }
    strings_free(&typed);
    strings_free(&values);
    strings_free(combinations);
    *combinations = product;
    return ok;
}

bool sweeps_combine(const struct strings *sweeps, struct strings *combinations, struct error *error)
{
    strings_add(combinations, "");
    for (size_t i = 0; i < sweeps->count; i++)
        if (!multiply(combinations, sweeps->items[i], error))
            return false;
    return true;
}
