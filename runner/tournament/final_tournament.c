#include "runner/tournament/final_tournament.h"

#include "db/tables/finals.h"
#include "runner/tournament/formats.h"
#include "runner/tournament/seeds.h"

bool final_tournament_store(struct db *db, const char *contest, const struct settings *settings,
                            int64_t seeds, struct tournament *final, struct error *error)
{
    const struct format *format = format_find(settings, NULL, error);
    if (!format || !db_begin(db, error))
        return false;
    final->kind = alloc_text("tournament");
    final->game = alloc_text(settings->game->name);
    final->format = alloc_text(format->name);
    final->seats = settings_seats(settings);
    final->options = settings_to_json(settings);
    struct tournament_request request = {settings->game, .seeds = seeds};
    bool ok = (final->name = final_choose_name(db, contest, error))
              && seeds_apply(&request, final, error) && tournament_save(db, final, error);
    return db_end(db, ok, error);
}

bool final_tournament_play(struct db *db, const char *name, struct supervisor_options options,
                           struct error *error)
{
    struct tournament final = {0};
    struct progress progress;
    options.shard = (struct shard){.count = 1};
    options.is_hosted = true;
    options.cache = unpack_cache_create(options.trusted, error);
    bool ok = options.cache && tournament_load(db, name, &final, error)
              && supervise(db, &final, &options, &progress, error);
    unpack_cache_destroy(options.cache);
    tournament_free(&final);
    return ok;
}
