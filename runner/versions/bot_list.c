#include "runner/versions/bot_list.h"

#include "base/text.h"
#include "runner/versions/bot_lookup.h"
#include "runner/versions/build/bot_config.h"
#include "runner/versions/build/build.h"
#include "runner/versions/parameters.h"
#include "runner/versions/protocol.h"

#include <stdlib.h>

/* A version that is not registered yet. */
struct pending_version {
    const struct listed_bot *bot;
    char *parameters;
    struct hash hash;
};

struct bot_list {
    const struct game *game;
    char *note;
    struct listed_bot *bots;
    size_t bot_count;
    struct pending_version *pending; /* parallel to `entries` */
    struct bot_list_entry *entries;
    size_t entry_count;
};

static bool fail_twice(const struct pending_version *pending, bool in_sweep, struct error *error)
{
    if (in_sweep)
        return fail_usage(error, "the sweep gives %s twice", pending->parameters);
    return fail_usage(error,
                      "this version of '%s' is entered twice; to play it against itself, give it "
                      "a second name, as in twin=%s",
                      pending->bot->name, pending->bot->name);
}

static bool add_entry(struct bot_list *list, const struct listed_bot *bot,
                      const struct strings *parameters, bool variant, struct error *error)
{
    size_t at = list->entry_count++;
    struct pending_version *added = &list->pending[at];
    *added = (struct pending_version){.bot = bot, .parameters = parameters_text(parameters)};
    added->hash = version_hash(&bot->build, added->parameters);
    list->entries[at].variant = variant;
    for (const struct pending_version *earlier = list->pending; earlier < added; earlier++)
        if (text_equal(earlier->bot->name, bot->name)
            && text_equal(earlier->hash.hex, added->hash.hex))
            return fail_twice(added, earlier->bot == bot, error);
    return true;
}

static bool add_entries(struct bot_list *list, const struct listed_bot *bot,
                        const struct strings *sweeps, struct error *error)
{
    struct strings combinations = {0};
    bool ok = sweeps_combine(sweeps, &combinations, error);
    for (size_t i = 0; ok && i < combinations.count; i++) {
        struct strings parameters = {0};
        strings_add_all(&parameters, &bot->parameters);
        ok = parameters_read(&parameters, combinations.items[i], error)
             && parameters_check(&parameters, &bot->probe, error)
             && add_entry(list, bot, &parameters, sweeps->count > 0, error);
        strings_free(&parameters);
    }
    strings_free(&combinations);
    return ok;
}

static bool examine_plugin(const struct launch *launch, const struct bot_list_request *request,
                           struct probe *probe, struct error *error)
{
    if (!probe_plugin(launch, request->trusted, probe, error))
        return false;
    if (probe->outcome == PROBE_REFUSED)
        return fail_usage(error, "%s", probe->cause);
    return probe->outcome == PROBE_CRASHED || text_equal(probe->game, request->game->name)
           || fail_usage(error, "it plays %s, not %s", probe->game, request->game->name);
}

static bool find_protocol(struct listed_bot *bot, const struct launch *launch, struct db *db,
                          const struct bot_list_request *request, struct error *error)
{
    if (!request->settings || launch->plugin)
        return true;
    struct launch configured = *launch;
    configured.parameters = (struct strings){0};
    strings_add_all(&configured.parameters, &bot->parameters);
    parameters_add_defaults(&configured.parameters, &bot->probe);
    bool ok = versions_recall_protocol(db, request->game->name, &bot->build, error)
              && protocol_find(&bot->build, &configured, request->settings, request->trusted, NULL,
                               error);
    strings_free(&configured.parameters);
    return ok;
}

/* The parameters in a command's sensei.json stand in for those that a plugin would declare. */
static bool examine_command(struct listed_bot *bot, const struct game *game, struct error *error)
{
    struct bot_config config;
    bool ok = bot_config_of_build(&bot->build, &config, error);
    if (ok && config.has_parameters) {
        bot->probe = config.declared;
        bot->probe.game = alloc_text(game->name);
        config.declared = (struct probe){0};
    }
    bot_config_free(&config);
    return ok;
}

/* Unpacks and probes the bot, so that whatever would keep it from starting shows now. */
static bool check_bot(struct listed_bot *bot, struct unpack_cache *cache, struct db *db,
                      const struct bot_list_request *request, struct error *error)
{
    if (request->refuses_uploads && !build_check_not_uploaded(&bot->build, error))
        return false;
    const struct launch *launch = unpack_cache_launch_build(cache, db, &bot->build, "", error);
    if (!launch
        || !(launch->plugin ? examine_plugin(launch, request, &bot->probe, error)
                            : examine_command(bot, request->game, error))
        || !parameters_check(&bot->parameters, &bot->probe, error)
        || !find_protocol(bot, launch, db, request, error))
        return false;
    free(bot->build.recipe.parameters);
    bot->build.recipe.parameters = parameters_text(&bot->parameters);
    return true;
}

static bool check_all(struct bot_list *list, struct db *db, const struct bot_list_request *request,
                      struct error *error)
{
    static const struct strings no_sweeps;
    struct unpack_cache *cache = unpack_cache_create(request->trusted, error);
    bool ok = cache;
    for (size_t i = 0; ok && i < list->bot_count; i++) {
        struct listed_bot *bot = &list->bots[i];
        ok = (check_bot(bot, cache, db, request, error)
              && add_entries(list, bot, i == 0 ? &request->sweeps : &no_sweeps, error))
             || fail_for_bot(error, request->bots.items[i]);
    }
    unpack_cache_destroy(cache);
    return ok;
}

static bool check_request(const struct bot_list_request *request, struct error *error)
{
    if (request->sweeps.count > 0 && request->bots.count == 0)
        return fail_usage(error, "--sweep is for the first bot, and there is none");
    return !request->note || bot_check_note(request->note, error);
}

struct bot_list *bot_list_read(struct db *db, const struct bot_list_request *request,
                               struct error *error)
{
    size_t count = request->bots.count, most_entries = count + SWEEP_MOST_VARIANTS;
    struct bot_list *list = alloc_zeroed(1, sizeof *list);
    *list = (struct bot_list){
        .game = request->game,
        .note = request->note ? alloc_text(request->note) : NULL,
        .bots = alloc_zeroed(count, sizeof *list->bots),
        .bot_count = count,
        .pending = alloc_zeroed(most_entries, sizeof *list->pending),
        .entries = alloc_zeroed(most_entries, sizeof *list->entries),
    };
    if (check_request(request, error) && bot_lookup_all(db, request, list->bots, error)
        && check_all(list, db, request, error))
        return list;
    bot_list_destroy(list);
    return NULL;
}

bool bot_list_register(struct bot_list *list, struct db *db, struct error *error)
{
    if (!db_begin(db, error))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < list->entry_count; i++) {
        const struct pending_version *pending = &list->pending[i];
        struct new_version version = {
            .game = list->game->name,
            .name = pending->bot->name,
            .parameters = pending->parameters,
            .note = pending->bot->build.recipe.is_bundled ? NULL : list->note,
            .hash = pending->hash,
            .build = &pending->bot->build,
            .is_newest = pending->bot->is_newest,
        };
        ok = versions_store(db, &version, &list->entries[i].version_id, error);
    }
    return db_end(db, ok, error);
}

const struct bot_list_entry *bot_list_entries(const struct bot_list *list, size_t *count)
{
    *count = list->entry_count;
    return list->entries;
}

const char *bot_list_first_name(const struct bot_list *list)
{
    return list->bots[0].name;
}

const struct probe *bot_list_first_probe(const struct bot_list *list)
{
    return &list->bots[0].probe;
}

const struct launch *bot_list_launch_first(const struct bot_list *list, struct unpack_cache *cache,
                                           const struct db *db, struct error *error)
{
    const struct pending_version *first = &list->pending[0];
    return unpack_cache_launch_build(cache, db, &first->bot->build, first->parameters, error);
}

void bot_list_destroy(struct bot_list *list)
{
    if (!list)
        return;
    for (size_t i = 0; i < list->bot_count; i++)
        listed_bot_free(&list->bots[i]);
    for (size_t i = 0; i < list->entry_count; i++)
        free(list->pending[i].parameters);
    free(list->bots);
    free(list->pending);
    free(list->entries);
    free(list->note);
    free(list);
}
