#include "runner/versions/build/cargo_manifest.h"

#include "base/text.h"
#include "runner/versions/build/source_tokens.h"

enum { KEY_MOST_BYTES = 256, MOST_VALUES = 4096 };

/* Reads a key or a table's name, which the lexer splits at each hyphen. Returns what follows it. */
static char *const *read_name(char *const *at, struct buffer *name)
{
    for (; token_is_word(*at) || token_quoted(*at) || text_equal(*at, "-"); at++)
        if (name->length < KEY_MOST_BYTES)
            buffer_printf(name, "%.*s", KEY_MOST_BYTES, token_quoted(*at) ? *at + 1 : *at);
    return at;
}

static void add_value(struct cargo_manifest *manifest, const char *key, const char *inner_key,
                      const char *value)
{
    if (manifest->keys.count == MOST_VALUES)
        return;
    strings_adopt(&manifest->keys, alloc_format("%s%s%s", key, *inner_key ? "." : "", inner_key));
    strings_add(&manifest->values, value);
}

/* Reads to the end of the line, or of the array or table that starts on it. */
static char *const *read_value(char *const *at, const char *key, struct cargo_manifest *manifest)
{
    struct buffer inner_key = {0};
    for (int depth = 0; at[2] && (depth > 0 || !text_equal(*at, "\n")); at++) {
        depth += (**at == '[' || **at == '{') - (**at == ']' || **at == '}');
        if (token_quoted(*at)) {
            add_value(manifest, key, buffer_text(&inner_key), token_quoted(*at));
        } else if (depth > 0 && token_is_word(*at)) {
            buffer_free(&inner_key);
            at = read_name(at, &inner_key) - 1;
        }
    }
    buffer_free(&inner_key);
    return at;
}

void cargo_manifest_read(const struct buffer *text, struct cargo_manifest *manifest)
{
    *manifest = (struct cargo_manifest){0};
    struct strings tokens = {0};
    source_tokens(text, LANGUAGE_PYTHON, &tokens); /* whose comments and quotes are TOML's */
    struct buffer table = {0};
    for (char *const *at = tokens.items; at[2];) {
        struct buffer key = {0};
        buffer_printf(&key, "%s%s", buffer_text(&table), table.length > 0 ? "." : "");
        char *const *after = read_name(at, &key);
        if (text_equal(*at, "[")) {
            buffer_free(&table);
            at = read_name(at + 1, &table);
        } else if (text_equal(*after, "=")) {
            at = read_value(after + 1, buffer_text(&key), manifest);
        } else {
            at = after > at ? after : at + 1;
        }
        buffer_free(&key);
    }
    buffer_free(&table);
    strings_free(&tokens);
}

const char *cargo_manifest_get(const struct cargo_manifest *manifest, const char *key,
                               const char *fallback)
{
    for (size_t i = 0; i < manifest->keys.count; i++)
        if (text_equal(manifest->keys.items[i], key))
            return manifest->values.items[i];
    return fallback;
}

void cargo_manifest_free(struct cargo_manifest *manifest)
{
    strings_free(&manifest->keys);
    strings_free(&manifest->values);
}
