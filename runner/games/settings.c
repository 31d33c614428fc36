#include "runner/games/settings.h"

#include "base/text.h"
#include "db/tables/games.h"
#include "runner/games/outside_games.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const struct game *game_find(const char *name, struct error *error)
{
    struct strings names = {0};
    const struct game *const *game = all_games;
    for (; *game && !text_equal((*game)->name, name); game++)
        strings_add(&names, (*game)->name);
    if (!*game) {
        error_set(error, ERROR_USAGE, "there is no game '%s'", name);
        fail_with_choices(error, name, &names);
    }
    strings_free(&names);
    return *game;
}

bool game_check_name(const char *name, struct error *error)
{
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.");
    return (isalnum((unsigned char)*name) && !name[length] && length < RECORD_GAME_BYTES)
           || fail_usage(
               error,
               "a game's name starts with a letter or a digit, and has at most %d of those or of - _ . so it cannot be '%s'",
               RECORD_GAME_BYTES - 1, name);
}

struct short_text seed_text(const struct game *game, uint64_t seed)
{
    return game->signed_seeds ? format_short("%" PRId64, (int64_t)seed)
                              : format_short("%" PRIu64, seed);
}

cJSON *game_labels(const struct game *game)
{
    cJSON *labels = cJSON_CreateObject();
    for (const struct game_label *label = game->labels; label && label->key; label++)
        json_set_text(labels, label->key, label->text);
    return labels;
}

struct settings settings_defaults(const struct game *game)
{
    struct settings settings = {.game = game};
    for (int i = 0; i < game->option_count; i++)
        settings.values[i] = game->options[i].default_value;
    return settings;
}

static int32_t default_of(const struct settings *settings, int option)
{
    const struct game *game = settings->game;
    return game->option_default ? game->option_default(settings->values, option)
                                : game->options[option].default_value;
}

bool settings_is_default(const struct settings *settings, int option)
{
    return settings->values[option] == default_of(settings, option);
}

static int find_option(const struct game *game, const char *name, struct error *error)
{
    for (int i = 0; i < game->option_count; i++)
        if (text_equal(game->options[i].name, name))
            return i;
    struct strings names = {0};
    for (int i = 0; i < game->option_count; i++)
        strings_add(&names, game->options[i].name);
    error_set(error, ERROR_USAGE, "%s has no option '%s'", game->name, name);
    fail_with_choices(error, name, &names);
    strings_free(&names);
    return -1;
}

static bool read_integer(const struct game_option *option, const char *text, int32_t *value,
                         struct error *error)
{
    int64_t integer;
    if (text_to_integer(text, &integer) && integer >= option->least && integer <= option->most) {
        *value = (int32_t)integer;
        return true;
    }
    error_set(error, ERROR_USAGE, "option '%s' takes a whole number from %d to %d, not '%s'",
              option->name, option->least, option->most, text);
    double number;
    if (text_to_number(text, &number))
        error_append(error, "; the nearest is %.0f",
                     fmin(fmax(round(number), option->least), option->most));
    return false;
}

static bool settings_set(struct settings *settings, const char *option, const char *value,
                         struct error *error)
{
    int index = find_option(settings->game, option, error);
    if (index < 0)
        return false;
    const struct game_option *known = &settings->game->options[index];
    int32_t *chosen = &settings->values[index];
    settings->given |= UINT32_C(1) << index;
    return known->choices ? text_to_choice(value, known->choices, "option ", option, chosen, error)
                          : read_integer(known, value, chosen, error);
}

static bool complete(struct settings *settings, struct error *error)
{
    char room[GAME_TEXT_BYTES];
    const struct game *game = settings->game;
    for (int i = 0; game->option_default && i < game->option_count; i++)
        if (!(settings->given >> i & 1))
            settings->values[i] = default_of(settings, i);
    const char *problem = game->check_options ? game->check_options(settings->values, room) : NULL;
    return !problem || fail_usage(error, "%s", problem);
}

bool settings_assign(struct settings *settings, const struct strings *assignments,
                     struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < assignments->count; i++) {
        struct strings sides = {0};
        text_split(assignments->items[i], '=', &sides);
        ok = sides.count == 2 ? settings_set(settings, sides.items[0], sides.items[1], error)
                              : fail_usage(error, "--set takes one OPTION=VALUE, not '%s'",
                                           assignments->items[i]);
        strings_free(&sides);
    }
    return ok && complete(settings, error);
}

static const struct game *find_stored(const char *name, const cJSON *options, struct error *error)
{
    const cJSON *referee = json_get(options, REFEREE_KEY);
    struct referee_traits traits;
    if (referee)
        return referee_traits_from_json(referee, &traits, error) ? refereed_game(name, &traits)
                                                                 : NULL;
    return json_flag(options, REMOTE_KEY) ? remote_game(name) : game_find(name, error);
}

bool settings_from_json(struct settings *settings, const char *game, const cJSON *options,
                        struct error *error)
{
    const struct game *found = find_stored(game, options, error);
    if (!found)
        return false;
    *settings = settings_defaults(found);
    if (options && !cJSON_IsObject(options))
        return fail(error, "the options are not a JSON object");
    bool ok = true;
    for (const cJSON *value = options ? options->child : NULL; ok && value; value = value->next) {
        if (text_equal(value->string, REFEREE_KEY) || text_equal(value->string, REMOTE_KEY))
            continue;
        char *text = cJSON_IsString(value) ? alloc_text(value->valuestring) : json_print(value);
        ok = settings_set(settings, value->string, text, error);
        free(text);
    }
    ok = ok && complete(settings, error);
    if (!ok)
        error->kind = ERROR_FAILED; /* it is a file's fault, not the command line's */
    return ok;
}

int settings_seats(const struct settings *settings)
{
    return settings->game->referee ? settings->values[REFEREED_OPTION_SEATS]
                                   : settings->game->most_seats;
}

struct short_text settings_value_text(const struct settings *settings, int option)
{
    const char *const *choices = settings->game->options[option].choices;
    int32_t value = settings->values[option];
    return choices ? format_short("%s", choices[value]) : format_short("%d", value);
}

cJSON *settings_to_json(const struct settings *settings)
{
    cJSON *object = cJSON_CreateObject();
    for (int i = 0; i < settings->game->option_count; i++) {
        const struct game_option *option = &settings->game->options[i];
        if (option->stored_if_changed && settings_is_default(settings, i))
            continue;
        if (option->choices)
            json_set_text(object, option->name, option->choices[settings->values[i]]);
        else
            json_set_number(object, option->name, settings->values[i]);
    }
    if (settings->game->referee)
        json_set(object, REFEREE_KEY, referee_traits_to_json(settings->game->referee));
    else if (!settings->game->rules)
        json_set_flag(object, REMOTE_KEY, true);
    return object;
}

void settings_to_strings(const struct settings *settings, struct strings *out)
{
    for (int i = 0; i < settings->game->option_count; i++)
        strings_adopt(out, alloc_format("%s=%s", settings->game->options[i].name,
                                        settings_value_text(settings, i).text));
}
