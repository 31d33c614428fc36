#include "db/tables/recipe.h"

#include "base/text.h"

#include <stdlib.h>

static const char *const protocol_words[] = {
    [PROTOCOL_STDIO] = "stdio", [PROTOCOL_WEBSOCKET] = "websocket"};

const char *protocol_text(enum protocol protocol)
{
    return protocol_words[protocol];
}

enum protocol protocol_from_text(const char *text)
{
    for (size_t i = PROTOCOL_STDIO; i < COUNT(protocol_words); i++)
        if (text_equal(text, protocol_words[i]))
            return (enum protocol)i;
    return PROTOCOL_UNKNOWN;
}

static char *read_text(const cJSON *json, const char *key)
{
    return *json_text(json, key) ? alloc_text(json_text(json, key)) : NULL;
}

struct recipe recipe_from_json(cJSON *json)
{
    return (struct recipe){
        .plugin = read_text(json, "plugin"),
        .command = json_to_strings(json_get(json, "command")),
        .interpreter = read_text(json, "interpreter"),
        .compile = json_to_strings(json_get(json, "compile")),
        .sdk = read_text(json, "sdk"),
        .allow = json_to_strings(json_get(json, "allow")),
        .start_in = read_text(json, "start_in"),
        .alias = read_text(json, "alias"),
        .parameters = read_text(json, "parameters"),
        .protocol = protocol_from_text(json_text(json, "protocol")),
        .is_bundled = json_flag(json, "bundled"),
        .is_private = json_flag(json, "private"),
        .loaded = json,
    };
}

static void write_text(cJSON *json, const char *key, const char *text)
{
    if (text)
        json_set_text(json, key, text);
}

static void write_words(cJSON *json, const char *key, const struct strings *words)
{
    if (words->count > 0)
        json_set(json, key,
                 cJSON_CreateStringArray((const char *const *)words->items, (int)words->count));
}

static void write_flag(cJSON *json, const char *key, bool flag)
{
    if (flag)
        json_set_flag(json, key, true);
    else
        cJSON_DeleteItemFromObjectCaseSensitive(json, key);
}

/* The keys come in the order that released databases have. */
cJSON *recipe_to_json(const struct recipe *recipe)
{
    cJSON *json = alloc_checked(recipe_is_intact(recipe) ? cJSON_Duplicate(recipe->loaded, true)
                                                         : cJSON_CreateObject());
    bool is_compiled = recipe->compile.count > 0;
    write_flag(json, "private", recipe->is_private);
    write_words(json, "allow", &recipe->allow);
    write_text(json, "interpreter", is_compiled ? NULL : recipe->interpreter);
    write_text(json, "alias", recipe->alias);
    write_text(json, "start_in", recipe->start_in);
    write_words(json, "compile", &recipe->compile);
    write_text(json, "sdk", recipe->sdk);
    write_text(json, "interpreter", is_compiled ? recipe->interpreter : NULL);
    write_text(json, "plugin", recipe->plugin);
    write_words(json, "command", &recipe->command);
    write_flag(json, "bundled", recipe->is_bundled);
    write_text(json, "parameters", recipe->parameters);
    write_text(json, "protocol", protocol_text(recipe->protocol));
    return json;
}

bool recipe_is_intact(const struct recipe *recipe)
{
    return cJSON_IsObject(recipe->loaded);
}

void recipe_free(struct recipe *recipe)
{
    free(recipe->plugin);
    strings_free(&recipe->command);
    free(recipe->interpreter);
    strings_free(&recipe->compile);
    free(recipe->sdk);
    strings_free(&recipe->allow);
    free(recipe->start_in);
    free(recipe->alias);
    free(recipe->parameters);
    cJSON_Delete(recipe->loaded);
    *recipe = (struct recipe){0};
}
