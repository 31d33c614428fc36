#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *buffer_reserve(struct buffer *buffer, size_t length)
{
    size_t needed = buffer->length + length + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        size_t doubled = buffer->capacity ? 2 * buffer->capacity : 64;
        buffer->capacity = needed > doubled ? needed : doubled;
        buffer->bytes = alloc_resize(buffer->bytes, buffer->capacity, 1);
        buffer->bytes[buffer->length] = '\0';
    }
    return buffer->bytes + buffer->length;
}

void buffer_set_length(struct buffer *buffer, size_t length)
{
    buffer->length = length;
    if (buffer->bytes)
        buffer->bytes[length] = '\0';
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t length)
{
    char *room = buffer_reserve(buffer, length);
    if (length > 0)
        memcpy(room, bytes, length);
    buffer_set_length(buffer, buffer->length + length);
}

void buffer_add_byte(struct buffer *buffer, char byte)
{
    *buffer_reserve(buffer, 1) = byte;
    buffer_set_length(buffer, buffer->length + 1);
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    text = alloc_checked(length < 0 ? NULL : text);
    buffer_add(buffer, text, (size_t)length);
    free(text);
}

void buffer_drop_front(struct buffer *buffer, size_t length)
{
    if (length < buffer->length)
        memmove(buffer->bytes, buffer->bytes + length, buffer->length - length);
    buffer_set_length(buffer, length < buffer->length ? buffer->length - length : 0);
}

bool buffer_equal(const struct buffer *one, const struct buffer *other)
{
    return one->length == other->length
           && memcmp(buffer_text(one), buffer_text(other), one->length) == 0;
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

char *buffer_take(struct buffer *buffer)
{
    char *text = buffer->bytes ? buffer->bytes : alloc_text("");
    *buffer = (struct buffer){0};
    return text;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

void strings_adopt(struct strings *strings, char *text)
{
    strings->items = alloc_grow(strings->items, strings->count + 1, sizeof *strings->items);
    strings->items[strings->count++] = text;
    strings->items[strings->count] = NULL;
}

void strings_add(struct strings *strings, const char *text)
{
    strings_adopt(strings, alloc_text(text));
}

void strings_add_all(struct strings *strings, const struct strings *others)
{
    for (size_t i = 0; i < others->count; i++)
        strings_add(strings, others->items[i]);
}

bool strings_contain(const struct strings *strings, const char *text)
{
    for (size_t i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], text) == 0)
            return true;
    return false;
}

void strings_free(struct strings *strings)
{
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (struct strings){0};
}
