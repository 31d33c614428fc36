#include "base/format.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

struct short_text format_short(const char *format, ...)
{
    struct short_text shown;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(shown.text, sizeof shown.text, format, arguments);
    va_end(arguments);
    return shown;
}

struct short_text format_count(int64_t count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, count), first = count < 0;
    struct short_text grouped = {{0}};
    for (int from = 0, to = 0; from < length; from++) {
        if (from > first && (length - from) % 3 == 0)
            grouped.text[to++] = ',';
        grouped.text[to++] = digits[from];
    }
    return grouped;
}

struct short_text format_number(double number)
{
    double size = fabs(number);
    if (!(size < 0x1p63))
        return (struct short_text){"-"};
    if (size >= 100 || size < 0.005 || number == round(number))
        return format_count(llround(number));
    return format_short("%.*f", size >= 1 ? 1 : 2, number);
}

struct short_text format_signed(double number)
{
    return format_short("%s%s", isfinite(number) && number >= 0.005 ? "+" : "",
                        format_number(number).text);
}

static struct short_text in_one_unit(double amount, const char *unit)
{
    return format_short("%.*f %s", amount < 9.95 ? 1 : 0, amount, unit);
}

struct short_text format_duration(double seconds)
{
    if (!(seconds >= 0 && seconds < 1e12))
        return (struct short_text){"-"};
    if (seconds < 0.9995e-3)
        return in_one_unit(seconds * 1e6, "µs");
    if (seconds < 0.9995)
        return in_one_unit(seconds * 1e3, "ms");
    if (seconds < 59.5)
        return in_one_unit(seconds, "s");
    long long whole = llround(seconds);
    if (whole < 3600)
        return format_short("%lld min %lld s", whole / 60, whole % 60);
    return format_short("%lld h %lld min", whole / 3600, whole / 60 % 60);
}

struct short_text format_bytes(double bytes)
{
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    double amount = bytes / 1024;
    for (; amount >= 1024 && unit + 1 < sizeof units / sizeof *units; unit++)
        amount /= 1024;
    return format_short("%g %s", amount < 100 ? round(amount * 10) / 10 : round(amount),
                        units[unit]);
}

const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

struct short_text format_place(double place)
{
    return isnan(place) ? format_number(place) : format_short("%.2f", place);
}
