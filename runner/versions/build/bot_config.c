#include "runner/versions/build/bot_config.h"

#include "base/paths.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "runner/versions/build/languages.h"

#include <sensei/bot.h>

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The next byte of `set` that is not in a JSON string, or the text's end. */
static const char *find_outside_strings(const char *at, const char *set)
{
    for (bool is_quoted = false; *at && (is_quoted || !strchr(set, *at)); at++) {
        if (*at == '"')
            is_quoted = !is_quoted;
        else if (*at == '\\' && at[1])
            at++;
    }
    return at;
}

static bool fail_at(const char *text, const char *place, const char *cause, struct error *error)
{
    int line = 1;
    for (const char *at = text; at < place; at++)
        line += *at == '\n';
    return fail_usage(error, "line %d: %s", line, cause);
}

static bool fail_syntax(const char *text, const char *stop, struct error *error)
{
    for (const char *at = text; *(at = find_outside_strings(at, ",/#'\xE2")) && at <= stop; at++) {
        const char *next = at + 1 + strspn(at + 1, " \t\r\n");
        if (*at == '/' || *at == '#')
            return fail_at(text, at, "JSON has no comments", error);
        if (*at != ',')
            return fail_at(text, at, "a text needs plain double quotes", error);
        if (*next == '}' || *next == ']')
            return fail_at(text, at, "JSON allows no comma after the last item", error);
    }
    return fail_at(text, stop, "it is not valid JSON", error);
}

/* cJSON forgets that 1.0 was not written as 1, so each number gets its text as its `valuestring`.
 * Returns the rest of the text. */
static const char *keep_number_texts(cJSON *item, const char *text)
{
    for (; item; item = item->next) {
        if (cJSON_IsNumber(item)) {
            text = find_outside_strings(text, "-0123456789");
            size_t length = strspn(text, "+-0123456789.eE");
            item->valuestring = alloc_slice(text, length);
            text += length;
        }
        text = keep_number_texts(item->child, text);
    }
    return text;
}

static bool check_keys(const cJSON *object, const char *known, struct error *error)
{
    if (!cJSON_IsObject(object))
        return fail_usage(error, "it must be an object, whose keys can be %s", known);
    struct strings keys = {0};
    text_split(known, ',', &keys);
    bool ok = true;
    for (const cJSON *item = object->child; ok && item; item = item->next) {
        if (!strings_contain(&keys, item->string)) {
            error_set(error, ERROR_USAGE, "there is no key '%.100s'", item->string);
            ok = fail_with_choices(error, item->string, &keys);
        } else if (json_get(object, item->string) != item) {
            ok = fail_usage(error, "'%s' is given twice", item->string);
        }
    }
    strings_free(&keys);
    return ok;
}

static bool read_number(const cJSON *json, const char *key, double *number,
                        struct probed_parameter *parameter, struct error *error)
{
    const cJSON *item = json_get(json, key);
    if (!item)
        return true;
    if (!cJSON_IsNumber(item) || fabs(item->valuedouble) > PARAMETER_NUMBER_LIMIT)
        return fail_usage(error, "'%s' must be a number from %g to %g", key,
                          -PARAMETER_NUMBER_LIMIT, PARAMETER_NUMBER_LIMIT);
    *number = item->valuedouble;
    if (strpbrk(item->valuestring, ".eE"))
        parameter->kind = SENSEI_NUMBER;
    return true;
}

static bool read_range(const cJSON *json, struct probed_parameter *parameter, struct error *error)
{
    double usual = NAN;
    parameter->kind = SENSEI_INTEGER;
    parameter->least = -PARAMETER_NUMBER_LIMIT;
    parameter->most = PARAMETER_NUMBER_LIMIT;
    if (!read_number(json, "min", &parameter->least, parameter, error)
        || !read_number(json, "max", &parameter->most, parameter, error)
        || !read_number(json, "default", &usual, parameter, error))
        return false;
    if (parameter->least > parameter->most)
        return fail_usage(error, "'min' is above 'max'");
    return !(usual < parameter->least || usual > parameter->most)
           || fail_usage(error, "'default' is not between 'min' and 'max'");
}

static bool read_parameter(const cJSON *json, struct probed_parameter *parameter,
                           struct error *error)
{
    if (!check_keys(json, "default, min, max, help", error))
        return false;
    const cJSON *usual = json_get(json, "default"), *help = json_get(json, "help");
    if (help && !(cJSON_IsString(help) && text_is_printable(help->valuestring)))
        return fail_usage(error, "'help' must be one line of text");
    parameter->help = alloc_text(json_text(json, "help"));
    if (usual
        && !(usual->valuestring && text_is_printable(usual->valuestring)
             && strlen(usual->valuestring) <= PARAMETER_VALUE_BYTES))
        return fail_usage(error, "'default' must be a number, or one line of at most %d bytes",
                          PARAMETER_VALUE_BYTES);
    parameter->fallback = alloc_text(usual ? usual->valuestring : "");
    parameter->kind = SENSEI_TEXT;
    return !(cJSON_IsNumber(usual) || json_get(json, "min") || json_get(json, "max"))
           || read_range(json, parameter, error);
}

static int variable_letter(char letter)
{
    return letter == '-' ? '_' : toupper((unsigned char)letter);
}

static bool check_name(const char *name, const struct probe *declared, struct error *error)
{
    size_t length = parameter_name_length(name);
    if (length == 0 || name[length])
        return fail_usage(error, "a name has 1 to %d letters, digits, - or _",
                          PARAMETER_NAME_BYTES);
    for (size_t i = 0; i < declared->parameter_count; i++) {
        const char *other = declared->parameters[i].name;
        size_t same = 0;
        while (same <= length && variable_letter(name[same]) == variable_letter(other[same]))
            same++;
        if (same > length)
            return fail_usage(error, "it would share its environment variable with '%s'", other);
    }
    return true;
}

static bool read_parameters(const cJSON *json, struct probe *declared, struct error *error)
{
    if (!cJSON_IsObject(json) || cJSON_GetArraySize(json) > MOST_PARAMETERS)
        return fail_usage(error,
                          "'parameters' must be an object with at most %d members, as in "
                          "{\"depth\": {\"default\": 3, \"min\": 1, \"max\": 9}}",
                          MOST_PARAMETERS);
    declared->parameters = alloc_zeroed(MOST_PARAMETERS, sizeof *declared->parameters);
    for (const cJSON *item = json->child; item; item = item->next) {
        bool ok = check_name(item->string, declared, error);
        struct probed_parameter *parameter = &declared->parameters[declared->parameter_count++];
        parameter->name = alloc_text(item->string);
        if (!ok || !read_parameter(item, parameter, error))
            return fail_within(error, "the parameter '%.100s'", item->string);
    }
    return true;
}

static bool check_command(const cJSON *item, struct error *error)
{
    const char *text = cJSON_GetStringValue(item);
    return !item || (text && !text_is_blank(text) && !strstr(text, FILES_PLACEHOLDER))
           || fail_usage(error, "'%s' must be a command in one text, such as \"%s\"", item->string,
                         text_equal(item->string, "run") ? "./bot --fast" : "make");
}

static bool read_config(const cJSON *json, struct bot_config *config, struct error *error)
{
    const cJSON *build = json_get(json, "build"), *run = json_get(json, "run");
    if (!check_keys(json, "build, run, parameters", error) || !check_command(build, error)
        || !check_command(run, error))
        return false;
    config->build = build ? alloc_text(build->valuestring) : NULL;
    if (run && !shell_words_split(run->valuestring, &config->run, error))
        return fail_within(error, "'run'");
    config->has_parameters = json_get(json, "parameters");
    return !config->has_parameters
           || read_parameters(json_get(json, "parameters"), &config->declared, error);
}

static bool parse(const struct buffer *bytes, struct bot_config *config, struct error *error)
{
    const char *text = buffer_text(bytes), *stop = NULL;
    if (bytes->length > BOT_CONFIG_MOST_BYTES)
        return fail_usage(error, "it is larger than %d KiB", BOT_CONFIG_MOST_BYTES / 1024);
    if (strlen(text) < bytes->length)
        return fail_usage(error, "it holds NUL bytes, as UTF-16 does; save it as UTF-8");
    text += byte_order_mark_length(text);
    cJSON *json = cJSON_ParseWithOpts(text, &stop, true);
    if (!json)
        return fail_syntax(text, stop ? stop : text, error);
    keep_number_texts(json, text);
    bool ok = read_config(json, config, error);
    cJSON_Delete(json);
    return ok;
}

bool bot_config_parse(const struct buffer *text, struct bot_config *config, struct error *error)
{
    *config = (struct bot_config){0};
    return parse(text, config, error) || fail_within(error, BOT_CONFIG_FILE);
}

bool bot_config_of_build(const struct build *build, struct bot_config *config, struct error *error)
{
    *config = (struct bot_config){0};
    const struct build_file *found = NULL;
    for (size_t i = 0; i < build->file_count; i++) {
        const struct build_file *file = &build->files[i];
        if (text_equal(path_file_name(file->path), BOT_CONFIG_FILE)
            && (!found || strlen(file->path) < strlen(found->path)))
            found = file;
    }
    return !found || bot_config_parse(&found->content, config, error);
}

void bot_config_free(struct bot_config *config)
{
    free(config->build);
    strings_free(&config->run);
    probe_free(&config->declared);
}

const char *bot_config_main_file(const struct bot_config *config)
{
    const char *word = config->run.count == 1 && !config->build ? config->run.items[0] : "";
    if (!file_kind_of(word) && !text_ends_with(word, ".so"))
        return NULL;
    return path_skip_dot_slash(word);
}

bool bot_config_has_commands(const struct bot_config *config)
{
    return config->build || (config->run.count > 0 && !bot_config_main_file(config));
}
