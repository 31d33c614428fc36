#include "runner/versions/build/source_tokens.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

#define UTF16_MARK "\xFF\xFE"

enum { CLOSING_LINE_ENDS = 3 };

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '.' || byte == '$'
           || (unsigned char)byte >= 0x80;
}

static const char *skip_until(const char *at, const char *terminator)
{
    const char *end = strstr(at, terminator);
    return end ? end + strlen(terminator) : at + strlen(at);
}

/* Skips a comment, a line continuation or a space. Returns `at` if none starts there. */
static const char *skip_filler(const char *at, bool has_hash_comments)
{
    if (text_starts_with(at, has_hash_comments ? "#" : "//"))
        return strchrnul(at, '\n');
    if (!has_hash_comments && text_starts_with(at, "/*"))
        return skip_until(at + 2, "*/");
    if (text_starts_with(at, "\\\n") || text_starts_with(at, "\\\r\n"))
        return skip_until(at, "\n");
    return at + (*at != '\n' && isspace((unsigned char)*at));
}

/* A quoted text ends with its line at the latest, so a stray quote cannot hide the rest of the
 * file. */
static const char *read_quoted(const char *at, struct strings *tokens)
{
    const char *end = at + 1;
    while (*end && *end != '\n' && *end != *at)
        end += *end == '\\' && end[1] ? 2 : 1;
    strings_adopt(tokens, alloc_format("\"%.*s", (int)(end - at - 1), at + 1));
    return end + (*end == *at);
}

static const char *read_plain(const char *at, struct strings *tokens)
{
    size_t length = 1;
    while (is_word_byte(*at) && is_word_byte(at[length]))
        length++;
    strings_adopt(tokens, alloc_slice(at, length));
    return at + length;
}

/* In Rust, an apostrophe also starts a lifetime, as in &'a str. */
static bool starts_quoted(const char *at, enum language language)
{
    bool is_lifetime =
        language == LANGUAGE_RUST && *at == '\'' && at[1] != '\\' && at[1] && at[2] != '\'';
    return strchr("\"'`", *at) && !is_lifetime;
}

bool source_is_utf16(const struct buffer *source)
{
    return text_starts_with(buffer_text(source), UTF16_MARK);
}

void source_tokens(const struct buffer *source, enum language language, struct strings *tokens)
{
    struct buffer narrowed = {0};
    if (source_is_utf16(source))
        for (size_t i = strlen(UTF16_MARK); i + 1 < source->length; i += 2)
            buffer_add_byte(&narrowed, source->bytes[i + 1] ? '_' : source->bytes[i]);
    const char *at = buffer_text(narrowed.length > 0 ? &narrowed : source);
    at += byte_order_mark_length(at);
    strings_add(tokens, "\n");
    while (*at) {
        const char *after =
            skip_filler(at, language == LANGUAGE_PYTHON || language == LANGUAGE_RUBY);
        at = after > at                    ? after
             : starts_quoted(at, language) ? read_quoted(at, tokens)
                                           : read_plain(at, tokens);
    }
    for (int i = 0; i < CLOSING_LINE_ENDS; i++)
        strings_add(tokens, "\n");
    buffer_free(&narrowed);
}

const char *token_quoted(const char *token)
{
    return *token == '"' ? token + 1 : NULL;
}

bool token_is_word(const char *token)
{
    return is_word_byte(*token);
}
