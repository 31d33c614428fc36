#include "web/results/page_data.h"

#include "base/text.h"
#include "db/queries/bot_history.h"
#include "db/queries/game_details.h"
#include "runner/games/outside_games.h"
#include "runner/games/settings.h"

#include <stdlib.h>
#include <string.h>

bool page_add(cJSON *page, const char *key, cJSON *value)
{
    if (value)
        json_set(page, key, value);
    return value;
}

bool page_trim(cJSON *rows, int limit)
{
    bool more = cJSON_GetArraySize(rows) > limit;
    cJSON_DeleteItemFromArray(rows, limit);
    return more;
}

cJSON *page_find(const cJSON *rows, const char *key, const cJSON *value)
{
    cJSON *row;
    cJSON_ArrayForEach (row, rows)
        if (cJSON_Compare(json_get(row, key), value, true))
            return row;
    return NULL;
}

bool page_arrange_games(struct db *db, cJSON *games, struct error *error)
{
    cJSON *game;
    cJSON_ArrayForEach (game, games) {
        cJSON *players = json_get(game, "players");
        int seats = cJSON_GetArraySize(players);
        json_set_number(game, "seats", seats);
        json_set_flag(game, "many_seats", seats > 2);
        page_add(game, "own", cJSON_DetachItemFromArray(players, (int)json_integer(game, "seat")));
        if (seats == 2)
            page_add(game, "other", cJSON_Duplicate(players->child, true));
        page_add(game, "options", game_options(db, json_integer(game, "id")));
        if (!page_describe_game(game, error))
            return false;
    }
    return true;
}

void page_describe_seats(cJSON *page, const struct tournament *tournament)
{
    json_set_number(page, "seats", tournament->seats);
    json_set_flag(page, "many_seats", tournament->seats > 2);
    json_set_flag(page, "lower_is_better", tournament_lower_is_better(tournament));
    json_set_flag(page, "unpaired", tournament_ignores_seed(tournament));
}

char *page_read_name(struct db *db, const struct fields *form, const char *field,
                     spelling_finder *spell)
{
    static const char spaces[] = " \t";
    const char *typed = fields_text(form, field);
    typed += strspn(typed, spaces);
    size_t length = strlen(typed);
    while (length > 0 && strchr(spaces, typed[length - 1]))
        length--;
    char *trimmed = alloc_slice(typed, length);
    char *name = length > 0 ? spell(db, trimmed) : NULL;
    free(trimmed);
    return name;
}

cJSON *page_suggest_bots(struct db *db)
{
    return bot_history_names(db, PAGE_SUGGESTIONS);
}

bool page_read_seed(const char *text, uint64_t *seed, struct error *error)
{
    return text_to_seed(text, seed)
           || fail_usage(error, "'seed' must be a whole number of 64 bits, not '%s'", text);
}

bool page_describe_game(cJSON *game, struct error *error)
{
    struct settings settings;
    if (!settings_from_json(&settings, json_text(game, "game"), json_get(game, "options"), error))
        return false;
    const struct game *rules = settings.game;
    json_set_text(game, "title", rules->title);
    json_set_text(game, "turn_word", rules->turn_word);
    json_set(game, "labels", game_labels(rules));
    cJSON *changed = settings_to_json(&settings);
    for (int i = 0; i < rules->option_count; i++)
        if (settings_is_default(&settings, i))
            cJSON_DeleteItemFromObjectCaseSensitive(changed, rules->options[i].name);
    cJSON_DeleteItemFromObjectCaseSensitive(changed, REFEREE_KEY);
    if (rules->least_seats < rules->most_seats) /* its default depends on the bots */
        json_set_number(changed, "seats", settings_seats(&settings));
    cJSON_DeleteItemFromObjectCaseSensitive(changed, REMOTE_KEY);
    json_set(game, "changed_options", changed);
    return true;
}
