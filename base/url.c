#include "base/url.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void fields_add(struct fields *fields, const char *name, const char *value)
{
    strings_add(&fields->names, name);
    strings_add(&fields->values, value);
}

const char *fields_get(const struct fields *fields, const char *name)
{
    for (size_t i = fields->names.count; i-- > 0;)
        if (text_equal(fields->names.items[i], name))
            return fields->values.items[i];
    return NULL;
}

const char *fields_text(const struct fields *fields, const char *name)
{
    const char *value = fields_get(fields, name);
    return value ? value : "";
}

const char *fields_get_filled(const struct fields *fields, const char *name)
{
    const char *value = fields_get(fields, name);
    return value && *value ? value : NULL;
}

void fields_get_all(const struct fields *fields, const char *name, struct strings *values)
{
    for (size_t i = 0; i < fields->names.count; i++)
        if (text_equal(fields->names.items[i], name) && !text_is_blank(fields->values.items[i]))
            strings_add(values, fields->values.items[i]);
}

void fields_free(struct fields *fields)
{
    strings_free(&fields->names);
    strings_free(&fields->values);
}

void percent_encode(struct buffer *out, const char *text, bool (*is_plain)(unsigned char byte))
{
    for (; *text; text++)
        if (is_plain((unsigned char)*text))
            buffer_add_byte(out, *text);
        else
            buffer_printf(out, "%%%02X", (unsigned char)*text);
}

bool percent_decode(struct buffer *out, const char *text, const char *end, char plus)
{
    bool is_valid = true;
    for (; text < end; text++) {
        char byte = *text == '+' ? plus : *text;
        if (byte == '%' && end - text > 2 && isxdigit((unsigned char)text[1])
            && isxdigit((unsigned char)text[2])) {
            byte = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        } else if (byte == '%') {
            is_valid = false;
        }
        is_valid &= byte != '\0';
        buffer_add_byte(out, byte);
    }
    return is_valid;
}

static bool is_plain_in_url(unsigned char byte)
{
    return isalnum(byte) || strchr("-._~@", byte);
}

void url_add_encoded(struct buffer *out, const char *text)
{
    percent_encode(out, text, is_plain_in_url);
}

static bool add_decoded(struct strings *list, const char *text, const char *end, char plus,
                        struct error *error)
{
    struct buffer decoded = {0};
    if (!percent_decode(&decoded, text, end, plus)) {
        buffer_free(&decoded);
        return fail_usage(error, "a %% must be followed by two hexadecimal digits, not 00");
    }
    strings_adopt(list, buffer_take(&decoded));
    return true;
}

static const char *find_or_end(const char *text, const char *end, char wanted)
{
    const char *found = memchr(text, wanted, (size_t)(end - text));
    return found ? found : end;
}

const char *url_path(const char *url)
{
    const char *slashes = strstr(url, "://"), *host = slashes ? slashes + strlen("://") : "";
    return host + strcspn(host, "/");
}

bool url_split_path(const char *path, size_t length, struct strings *segments, struct error *error)
{
    for (const char *end = path + length, *stop; path < end; path = stop + 1) {
        stop = find_or_end(path, end, '/');
        if (stop > path && !add_decoded(segments, path, stop, '+', error))
            return false;
    }
    return true;
}

bool url_split_fields(const char *text, struct fields *fields, struct error *error)
{
    for (const char *end = text + strlen(text), *stop; text < end; text = stop + 1) {
        stop = find_or_end(text, end, '&');
        const char *equals = find_or_end(text, stop, '=');
        /* The value first, so that a failure leaves no name without one. */
        if (stop > text
            && (!add_decoded(&fields->values, equals + (equals < stop), stop, ' ', error)
                || !add_decoded(&fields->names, text, equals, ' ', error)))
            return false;
    }
    return true;
}
