#include "runner/match/start_attributes.h"

#include "base/text.h"
#include "db/tables/attributes.h"
#include "runner/games/settings.h"

#include <stdlib.h>

enum { FIRST_SCHEMA_WITH_ATTRIBUTES = 2 };

cJSON *start_attributes(const struct game *game, const void *state)
{
    if (!game->attributes)
        return NULL;
    int64_t values[GAME_MAX_COUNTS];
    game->rules->attributes(state, values);
    cJSON *object = cJSON_CreateObject();
    for (size_t i = 0; game->attributes[i]; i++)
        json_set_number(object, game->attributes[i], (double)values[i]);
    return object;
}

/* A game with damaged options goes without; whatever reads those reports them. */
static cJSON *work_out(const char *name, const cJSON *options, const char *written_seed)
{
    struct settings settings;
    struct error ignored;
    uint64_t seed;
    if (!settings_from_json(&settings, name, options, &ignored) || !settings.game->rules
        || !text_to_seed(written_seed, &seed))
        return NULL;
    void *state = alloc_zeroed(1, settings.game->rules->state_bytes);
    settings.game->rules->start(state, settings.values, seed);
    cJSON *attributes = start_attributes(settings.game, state);
    free(state);
    return attributes;
}

void start_attributes_fill_in(struct db *db, int schema_version)
{
    if (schema_version != FIRST_SCHEMA_WITH_ATTRIBUTES)
        return;
    for (const struct game *const *game = all_games; *game; game++)
        if ((*game)->attributes)
            attributes_fill_in(db, (*game)->name, work_out);
}
