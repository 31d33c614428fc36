#include "web/template/template_filters.h"

#include "base/format.h"
#include "base/text.h"
#include "base/url.h"

#include <ctype.h>
#include <math.h>
#include <time.h>

#define NO_VALUE "–"

/* A filter has one of the two functions. `of_number` filters show any other value as a dash. */
struct filter {
    const char *name;
    struct short_text (*of_number)(double number);
    void (*of_value)(struct buffer *out, const cJSON *value);
};

void filter_plain(struct buffer *out, const cJSON *value)
{
    if (cJSON_IsString(value))
        buffer_add_text(out, value->valuestring);
    else if (cJSON_IsNumber(value))
        buffer_printf(out, "%.15g", value->valuedouble);
    else if (cJSON_IsBool(value))
        buffer_add_text(out, cJSON_IsTrue(value) ? "true" : "false");
}

static struct short_text percent(double share)
{
    return format_short("%s%%", format_number(share < 0.1 ? share * 100 : round(share * 100)).text);
}

static struct short_text from_milliseconds(double milliseconds)
{
    return format_duration(milliseconds / 1e3);
}

static struct short_text from_microseconds(double microseconds)
{
    return format_duration(microseconds / 1e6);
}

static void add_plural(struct buffer *out, const cJSON *value)
{
    buffer_add_text(out, cJSON_GetNumberValue(value) == 1 ? "" : "s");
}

static void add_count(struct buffer *out, const cJSON *value)
{
    buffer_printf(out, "%d", cJSON_GetArraySize(value));
}

static void add_date(struct buffer *out, const cJSON *value)
{
    struct tm utc = {0}, local;
    char shown[64];
    bool read = cJSON_IsString(value) && strptime(value->valuestring, "%Y-%m-%dT%H:%M", &utc);
    time_t moment = timegm(&utc);
    bool ok = read && localtime_r(&moment, &local)
              && strftime(shown, sizeof shown, "%e %b %Y, %H:%M", &local) > 0;
    buffer_add_text(out, ok ? shown + (shown[0] == ' ') : NO_VALUE);
}

static void add_url_part(struct buffer *out, const cJSON *value)
{
    if (cJSON_IsString(value))
        url_add_encoded(out, value->valuestring);
    else
        filter_plain(out, value);
}

static void add_json(struct buffer *out, const cJSON *value)
{
    if (value)
        json_write(out, value);
    else
        buffer_add_text(out, "null");
}

static void add_capitalised(struct buffer *out, const cJSON *value)
{
    size_t start = out->length;
    filter_plain(out, value);
    if (out->length > start)
        out->bytes[start] = (char)toupper((unsigned char)out->bytes[start]);
}

static void add_label(struct buffer *out, const cJSON *value)
{
    size_t start = out->length;
    add_capitalised(out, value);
    for (size_t i = start; i < out->length; i++)
        if (out->bytes[i] == '_' || out->bytes[i] == '-')
            out->bytes[i] = ' ';
}

static void add_shell_word(struct buffer *out, const cJSON *value)
{
    text_add_shell_word(out, cJSON_IsString(value) ? value->valuestring : "");
}

static const struct filter filters[] = {
    {"number", .of_number = format_number},          /* 291,402 or 12.5 */
    {"signed", .of_number = format_signed},          /* +12.5 */
    {"bytes", .of_number = format_bytes},            /* 1.5 GiB */
    {"place", .of_number = format_place},            /* 2.50 */
    {"percent", .of_number = percent},               /* 0.25 as 25% */
    {"duration_ms", .of_number = from_milliseconds}, /* 12 ms */
    {"duration_us", .of_number = from_microseconds}, /* 850 µs */
    {"plural", .of_value = add_plural},              /* "s" unless it is 1 */
    {"count", .of_value = add_count},         /* of an array's items or an object's members */
    {"date", .of_value = add_date},           /* a stored time, in the server's zone */
    {"url", .of_value = add_url_part},        /* one segment of a path, or a parameter's value */
    {"json", .of_value = add_json},           /* for a data attribute */
    {"capital", .of_value = add_capitalised}, /* with a capital first letter */
    {"label", .of_value = add_label},         /* late_ticks as Late ticks */
    {"shell", .of_value = add_shell_word},    /* one word of a command */
};

const struct filter *filter_find(const char *name)
{
    for (size_t i = 0; i < COUNT(filters); i++)
        if (text_equal(filters[i].name, name))
            return &filters[i];
    return NULL;
}

void filter_apply(const struct filter *filter, struct buffer *out, const cJSON *value)
{
    if (!filter)
        filter_plain(out, value);
    else if (filter->of_value)
        filter->of_value(out, value);
    else if (cJSON_IsNumber(value))
        buffer_printf(out, "%s", filter->of_number(value->valuedouble).text);
    else
        buffer_add_text(out, NO_VALUE);
}
