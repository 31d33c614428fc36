#include "cli/ladder_request.h"

#include "base/text.h"
#include "cli/bot_flags.h"
#include "db/tables/ladders.h"
#include "runner/ladder/handouts.h"
#include "runner/ladder/house_entries.h"
#include "runner/ladder/ladder_description.h"
#include "runner/ladder/play.h"

#include <stdlib.h>
#include <unistd.h>

const struct flag ladder_flags[] = {
    {"closes", "TIME", "a ladder's deadline, as in '2027-01-15 18:00'; a final then decides"},
    {"rules", "FILE", "show a ladder's players this text as the game's rules"},
    {"starter", "PATH", "offer a ladder's players this bot's file or folder (repeatable)"},
    {"disk-limit", "SIZE", "delete a ladder's oldest replays to keep the database near this (10G)"},
    {"jobs", "J", "a ladder's games at once (the cores, less one while it serves pages)"},
    {0},
};

static bool asks_only_changes(const struct arguments *arguments)
{
    return (flag_given(arguments, "retire") || flag_given(arguments, "restore"))
           && arguments->words.count == 1 && !flag_given(arguments, "games")
           && !flag_given(arguments, "listen") && !flag_given(arguments, "uploads")
           && !flag_given(arguments, "closes") && !flag_given(arguments, "rules")
           && !flag_given(arguments, "starter") && !flag_given(arguments, "disk-limit");
}

static bool read_bots(struct db *db, struct ladder_request *request, struct error *error)
{
    const struct arguments *arguments = request->arguments;
    size_t count = arguments->words.count - 1;
    if (count > MOST_ENTRANTS)
        return fail_too_many_bots(error, count);
    return require_confinement(arguments, error)
           && (request->bots = read_bot_list(db, arguments, request->tournament.game,
                                             arguments->words.items + 1, count, error));
}

/* The flag --rules shares its name with an option of Code Royale. */
static bool check_rules_flag(const struct arguments *arguments, const struct game *game,
                             struct error *error)
{
    const char *path = flag_text(arguments, "rules");
    for (int i = 0; path && i < game->option_count; i++)
        if (text_equal(game->options[i].name, "rules") && access(path, F_OK) != 0)
            return fail_usage(error,
                              "--rules takes a file to show to players, and there is no '%s'; "
                              "for the game's option, write --set rules=VALUE",
                              path);
    return true;
}

bool ladder_request_read(const struct arguments *arguments, struct ladder_request *request,
                         struct error *error)
{
    *request = (struct ladder_request){arguments,
                                       {find_typed_game(arguments, error), .is_ladder = true},
                                       .only_changes = asks_only_changes(arguments)};
    struct tournament_request *asked = &request->tournament;
    if (!asked->game || !check_rules_flag(arguments, asked->game, error))
        return false;
    request->default_name = alloc_format("%s-ladder", asked->game->name);
    asked->name =
        flag_given(arguments, "name") ? flag_text(arguments, "name") : request->default_name;
    flag_values(arguments, "set", &asked->assignments);
    struct tournament draft = {0};
    struct db *db = db_open(database_path(arguments), DB_READ_OR_EMPTY, error);
    bool ok = db && description_read(db, asked, &draft, error)
              && (request->only_changes || read_bots(db, request, error));
    request->is_running = ok && draft.id != 0 && db_is_claimed(db, draft.id);
    if (ok && request->only_changes && draft.id == 0)
        ok = fail_not_found(error, "there is no ladder '%s'; give its --name", asked->name);
    tournament_free(&draft);
    db_close(db);
    return ok;
}

static struct given_setup setup_given(const struct arguments *arguments)
{
    return (struct given_setup){flag_text(arguments, "closes"), flag_given(arguments, "uploads"),
                                flag_text(arguments, "disk-limit")};
}

/* So that a bot that cannot play is refused now, rather than tried again and again. */
static bool check_unpacking(struct db *db, const struct ladder_request *request,
                            struct error *error)
{
    size_t count;
    const struct bot_list_entry *entries = bot_list_entries(request->bots, &count);
    struct unpack_cache *cache =
        unpack_cache_create(flag_given(request->arguments, "trusted"), error);
    bool ok = cache;
    for (size_t i = 0; ok && i < count; i++)
        ok = unpack_cache_launch(cache, db, entries[i].version_id, error);
    unpack_cache_destroy(cache);
    return ok;
}

static bool check_enough_bots(struct db *db, const struct ladder_request *request,
                              const struct tournament *ladder, struct error *error)
{
    if (!flag_given(request->arguments, "games") || flag_given(request->arguments, "uploads")
        || request->is_running)
        return true;
    struct ladder_entries entries;
    bool ok = ladder_load_entries(db, ladder->id, &entries, error)
              && (entries.count >= (ladder->seats > 1 ? 2 : 1) || fail_too_few_bots(ladder, error));
    free(entries.items);
    return ok;
}

/* `flag` is "retire" or "restore". */
static bool change_entries(struct db *db, const struct arguments *arguments, const char *flag,
                           const struct tournament *ladder, struct strings *labels,
                           struct error *error)
{
    struct strings typed = {0};
    flag_values(arguments, flag, &typed);
    bool ok = true;
    for (size_t i = 0; ok && i < typed.count; i++)
        ok = (text_equal(flag, "retire") ? house_entries_retire : house_entries_restore)(
            db, ladder, typed.items[i], labels, error);
    strings_free(&typed);
    return ok;
}

static const cJSON *find_version(const cJSON *versions, int64_t version_id)
{
    const cJSON *version = versions->child;
    while (version && json_integer(version, "version_id") != version_id)
        version = version->next;
    return version;
}

static bool names_version(const struct bot_list *bots, int64_t version_id)
{
    size_t count = 0;
    const struct bot_list_entry *entries = bots ? bot_list_entries(bots, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (entries[i].version_id == version_id)
            return true;
    return false;
}

/* `before` and `now` are rows of ladder_list_house_bots. `flagged` has those of the two flags. */
static void describe_change(struct ladder_request *request, const cJSON *before, const cJSON *now,
                            const struct strings *flagged)
{
    const char *label = json_text(now, "label");
    bool plays = json_integer(now, "plays"), is_flagged = strings_contain(flagged, label);
    struct buffer *out = &request->changes;
    if (!before && plays)
        buffer_printf(out, "Entered %s.\n", label);
    else if (!before || plays != json_integer(before, "plays"))
        buffer_printf(out, plays ? "Restored %s.\n" : "Retired %s. Its games still count.\n",
                      label);
    else if (is_flagged)
        buffer_printf(out, plays ? "%s plays already.\n" : "%s is retired already.\n", label);
    else if (!plays && names_version(request->bots, json_integer(now, "version_id")))
        buffer_printf(out, "%s is retired; --restore %s brings it back.\n", label, label);
}

static void describe_late_bots(struct ladder_request *request, const cJSON *entered)
{
    size_t count = 0;
    const struct bot_list_entry *entries =
        request->bots ? bot_list_entries(request->bots, &count) : NULL;
    bool has_late = false;
    for (size_t i = 0; i < count; i++)
        has_late |= !find_version(entered, entries[i].version_id);
    if (has_late)
        buffer_add_text(&request->changes,
                        "The deadline has passed, so new or changed bots are not entered.\n");
}

static cJSON *list_house_bots(struct db *db, const struct ladder_request *request,
                              struct error *error)
{
    struct tournament draft;
    cJSON *versions = description_read(db, &request->tournament, &draft, error)
                          ? ladder_list_house_bots(db, draft.id, error)
                          : NULL;
    tournament_free(&draft);
    return versions;
}

static bool store_handouts(struct db *db, const struct arguments *arguments, int64_t ladder_id,
                           struct error *error)
{
    struct handout_paths paths = {.rules = flag_text(arguments, "rules")};
    flag_values(arguments, "starter", &paths.starters);
    bool ok = handouts_store(db, ladder_id, &paths, error);
    strings_free(&paths.starters);
    return ok;
}

static bool store_bots(struct db *db, const struct ladder_request *request,
                       struct tournament *ladder, struct error *error)
{
    if (request->only_changes)
        return tournament_load(db, request->tournament.name, ladder, error);
    struct given_setup given = setup_given(request->arguments);
    /* An upgrade or an edit that changes a house bot must not keep a contest from coming back. */
    bool skips_late_bots = given.uploads && !request->is_running;
    return ladder_description_store(db, &request->tournament, &given, request->bots,
                                    skips_late_bots, ladder, error)
           && store_handouts(db, request->arguments, ladder->id, error)
           && check_unpacking(db, request, error);
}

static bool store_in(struct db *db, struct ladder_request *request, struct tournament *ladder,
                     struct error *error)
{
    if (!db_begin(db, error))
        return false;
    struct strings flagged = {0};
    cJSON *before = list_house_bots(db, request, error), *after = NULL;
    bool ok = before && store_bots(db, request, ladder, error)
              && change_entries(db, request->arguments, "retire", ladder, &flagged, error)
              && change_entries(db, request->arguments, "restore", ladder, &flagged, error)
              && check_enough_bots(db, request, ladder, error)
              && (after = ladder_list_house_bots(db, ladder->id, error));
    buffer_free(&request->changes);
    for (const cJSON *now = ok ? after->child : NULL; now; now = now->next)
        describe_change(request, find_version(before, json_integer(now, "version_id")), now,
                        &flagged);
    if (ok)
        describe_late_bots(request, after);
    strings_free(&flagged);
    cJSON_Delete(before);
    cJSON_Delete(after);
    return db_end(db, ok, error);
}

/* If there is no database yet, validate in memory first. */
struct db *ladder_request_store(struct ladder_request *request, struct tournament *ladder,
                                struct error *error)
{
    const char *path = database_path(request->arguments);
    struct tournament draft = {0};
    struct db *db = db_open(path, DB_READ_OR_EMPTY, error);
    bool ok = db && (!db_is_placeholder(db) || store_in(db, request, &draft, error));
    tournament_free(&draft);
    db_close(db);
    db = ok ? db_open(path, DB_WRITE_OR_CREATE, error) : NULL;
    if (db && store_in(db, request, ladder, error))
        return db;
    db_close(db);
    return NULL;
}

void ladder_request_free(struct ladder_request *request)
{
    bot_list_destroy(request->bots);
    strings_free(&request->tournament.assignments);
    buffer_free(&request->changes);
    free(request->default_name);
}
