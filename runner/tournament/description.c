#include "runner/tournament/description.h"

#include "base/text.h"
#include "runner/games/outside_games.h"
#include "runner/games/settings.h"
#include "runner/referees/referee.h"
#include "runner/standings/comparison.h"
#include "runner/tournament/formats.h"
#include "runner/tournament/seeds.h"

#include <stdlib.h>
#include <sys/param.h>

static const char *asked_format(const struct tournament_request *request)
{
    return request->opponents > 0 ? POOL_FORMAT : request->format;
}

static cJSON *new_test(const struct tournament_request *request, int seats)
{
    struct sequential_settings defaults = sequential_defaults(seats > 1);
    defaults.cap = json_number_or_nan(request->test, "cap"); /* which decides the guard */
    if (method_for(seats, request->opponents) == METHOD_SHARES)
        defaults.budget = BUDGET_BY_SHARES;
    cJSON *test = test_settings_to_json(&defaults);
    for (const cJSON *given = request->test->child; given; given = given->next)
        json_set(test, given->string, cJSON_Duplicate(given, true));
    return test;
}

static bool check_opponents(const struct tournament_request *request,
                            const struct settings *settings, struct error *error)
{
    return request->opponents == 0 || settings_seats(settings) > 1
           || fail_usage(error,
                         "%s is played alone, so there is nobody to play --against; without it, "
                         "the two bots are compared by their scores on the same seeds",
                         request->game->name);
}

static const char *kind_of(const struct tournament_request *request)
{
    if (request->is_ladder)
        return "ladder";
    return request->is_tuning ? "tuning" : request->test ? "comparison" : "tournament";
}

static bool start_new(const struct tournament_request *request, size_t bots,
                      struct tournament *tournament, struct error *error)
{
    struct settings settings = settings_defaults(request->game);
    if (request->game->referee && !request->test && !request->is_tuning)
        settings.values[REFEREED_OPTION_SEATS] =
            format_default_seats(request->game, request->format, bots);
    const struct format *format = settings_assign(&settings, &request->assignments, error)
                                          && check_opponents(request, &settings, error)
                                      ? format_find(&settings, asked_format(request), error)
                                      : NULL;
    if (!format)
        return false;
    *tournament = (struct tournament){
        .name = request->name ? alloc_text(request->name) : NULL,
        .kind = alloc_text(kind_of(request)),
        .game = alloc_text(request->game->name),
        .format = alloc_text(request->is_ladder ? "ladder" : format->name),
        .seats = settings_seats(&settings),
        .options = settings_to_json(&settings),
    };
    if (request->test)
        tournament->test = new_test(request, tournament->seats);
    return true;
}

static bool check_same(const struct tournament *tournament, const char *what, const char *stored,
                       const char *asked, struct error *error)
{
    return !asked || text_equal(stored, asked)
           || fail_other_rules(error, tournament, what, stored, asked);
}

static bool check_same_options(const struct tournament_request *request,
                               const struct tournament *tournament, struct error *error)
{
    struct settings stored;
    if (!settings_from_json(&stored, tournament->game, tournament->options, error))
        return false;
    struct settings asked = stored;
    bool ok = referee_check_same(stored.game, request->game, tournament->name, error)
              && format_find(&stored, request->format, error)
              && check_same(tournament, "format", tournament->format, request->format, error)
              && settings_assign(&asked, &request->assignments, error);
    for (int i = 0; ok && i < stored.game->option_count; i++)
        ok = check_same(tournament, stored.game->options[i].name,
                        settings_value_text(&stored, i).text, settings_value_text(&asked, i).text,
                        error);
    return ok;
}

static bool check_same_test(const struct tournament_request *request,
                            const struct tournament *tournament, struct error *error)
{
    bool ok = true;
    for (const cJSON *given = request->test->child; ok && given; given = given->next) {
        const cJSON *value = json_get(tournament->test, given->string);
        char *stored = value && !cJSON_IsNull(value) ? json_print(value) : alloc_text("by default");
        char *asked = json_print(given);
        ok = check_same(tournament, given->string, stored, asked, error);
        free(stored);
        free(asked);
    }
    return ok;
}

bool fail_is_ladder(struct error *error, const struct tournament *ladder)
{
    return fail_usage(error,
                      "'%s' is a ladder, which only 'sensei ladder %s' with that --name plays or "
                      "changes",
                      ladder->name, ladder->game);
}

static bool check_same_rules(const struct tournament_request *request,
                             const struct tournament *tournament, struct error *error)
{
    if (tournament_is_ladder(tournament) && !request->is_ladder)
        return fail_is_ladder(error, tournament);
    return check_same(tournament, "kind", tournament->kind, kind_of(request), error)
           && check_same(tournament, "game", tournament->game, request->game->name, error)
           && check_same_options(request, tournament, error)
           && (!request->test || check_same_test(request, tournament, error));
}

static bool read_for_bots(struct db *db, const struct tournament_request *request, size_t bots,
                          struct tournament *tournament, struct error *error)
{
    *tournament = (struct tournament){0};
    if (request->name && !tournament_check_name(request->name, error))
        return false;
    bool stored = request->name && tournament_load(db, request->name, tournament, error);
    if (request->name && !stored && error->kind != ERROR_NOT_FOUND)
        return false;
    return (stored ? check_same_rules(request, tournament, error)
                   : start_new(request, bots, tournament, error))
           && (request->is_ladder || seeds_apply(request, tournament, error));
}

bool description_read(struct db *db, const struct tournament_request *request,
                      struct tournament *tournament, struct error *error)
{
    return read_for_bots(db, request, 0, tournament, error);
}

/* A sweep's variants never meet, so they count as one. */
static size_t count_bots_that_meet(const struct bot_list *bot_list)
{
    size_t count, bots = 0;
    const struct bot_list_entry *entries = bot_list_entries(bot_list, &count);
    for (size_t i = 0; i < count; i++)
        bots += i == 0 || !entries[i].variant;
    return bots;
}

static bool check_same_sides(const struct tournament *tournament,
                             const struct bot_list_entry *entries, size_t count,
                             struct error *error)
{
    static const char *const changes[] = {"another candidate", "another baseline",
                                          "other opponents, or another order of them"};
    size_t same = 0;
    while (same < MIN(count, tournament->entrant_count)
           && tournament->entrants[same].version_id == entries[same].version_id)
        same++;
    return tournament->id == 0 || same == MAX(count, tournament->entrant_count)
           || fail_usage(error,
                         "'%s' has %s, and a test cannot change its bots; go on with "
                         "'sensei resume', or give another --name",
                         tournament->name, changes[MIN(same, COMPARED_SIDES)]);
}

static bool add_entrants(struct tournament *tournament, const struct bot_list *bot_list,
                         struct error *error)
{
    size_t count;
    const struct bot_list_entry *entries = bot_list_entries(bot_list, &count);
    if (tournament_is_comparison(tournament)
        && !check_same_sides(tournament, entries, count, error))
        return false;
    bool drawn = tournament->id != 0 && tournament_is_knockout(tournament);
    for (const struct bot_list_entry *entry = entries; entry < entries + count; entry++) {
        struct entrant *entrant = tournament_entrant(tournament, entry->version_id);
        if (!entrant && drawn)
            return fail_usage(error,
                              "'%s' is a knockout that has been drawn, so no bot or version can "
                              "join; go on with 'sensei resume', or give another --name",
                              tournament->name);
        if (entry->variant && tournament->seats > 1 && tournament_is_knockout(tournament))
            return fail_usage(error, "a sweep's variants do not play each other, so they cannot "
                                     "meet in a knockout");
        if (!entrant)
            tournament_add_entrant(tournament, (struct entrant){.version_id = entry->version_id,
                                                                .variant = entry->variant});
        else if (!drawn)
            entrant->withdrawn = false;
    }
    return true;
}

bool fail_too_many_bots(struct error *error, size_t count)
{
    return fail_usage(error, "a tournament takes at most %d bots, not %zu", MOST_ENTRANTS, count);
}

static bool check_entrants(const struct tournament *tournament, struct error *error)
{
    struct settings settings;
    if (!settings_from_json(&settings, tournament->game, tournament->options, error))
        return false;
    const struct format *format = format_find(&settings, tournament->format, error);
    if (!format)
        return false;
    size_t count = tournament->entrant_count, non_variants = 0;
    for (size_t i = 0; i < count; i++)
        non_variants += !tournament->entrants[i].variant;
    if (count == 0)
        return fail_usage(error, "a new tournament needs bots: sensei run %s BOT...",
                          tournament->game);
    if (count < format->least_bots)
        return fail_usage(error,
                          "the format '%s' needs at least %zu bots; to have one meet itself, name "
                          "it again as twin=BOT",
                          format->name, format->least_bots);
    if (count > MOST_ENTRANTS)
        return fail_too_many_bots(error, count);
    if (non_variants == 0 && tournament->seats > 1)
        return fail_usage(error, "a sweep's variants do not play each other; name an opponent");
    return true;
}

bool description_store(struct db *db, const struct tournament_request *request,
                       struct bot_list *bot_list, struct tournament *tournament,
                       struct error *error)
{
    *tournament = (struct tournament){0};
    if (!db_begin(db, error))
        return false;
    struct tournament draft = {0};
    bool ok = bot_list_register(bot_list, db, error)
              && read_for_bots(db, request, count_bots_that_meet(bot_list), &draft, error)
              && add_entrants(&draft, bot_list, error) && check_entrants(&draft, error)
              && tournament_save(db, &draft, error)
              && tournament_load(db, draft.name, tournament, error);
    tournament_free(&draft);
    return db_end(db, ok, error);
}
