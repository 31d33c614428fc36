#include "base/attribute.h"

#include "base/format.h"
#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool attribute_name_is_valid(const char *name)
{
    size_t length = strlen(name);
    return length > 0 && length <= ATTRIBUTE_NAME_BYTES && name[0] != ' ' && name[length - 1] != ' '
           && !strpbrk(name, ATTRIBUTE_OPERATOR_SIGNS) && text_is_printable(name);
}

static struct short_text number_text(double number)
{
    return format_short("%.*g", DBL_DIG, number + 0.0); /* the sum is never -0 */
}

/* NULL if it is not finite, once rounded. */
static cJSON *from_number(double number)
{
    bool is_short = fabs(number) < INT32_MAX && number == floor(number);
    number = is_short ? number + 0.0 : strtod(number_text(number).text, NULL);
    return isfinite(number) ? cJSON_CreateNumber(number) : NULL;
}

static bool is_long_integer(const char *text)
{
    const char *digits = text + strspn(text, "+-");
    size_t count = strspn(digits, "0123456789");
    return count > DBL_DIG && digits[count] == '\0';
}

/* Without the spaces around it. */
static char *printable_start(const char *text)
{
    struct buffer shown = {0};
    text += strspn(text, " \t\n");
    text_add_one_line(&shown, text, strnlen(text, 2 * (size_t)ATTRIBUTE_TEXT_BYTES));
    const char *start = buffer_text(&shown), *end = start;
    for (const char *at = start; at < start + shown.length;)
        if (utf8_next(&at, start + shown.length) != ' ' && at - start <= ATTRIBUTE_TEXT_BYTES)
            end = at;
    char *kept = alloc_slice(start, (size_t)(end - start));
    buffer_free(&shown);
    return kept;
}

cJSON *attribute_from_text(const char *text)
{
    char *kept = printable_start(text);
    double number;
    cJSON *value =
        text_to_number(kept, &number) && !is_long_integer(kept) ? from_number(number) : NULL;
    value = value ? value : cJSON_CreateString(kept);
    free(kept);
    return value;
}

cJSON *attribute_from_json(const cJSON *value)
{
    if (cJSON_IsBool(value))
        return cJSON_CreateNumber(cJSON_IsTrue(value));
    if (cJSON_IsNumber(value))
        return from_number(value->valuedouble);
    return cJSON_IsString(value) ? attribute_from_text(value->valuestring) : NULL;
}

void attribute_write(struct buffer *out, const cJSON *value)
{
    if (cJSON_IsString(value))
        buffer_add_text(out, value->valuestring);
    else if (cJSON_IsNumber(value))
        buffer_add_text(out, number_text(value->valuedouble).text);
}
