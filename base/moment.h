/* Moments on the wall clock, in seconds since 1970, as people type and read them. */
#ifndef BASE_MOMENT_H
#define BASE_MOMENT_H

#include "base/format.h"

int64_t moment_now(void);

/* Reads "2027-01-15 18:00" as local time. It may have a T for the space, seconds, and Z or an
 * offset at its end. A local time that the clocks skip or repeat is refused. */
bool moment_parse(const char *text, int64_t *moment_s, struct error *error);

/* 2027-01-15T17:00:00Z */
struct short_text moment_as_utc(int64_t moment_s);
/* 2027-01-15 18:00 in local time, as moment_parse reads it back. */
struct short_text moment_as_typed(int64_t moment_s);
/* Fri 15 Jan 2027, 18:00 CET (UTC+01:00) */
struct short_text moment_with_zone(int64_t moment_s);
/* CET (UTC+01:00), or UTC: the local zone at that moment. */
struct short_text moment_zone(int64_t moment_s);

#endif
