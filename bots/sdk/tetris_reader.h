/* As much JSON as a board needs, read in place: a bot links no JSON library, and one would take
 * many times longer than a simple bot thinks. No read passes `end`. The first thing that is not as
 * expected breaks the reader, and all later reads give nothing. */
#ifndef SDK_TETRIS_READER_H
#define SDK_TETRIS_READER_H

#include <stdbool.h>
#include <string.h>

struct reader {
    const char *at, *end;
    bool is_broken;
};

struct span {
    const char *text;
    size_t length;
};

static inline bool span_is(struct span span, const char *text)
{
    return span.length == strlen(text) && memcmp(span.text, text, span.length) == 0;
}

static inline void reader_break(struct reader *reader)
{
    reader->at = reader->end;
    reader->is_broken = true;
}

/* The next character that is not white space, or NUL at the end. */
static inline char reader_peek(struct reader *reader)
{
    for (; reader->at < reader->end; reader->at++)
        if ((unsigned char)*reader->at > ' ')
            return *reader->at;
    return '\0';
}

static inline bool reader_take(struct reader *reader, char wanted)
{
    bool is_there = reader_peek(reader) == wanted;
    reader->at += is_there;
    return is_there;
}

static inline void reader_expect(struct reader *reader, char wanted)
{
    if (!reader_take(reader, wanted))
        reader_break(reader);
}

static inline bool reader_take_null(struct reader *reader)
{
    enum { LENGTH = sizeof "null" - 1 };
    if (reader_peek(reader) != 'n' || reader->end - reader->at < LENGTH
        || memcmp(reader->at, "null", LENGTH) != 0)
        return false;
    reader->at += LENGTH;
    return true;
}

/* Codenjoy's own manual writes boards with single quotes. */
static inline bool is_quote(char character)
{
    return character == '"' || character == '\'';
}

static inline bool is_escaped(const char *start, const char *at)
{
    bool escaped = false;
    for (; at > start && at[-1] == '\\'; at--)
        escaped = !escaped;
    return escaped;
}

/* The text between the quotes, with its escapes as they stand. */
static inline struct span reader_string(struct reader *reader)
{
    char quote = reader_peek(reader);
    if (is_quote(quote)) {
        const char *start = reader->at + 1;
        for (const char *at = start; (at = memchr(at, quote, (size_t)(reader->end - at))); at++) {
            if (!is_escaped(start, at)) {
                reader->at = at + 1;
                return (struct span){start, (size_t)(at - start)};
            }
        }
    }
    reader_break(reader);
    return (struct span){"", 0};
}

static inline int reader_integer(struct reader *reader)
{
    enum { MOST_DIGITS = 9 };
    int sign = reader_take(reader, '-') ? -1 : 1, value = 0, digits = 0;
    for (; reader->at < reader->end && *reader->at >= '0' && *reader->at <= '9'; reader->at++)
        if (++digits <= MOST_DIGITS)
            value = value * 10 + (*reader->at - '0');
    if (digits == 0 || digits > MOST_DIGITS)
        reader_break(reader);
    return sign * value;
}

/* Skips a value of any kind, up to the comma or the bracket that follows it. */
static inline void reader_skip(struct reader *reader)
{
    size_t depth = 0;
    for (char next; (next = reader_peek(reader));) {
        bool closes = next == '}' || next == ']';
        if (depth == 0 && (closes || next == ','))
            return;
        depth = depth + (next == '{' || next == '[') - closes;
        if (is_quote(next))
            reader_string(reader);
        else
            reader->at++;
    }
}

/* Moves to the next item of an array or an object. False once it has taken the closing bracket. */
static inline bool reader_item(struct reader *reader, char closer)
{
    reader_take(reader, ',');
    if (!reader_peek(reader))
        reader_break(reader);
    return !reader->is_broken && !reader_take(reader, closer);
}

/* Moves to the value of an object's next member. */
static inline bool reader_member(struct reader *reader, struct span *key)
{
    if (!reader_item(reader, '}'))
        return false;
    *key = reader_string(reader);
    reader_expect(reader, ':');
    return !reader->is_broken;
}

#endif
