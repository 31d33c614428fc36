#include "db/queries/attribute_columns.h"

#include "db/queries/attribute_filter.h"

#include <stdlib.h>

static void add_name(struct strings *names, const char *name)
{
    if (names->count < TABLE_MOST_ATTRIBUTES && !strings_contain(names, name))
        strings_add(names, name);
}

static void add_names_of(struct strings *names, const cJSON *owner)
{
    const cJSON *member, *attributes = json_get(owner, "attributes");
    cJSON_ArrayForEach (member, attributes)
        add_name(names, member->string);
}

void attribute_columns_choose(const cJSON *games, const struct strings *conditions,
                              struct strings *names)
{
    for (size_t i = 0; i < conditions->count; i++) {
        char *name = attribute_filter_name(conditions->items[i]);
        add_name(names, name);
        free(name);
    }
    const cJSON *game, *player;
    cJSON_ArrayForEach (game, games)
        add_names_of(names, game);
    cJSON_ArrayForEach (game, games)
        cJSON_ArrayForEach (player, json_get(game, "players"))
            add_names_of(names, player);
}

const cJSON *attribute_of_player(const cJSON *game, const cJSON *player, const char *name)
{
    const cJSON *own = json_get(json_get(player, "attributes"), name);
    return own ? own : json_get(json_get(game, "attributes"), name);
}

cJSON *attributes_of_player(const cJSON *game, const cJSON *player, const struct strings *names)
{
    cJSON *all = cJSON_CreateObject();
    for (size_t i = 0; names && i < names->count; i++)
        json_set(all, names->items[i],
                 cJSON_Duplicate(attribute_of_player(game, player, names->items[i]), false));
    const cJSON *member, *owners[] = {game, player};
    for (size_t i = 0; !names && i < COUNT(owners); i++)
        cJSON_ArrayForEach (member, json_get(owners[i], "attributes"))
            json_set(all, member->string, cJSON_Duplicate(member, false));
    return all;
}
