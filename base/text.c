#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { LONGEST_COMPARED_WORD = 64, MOST_CHOICES_LISTED = 24 };

static const char white_space[] = " \t\r\n";

bool text_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool text_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends_with(const char *text, const char *end)
{
    size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && text_equal(text + length - end_length, end);
}

bool text_is_blank(const char *text)
{
    return text[strspn(text, white_space)] == '\0';
}

void text_split(const char *text, char separator, struct strings *parts)
{
    for (;;) {
        const char *stop = strchrnul(text, separator), *end = stop;
        while (text < end && strchr(white_space, *text))
            text++;
        while (end > text && strchr(white_space, end[-1]))
            end--;
        strings_adopt(parts, alloc_slice(text, (size_t)(end - text)));
        if (!*stop)
            return;
        text = stop + 1;
    }
}

char *substitute(const char *text, const char *placeholder, const char *value)
{
    struct buffer out = {0};
    for (const char *found; (found = strstr(text, placeholder)); text = found + strlen(placeholder))
        buffer_printf(&out, "%.*s%s", (int)(found - text), text, value);
    buffer_add_text(&out, text);
    return buffer_take(&out);
}

static bool read_whole(const char *text, const char *end)
{
    return errno == 0 && end != text && end[strspn(end, white_space)] == '\0';
}

bool text_to_integer(const char *text, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return read_whole(text, end);
}

bool text_to_number(const char *text, double *value)
{
    char *end;
    errno = 0;
    *value = strtod(text, &end);
    return read_whole(text, end) && isfinite(*value) && !strpbrk(text, "xX");
}

bool text_to_bytes(const char *text, int64_t *bytes)
{
    static const char units[] = "KMGT";
    char *end;
    double amount = strtod(text, &end);
    const char *typed = end + strspn(end, white_space);
    const char *unit = *typed ? strchr(units, toupper((unsigned char)*typed)) : NULL;
    if (end == text || !unit || strpbrk(text, "xX"))
        return false;
    const char *rest = typed + 1;
    rest += strncasecmp(rest, "iB", 2) == 0 ? 2 : strncasecmp(rest, "B", 1) == 0;
    amount *= pow(1024, (double)(unit - units + 1));
    if (!text_is_blank(rest) || !(amount >= 0 && amount < 0x1p63))
        return false;
    *bytes = (int64_t)amount;
    return true;
}

bool text_to_seed(const char *text, uint64_t *seed)
{
    char *end;
    errno = 0;
    *seed = strchr(text, '-') ? (uint64_t)strtoll(text, &end, 10) : strtoull(text, &end, 10);
    return read_whole(text, end);
}

static size_t edit_distance(const char *a, const char *b)
{
    size_t row[LONGEST_COMPARED_WORD + 1], b_length = strnlen(b, LONGEST_COMPARED_WORD);
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; a[i] && i < LONGEST_COMPARED_WORD; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            bool differ = tolower((unsigned char)a[i]) != tolower((unsigned char)b[j - 1]);
            size_t replaced = diagonal + differ;
            size_t skipped = 1 + MIN(row[j], row[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, skipped);
        }
    }
    return row[b_length];
}

const char *text_nearest(const char *word, const struct strings *choices)
{
    const char *nearest = NULL;
    size_t length = strlen(word), least = 2 + (length + 1) / 4;
    for (size_t i = 0; i < choices->count; i++) {
        size_t distance = edit_distance(word, choices->items[i]);
        if (distance > 2 && length >= 3 && strstr(choices->items[i], word))
            distance = 2;
        if (distance < least) {
            least = distance;
            nearest = choices->items[i];
        }
    }
    return nearest;
}

bool fail_with_choices(struct error *error, const char *word, const struct strings *choices)
{
    const char *nearest = text_nearest(word, choices);
    if (nearest)
        error_append(error, "; did you mean '%s'?", nearest);
    for (size_t i = 0; i < choices->count && i < MOST_CHOICES_LISTED; i++)
        error_append(error, "%s%s", i == 0 ? " (choices: " : ", ", choices->items[i]);
    if (choices->count > 0)
        error_append(error, choices->count > MOST_CHOICES_LISTED ? ", ...)" : ")");
    return false;
}

bool text_to_choice(const char *text, const char *const *choices, const char *noun,
                    const char *name, int *index, struct error *error)
{
    struct strings known = {(char **)choices, 0};
    for (; choices[known.count]; known.count++)
        if (text_equal(choices[known.count], text)) {
            *index = (int)known.count;
            return true;
        }
    error_set(error, ERROR_USAGE, "%s'%s' cannot be '%s'", noun, name, text);
    return fail_with_choices(error, text, &known);
}

size_t byte_order_mark_length(const char *text)
{
    return text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
}

uint32_t utf8_next(const char **at, const char *end)
{
    static const uint32_t least_of_length[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*at)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    int following = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || end - *at < following)
        return UTF8_REPLACEMENT;
    uint32_t code = bytes[0] & (0x3FU >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return UTF8_REPLACEMENT;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < least_of_length[following] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
        return UTF8_REPLACEMENT;
    *at += following;
    return code;
}

bool utf8_was_broken(uint32_t code, const char *start, const char *at)
{
    return code == UTF8_REPLACEMENT && at == start + 1;
}

/* Moves past one character and says whether it can be shown as it is. */
static bool skip_printable(const char **at, const char *end)
{
    const char *start = *at;
    uint32_t code = utf8_next(at, end);
    return !utf8_was_broken(code, start, *at) && code >= 0x20 && (code < 0x7F || code >= 0xA0);
}

static locale_t shared_locale;

static void load_locale(void)
{
    shared_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

locale_t utf8_locale(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, load_locale);
    return shared_locale;
}

bool text_is_printable(const char *text)
{
    for (const char *end = text + strlen(text); text < end;)
        if (!skip_printable(&text, end))
            return false;
    return true;
}

void text_add_printable(struct buffer *out, const char *bytes, size_t length)
{
    for (const char *at = bytes, *end = bytes + length; at < end;) {
        const char *start = at;
        if (skip_printable(&at, end) || *start == '\n' || *start == '\t')
            buffer_add(out, start, (size_t)(at - start));
        else
            for (; start < at; start++)
                buffer_printf(out, "\\x%02x", (unsigned char)*start);
    }
}

void text_add_one_line(struct buffer *out, const char *bytes, size_t length)
{
    size_t start = out->length;
    text_add_printable(out, bytes, length);
    for (size_t i = start; i < out->length; i++)
        if (out->bytes[i] == '\n' || out->bytes[i] == '\t')
            out->bytes[i] = ' ';
}

void text_print(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = alloc_vformat(format, arguments);
    va_end(arguments);
    struct buffer shown = {0};
    text_add_printable(&shown, text, strlen(text));
    fputs(buffer_text(&shown), out);
    buffer_free(&shown);
    free(text);
}

void text_add_shell_word(struct buffer *out, const char *text)
{
    bool plain = *text != '\0';
    for (const char *at = text; *at; at++)
        plain = plain && (isalnum((unsigned char)*at) || strchr("@%+=:,./_-", *at));
    if (plain) {
        buffer_add_text(out, text);
        return;
    }
    buffer_add_byte(out, '\'');
    for (; *text; text++)
        if (*text == '\'')
            buffer_add_text(out, "'\\''");
        else
            buffer_add_byte(out, *text);
    buffer_add_byte(out, '\'');
}
