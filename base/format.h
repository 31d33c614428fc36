/* Quantities as people read them, the same in the terminal and on the pages. */
#ifndef BASE_FORMAT_H
#define BASE_FORMAT_H

#include "base/error.h"

#include <stdint.h>

/* Returned by value, so that `format_count(n).text` can be an argument of printf. */
struct short_text {
    char text[48];
};

/* printf, for a few numbers and fixed words. Longer text is cut. */
struct short_text format_short(const char *format, ...) PRINTF_LIKE(1);
/* 1,234,567 */
struct short_text format_count(int64_t count);
/* 291,402 or 12.5 or 0.25: decimals only where they matter. NaN and infinity give "-". */
struct short_text format_number(double number);
/* The same, with a + in front of a positive one. */
struct short_text format_signed(double number);
/* A mean place, such as 2.50. */
struct short_text format_place(double place);
/* 850 µs, 12 ms, 3.4 s, 2 min 5 s, 1 h 20 min */
struct short_text format_duration(double seconds);
/* 512 KiB, 1.5 GiB, 20 GiB */
struct short_text format_bytes(double bytes);
/* "s" unless the count is 1. */
const char *plural(int64_t count);

#endif
