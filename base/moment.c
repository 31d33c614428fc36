#include "base/moment.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

/* As in struct tm. Every moment of these years has four digits in its year, in any zone. */
enum { FIRST_YEAR = 2000 - 1900, LAST_YEAR = 2999 - 1900 };

int64_t moment_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now); /* which cannot fail for this clock */
    return now.tv_sec;
}

/* Returns the text after the time of day, or NULL. */
static const char *read_date_and_time(const char *text, struct tm *typed)
{
    const char *rest = strptime(text, " %Y-%m-%d", typed);
    if (!rest || (*rest != 'T' && *rest != ' '))
        return NULL;
    rest = strptime(rest + 1, " %H:%M", typed);
    return rest && *rest == ':' ? strptime(rest, ":%S", typed) : rest;
}

static bool read_offset(const char *text, long *offset_s)
{
    struct tm zone = {0};
    while (isspace((unsigned char)*text))
        text++;
    bool says_utc = strncasecmp(text, "UTC", strlen("UTC")) == 0;
    const char *rest = says_utc ? text + strlen("UTC") : text;
    if (!text_is_blank(rest))
        rest = strptime(rest, "%z", &zone);
    *offset_s = zone.tm_gmtoff;
    return rest && text_is_blank(rest) && labs(*offset_s) < 24 * 3600L;
}

static bool is_same_reading(const struct tm *one, const struct tm *other)
{
    return one->tm_year == other->tm_year && one->tm_mon == other->tm_mon
           && one->tm_mday == other->tm_mday && one->tm_hour == other->tm_hour
           && one->tm_min == other->tm_min && one->tm_sec == other->tm_sec;
}

/* mktime moves a time that does not exist, so each answer is compared with what was typed. */
static bool find_local(const char *text, const struct tm *typed, int64_t *moment_s,
                       struct error *error)
{
    bool is_found = false;
    for (int is_summer = 0; is_summer <= 1; is_summer++) {
        struct tm local = *typed;
        local.tm_isdst = is_summer;
        time_t moment = mktime(&local);
        if (moment == -1 || !is_same_reading(&local, typed))
            continue;
        if (is_found && moment != *moment_s)
            return fail_usage(error,
                              "'%s' comes twice here, since the clocks go back; add its offset, "
                              "as in '%s'",
                              text, moment_as_typed(moment).text);
        is_found = true;
        *moment_s = moment;
    }
    return is_found
           || fail_usage(error, "'%s' never comes here, since the clocks go forward", text);
}

bool moment_parse(const char *text, int64_t *moment_s, struct error *error)
{
    struct tm typed = {0};
    long offset_s;
    const char *zone = read_date_and_time(text, &typed);
    if (!zone || !read_offset(zone, &offset_s) || typed.tm_year < FIRST_YEAR
        || typed.tm_year > LAST_YEAR)
        return fail_usage(error,
                          "'%s' is not a time like '2027-01-15 18:00', which may end in Z or an "
                          "offset like +01:00",
                          text);
    struct tm utc = typed;
    *moment_s = timegm(&utc) - offset_s;
    if (!is_same_reading(&utc, &typed))
        return fail_usage(error, "'%s' is not in the calendar", text);
    return !text_is_blank(zone) || find_local(text, &typed, moment_s, error);
}

static struct tm local_reading(int64_t moment_s)
{
    struct tm local = {0};
    tzset(); /* localtime_r need not notice that the machine's zone has changed */
    return localtime_r(&(time_t){moment_s}, &local) ? local : (struct tm){0};
}

static struct short_text print_reading(const char *format, struct tm reading)
{
    struct short_text out;
    if (strftime(out.text, sizeof out.text, format, &reading) == 0)
        out.text[0] = '\0';
    return out;
}

static struct short_text print_offset(long offset_s)
{
    long minutes = labs(offset_s) / 60;
    return format_short("%c%02ld:%02ld", offset_s < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

struct short_text moment_as_utc(int64_t moment_s)
{
    struct tm utc;
    return gmtime_r(&(time_t){moment_s}, &utc) ? print_reading("%Y-%m-%dT%H:%M:%SZ", utc)
                                               : (struct short_text){0};
}

/* The clocks go back by an hour, or in a few places by half an hour or by two. */
static bool is_repeated(int64_t moment_s, const struct tm *local)
{
    for (int shift_s = -7200; shift_s <= 7200; shift_s += 1800) {
        struct tm other = local_reading(moment_s + shift_s);
        if (shift_s != 0 && is_same_reading(&other, local))
            return true;
    }
    return false;
}

struct short_text moment_as_typed(int64_t moment_s)
{
    struct tm local = local_reading(moment_s);
    return format_short("%s%s", print_reading(local.tm_sec ? "%F %T" : "%F %R", local).text,
                        is_repeated(moment_s, &local) ? print_offset(local.tm_gmtoff).text : "");
}

struct short_text moment_zone(int64_t moment_s)
{
    struct tm local = local_reading(moment_s);
    struct short_text name = print_reading("%Z", local), offset = print_offset(local.tm_gmtoff);
    if (local.tm_gmtoff == 0 && text_equal(name.text, "UTC"))
        return name;
    /* Many zones have a number for a name. */
    return isalpha((unsigned char)*name.text) ? format_short("%s (UTC%s)", name.text, offset.text)
                                              : format_short("UTC%s", offset.text);
}

struct short_text moment_with_zone(int64_t moment_s)
{
    struct tm local = local_reading(moment_s);
    return format_short("%s %d %s %s", print_reading("%a", local).text, local.tm_mday,
                        print_reading(local.tm_sec ? "%b %Y, %T" : "%b %Y, %R", local).text,
                        moment_zone(moment_s).text);
}
