#include "cli/run_request.h"

#include "cli/bot_flags.h"
#include "runner/tournament/seed_list.h"
#include "runner/tune/tuning_description.h"

/* The words after the game, and then the opponents of a comparison or a tuning. */
static struct strings typed_bots(const struct arguments *arguments)
{
    struct strings bots = {0};
    for (size_t i = 1; i < arguments->words.count; i++)
        strings_add(&bots, arguments->words.items[i]);
    flag_values(arguments, "against", &bots);
    return bots;
}

bool run_request_read(const struct arguments *arguments, struct tournament_request *request,
                      struct error *error)
{
    struct strings bots = typed_bots(arguments);
    size_t bot_count = bots.count;
    strings_free(&bots);
    request->opponents = request->is_tuning ? 0 : bot_count - (arguments->words.count - 1);
    request->game = find_typed_game(arguments, error);
    request->name = flag_text(arguments, "name");
    request->format = flag_text(arguments, "format");
    request->master_seed = flag_text(arguments, "seed");
    flag_values(arguments, "set", &request->assignments);
    flag_values(arguments, "param", &request->ranges);
    struct strings lists = {0};
    flag_values(arguments, "seed-list", &lists);
    bool ok = request->game && flags_apart(arguments, "seed-list", "seed", error)
              && flags_apart(arguments, "seed-list", "seeds", error)
              && flag_integer(arguments, "games", TUNING_LEAST_GAMES, TUNING_MOST_GAMES,
                              &request->games, error)
              && flag_integer(arguments, "seeds", 1, MOST_SEEDS, &request->seeds, error);
    /* Check this early, since reading that many bots would take long. */
    if (ok && bot_count > MOST_ENTRANTS)
        ok = fail_too_many_bots(error, bot_count);
    for (size_t i = 0; ok && i < lists.count; i++)
        ok = seed_list_read(lists.items[i], &request->seed_list, error);
    strings_free(&lists);
    return ok;
}

static bool check_shard(const struct arguments *arguments, const struct tournament_request *request,
                        const struct tournament *draft, struct error *error)
{
    bool seeds_agree = draft->id != 0 || request->master_seed || request->seed_list.count > 0;
    return !flag_given(arguments, "shard") || (request->name && seeds_agree)
           || fail_usage(error, "--shard needs --name, and --seed or --seed-list, so that all "
                                "shards play the same tournament");
}

bool unpack_entrants(struct db *db, const struct tournament *tournament, struct unpack_cache *cache,
                     struct error *error)
{
    for (size_t i = 0; i < tournament->entrant_count; i++)
        if (!tournament->entrants[i].withdrawn
            && !unpack_cache_launch(cache, db, tournament->entrants[i].version_id, error))
            return false;
    return true;
}

static bool store_description(struct db *db, const struct tournament_request *request,
                              struct bot_list *bot_list, struct unpack_cache *cache,
                              struct tournament *tournament, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    bool ok = (request->is_tuning ? tuning_description_store
                                  : description_store)(db, request, bot_list, tournament, error)
              && (!cache || unpack_entrants(db, tournament, cache, error));
    return db_end(db, ok, error);
}

/* If there is no database yet, validate in memory first, so that a typo creates no file. */
struct db *run_request_store(const struct arguments *arguments,
                             const struct tournament_request *request, struct unpack_cache *cache,
                             struct tournament *tournament, struct error *error)
{
    struct tournament draft = {0};
    struct bot_list *bot_list = NULL;
    struct strings bots = typed_bots(arguments);
    struct db *db = db_open(database_path(arguments), DB_READ_OR_EMPTY, error);
    if (db && description_read(db, request, &draft, error)
        && check_shard(arguments, request, &draft, error) && require_confinement(arguments, error))
        bot_list = read_bot_list(db, arguments, request->game, bots.items, bots.count, error);
    strings_free(&bots);
    tournament_free(&draft);
    bool ok = bot_list
              && (!db_is_placeholder(db)
                  || store_description(db, request, bot_list, NULL, &draft, error));
    tournament_free(&draft);
    db_close(db);
    db = ok ? db_open(database_path(arguments), DB_WRITE_OR_CREATE, error) : NULL;
    if (db && !store_description(db, request, bot_list, cache, tournament, error)) {
        db_close(db);
        db = NULL;
    }
    bot_list_destroy(bot_list);
    return db;
}

void run_request_free(struct tournament_request *request)
{
    strings_free(&request->assignments);
    strings_free(&request->seed_list);
    strings_free(&request->ranges);
}
