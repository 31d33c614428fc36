#include "runner/versions/build/entry_point.h"

#include "base/text.h"
#include "runner/versions/build/build.h"
#include "runner/versions/build/source_tokens.h"

#include <string.h>

static bool is_one_of(const char *token, const char *const *words)
{
    while (*words && !text_equal(token, *words))
        words++;
    return *words;
}

#define IS_ONE_OF(token, ...) is_one_of(token, (const char *const[]){__VA_ARGS__, NULL})

/* The line ends at the list's two ends stay, so that a reader may still look around. */
static void read_code(const struct buffer *content, enum language language, struct strings *code)
{
    struct strings tokens = {0};
    source_tokens(content, language, &tokens);
    for (char *const *at = tokens.items; *at; at++)
        if (!text_equal(*at, "\n") || at == tokens.items || !at[1] || !at[2] || !at[3])
            strings_add(code, *at);
    strings_free(&tokens);
}

/* `at` is on a name, and a bracket follows. */
static bool is_main_function(char *const *at, enum language language)
{
    if (!text_equal(at[0], language == LANGUAGE_CSHARP ? "Main" : "main"))
        return false;
    switch (language) {
    case LANGUAGE_RUST:
        return text_equal(at[-1], "fn");
    case LANGUAGE_GO:
        return text_equal(at[-1], "func");
    case LANGUAGE_KOTLIN:
        return text_equal(at[-1], "fun");
    case LANGUAGE_JAVA:
        return text_equal(at[-1], "void");
    case LANGUAGE_CSHARP:
        return IS_ONE_OF(at[-1], "void", "int", "Int32", "Task", ">");
    default: /* in old C, the type may be left out */
        return !IS_ONE_OF(at[-1], "return", "=", ">", ":", "(", "{");
    }
}

/* Top-level statements come before any type, so a loop or a use of the console there shows them. */
static bool has_top_level_statements(const struct strings *code)
{
    for (size_t i = 0; i + 2 < code->count; i++) {
        char *const *at = &code->items[i];
        if (IS_ONE_OF(*at, "namespace", "class", "struct", "record", "interface", "enum"))
            return false;
        if (IS_ONE_OF(*at, "while", "for", "foreach", "var", "await", "new")
            || (strchr(*at, '.') && text_equal(at[1], "(") && !text_equal(at[-1], ":")))
            return true;
    }
    return false;
}

static enum entry_point find_entry_point(const struct buffer *content, enum language language)
{
    bool is_c = language == LANGUAGE_C || language == LANGUAGE_CPP;
    struct strings code = {0};
    read_code(content, language, &code);
    enum entry_point entry = ENTRY_NONE;
    for (size_t i = 1; entry != ENTRY_PLUGIN && i + 2 < code.count; i++) {
        char *const *at = &code.items[i];
        if (is_c && IS_ONE_OF(*at, "SENSEI_BOT", "SENSEI_BOT_HEAD"))
            entry = ENTRY_PLUGIN;
        else if (text_equal(at[1], "(") && is_main_function(at, language))
            entry = ENTRY_MAIN;
    }
    if (language == LANGUAGE_CSHARP && has_top_level_statements(&code))
        entry = ENTRY_MAIN;
    strings_free(&code);
    return entry;
}

enum entry_point source_entry_point(const char *path, const struct buffer *content)
{
    const struct file_kind *kind = file_kind_of(path);
    if (!kind || text_ends_with(path, ".d.ts"))
        return ENTRY_NONE;
    if (kind->runner || kind->language == LANGUAGE_TYPESCRIPT)
        return ENTRY_SCRIPT;
    return find_entry_point(content, kind->language);
}

bool sdk_sources_make_plugin(const struct build_file *files, size_t count)
{
    bool has_main = false;
    for (size_t i = 0; i < count; i++) {
        enum entry_point entry = find_entry_point(&files[i].content, LANGUAGE_C);
        if (entry == ENTRY_PLUGIN)
            return true;
        has_main |= entry == ENTRY_MAIN;
    }
    return !has_main;
}
