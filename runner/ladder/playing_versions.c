#include "runner/ladder/playing_versions.h"

#include "base/format.h"
#include "base/monotonic.h"
#include "runner/players/secrets.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

/* It doubles with each failure in a row, up to about a quarter of an hour. */
#define FIRST_SIT_OUT_NS (500 * NS_PER_MS)
enum { MOST_DOUBLINGS = 11, MOST_LONE_FAILURES = 5 };

void playing_versions_free(struct playing_versions *versions)
{
    free(versions->items);
    versions->items = NULL;
    versions->count = 0;
}

/* NULL if it does not play. */
static struct playing_version *find_version(const struct playing_versions *versions,
                                            int64_t version_id)
{
    for (size_t i = 0; i < versions->count; i++)
        if (versions->items[i].entry.version_id == version_id)
            return &versions->items[i];
    return NULL;
}

static void withhold(struct playing_versions *versions, struct playing_version *version)
{
    matchmaker_retire(versions->matchmaker, version->entry.version_id);
    version->is_ready = false;
}

/* Its length is partly left to chance. Otherwise the versions of a failed game would all come back
 * at once, and in a small field never play without the one that made it fail. */
static void sit_out(struct playing_versions *versions, struct playing_version *version)
{
    withhold(versions, version);
    uint64_t half_ns = (uint64_t)(FIRST_SIT_OUT_NS << version->failure_streak) / 2;
    version->sits_out_until_ns = monotonic_ns() + (int64_t)(half_ns + secret_seed() % half_ns);
    version->failure_streak = MIN(version->failure_streak + 1, MOST_DOUBLINGS);
    version->failures++;
    version->lone_failures += versions->ended > version->ended_at_failure;
    version->ended_at_failure = versions->ended;
    versions->wants_other_games |= version->games < LADDER_PLACEMENT_GAMES;
}

bool playing_version_is_unplaceable(const struct playing_version *version)
{
    return version->games < LADDER_PLACEMENT_GAMES && version->lone_failures >= MOST_LONE_FAILURES;
}

static bool add_version(struct playing_versions *versions, struct ladder_entry entry,
                        struct error *error)
{
    cJSON *row = versions_get(versions->db, entry.version_id, error);
    if (!row)
        return false;
    versions->items = alloc_resize(versions->items, versions->count + 1, sizeof *versions->items);
    struct playing_version *version = &versions->items[versions->count++];
    *version = (struct playing_version){.entry = entry};
    snprintf(version->label, sizeof version->label, "%s@%" PRId64, json_text(row, "bot"),
             json_integer(row, "version"));
    cJSON_Delete(row);
    versions->has_news = true;
    return true;
}

static void remove_retired(struct playing_versions *versions)
{
    size_t kept = 0;
    for (size_t i = 0; i < versions->count; i++) {
        struct playing_version *version = &versions->items[i];
        versions->has_news |= version->is_retired;
        if (version->is_retired)
            withhold(versions, version);
        if (!version->is_retired || version->in_play > 0)
            versions->items[kept++] = *version;
        else if (version->is_unpacked)
            unpack_cache_release(versions->cache, version->entry.version_id);
    }
    versions->count = kept;
}

static bool read_entries(struct playing_versions *versions, struct error *error)
{
    struct ladder_entries entries;
    bool ok = ladder_load_entries(versions->db, versions->ladder->id, &entries, error);
    for (size_t i = 0; ok && i < versions->count; i++)
        versions->items[i].is_retired = true;
    for (size_t i = 0; ok && i < entries.count; i++) {
        /* Mostly the two lists are the same. */
        int64_t id = entries.items[i].version_id;
        struct playing_version *known =
            i < versions->count && versions->items[i].entry.version_id == id
                ? &versions->items[i]
                : find_version(versions, id);
        if (known)
            known->is_retired = false;
        else
            ok = add_version(versions, entries.items[i], error);
    }
    free(entries.items);
    if (ok)
        remove_retired(versions);
    return ok;
}

bool playing_versions_include(const struct playing_versions *versions,
                              const struct ladder_entries *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        const struct playing_version *known = find_version(versions, entries->items[i].version_id);
        if (!known || known->is_retired)
            return false;
    }
    return true;
}

static struct fitted_version fitted_from(const struct standings *standings, int64_t version_id)
{
    const struct standing *bot = standings_find(standings, version_id);
    if (!bot)
        return (struct fitted_version){.id = version_id, .rating = NO_ESTIMATE};
    return (struct fitted_version){version_id, bot->scores.count, bot->rating,
                                   isnan(bot->rating.value) ? 0 : bot->group + 1};
}

/* After a failure its copy may have lost a file, as to a cleaner of temporary folders. */
static bool unpack(struct playing_versions *versions, struct playing_version *version,
                   struct error *error)
{
    int64_t id = version->entry.version_id;
    bool was_damaged;
    if (version->is_unpacked)
        return unpack_cache_repair(versions->cache, versions->db, id, &was_damaged, error);
    version->is_unpacked = unpack_cache_launch(versions->cache, versions->db, id, error);
    return version->is_unpacked;
}

static bool make_ready(struct playing_versions *versions, struct playing_version *version,
                       const struct standings *standings, struct error *error)
{
    if (!unpack(versions, version, error)) {
        if (versions->stops_at_failure)
            return false;
        sit_out(versions, version);
        play_report_trouble(versions->report, error, version->failures);
        return true;
    }
    struct ladder_entry entry = version->entry;
    struct fitted_version fitted = fitted_from(standings, entry.version_id);
    /* Each of the host's versions has a share of its own. */
    matchmaker_enter(versions->matchmaker, fitted,
                     entry.player == LADDER_HOUSE ? -entry.version_id : entry.player);
    version->is_ready = true;
    version->games = fitted.games;
    version->awaits_rank |= fitted.games < LADDER_PLACEMENT_GAMES;
    return true;
}

bool playing_versions_follow(struct playing_versions *versions, struct error *error)
{
    struct standings standings = {0};
    bool ok = read_entries(versions, error), is_loaded = false;
    int64_t now_ns = monotonic_ns();
    for (size_t i = 0; ok && i < versions->count; i++) {
        struct playing_version *version = &versions->items[i];
        if (version->is_ready || version->is_retired || now_ns < version->sits_out_until_ns)
            continue;
        is_loaded =
            is_loaded || standings_load_playing(versions->db, versions->ladder, &standings, error);
        ok = is_loaded && make_ready(versions, version, &standings, error);
    }
    standings_free(&standings);
    return ok;
}

static void tell_rank(struct playing_versions *versions, const struct playing_version *version,
                      const struct standings *standings, const struct standing *bot)
{
    size_t ranked = 0;
    for (size_t i = 0; i < standings->count; i++)
        ranked += standings->bots[i].ranked;
    bool is_elo = standings->kind == STANDINGS_DUEL;
    play_report_say(
        versions->report, "%s is placed at rank %d of %zu, with %s%s%s", version->label, bot->rank,
        ranked, is_elo ? "" : "a mean of ",
        (is_elo ? format_signed(round(bot->rating.value)) : format_number(bot->rating.value)).text,
        is_elo ? " Elo" : "");
}

bool playing_versions_rate(struct playing_versions *versions, struct error *error)
{
    struct standings standings;
    bool ok = standings_load_playing(versions->db, versions->ladder, &standings, error);
    for (size_t i = 0; ok && i < standings.count; i++) {
        const struct standing *bot = &standings.bots[i];
        struct playing_version *version = find_version(versions, bot->version_id);
        if (!version)
            continue;
        matchmaker_rate(versions->matchmaker, fitted_from(&standings, bot->version_id));
        version->games = bot->scores.count;
        if (version->awaits_rank && version->games >= LADDER_PLACEMENT_GAMES && bot->ranked) {
            version->awaits_rank = false;
            tell_rank(versions, version, &standings, bot);
        }
    }
    standings_free(&standings);
    versions->has_news = !ok;
    return ok;
}

/* Each version of the game once, and then NULL. Those that are not known are left out. */
struct seated_versions {
    struct playing_version *items[GAME_MAX_SEATS + 1];
};

static struct seated_versions find_seated(const struct playing_versions *versions,
                                          const struct lineup *game)
{
    struct seated_versions seated = {{0}};
    struct lineup earlier = {{0}};
    for (int seat = 0, count = 0; seat < versions->ladder->seats; seat++) {
        int64_t id = game->version_ids[seat];
        if (!lineup_has(&earlier, id) && (seated.items[count] = find_version(versions, id)))
            count++;
        earlier.version_ids[seat] = id;
    }
    return seated;
}

bool playing_versions_are_ready(const struct playing_versions *versions, const struct lineup *game)
{
    for (int seat = 0; seat < versions->ladder->seats; seat++) {
        const struct playing_version *version = find_version(versions, game->version_ids[seat]);
        if (!version || !version->is_ready)
            return false;
    }
    return true;
}

void playing_versions_begin_game(struct playing_versions *versions, const struct lineup *game)
{
    struct seated_versions seated = find_seated(versions, game);
    for (struct playing_version **at = seated.items; *at; at++)
        (*at)->in_play++;
}

void playing_versions_end_game(struct playing_versions *versions, const struct lineup *game)
{
    struct seated_versions seated = find_seated(versions, game);
    for (struct playing_version **at = seated.items; *at; at++) {
        (*at)->in_play--;
        (*at)->failure_streak = (*at)->lone_failures = 0;
        versions->has_news |= ++(*at)->games == LADDER_PLACEMENT_GAMES;
    }
    versions->ended++;
}

/* Nothing says which version set the failure off. So those that have failed most often in a row sit
 * out, which soon leaves the others alone. */
void playing_versions_fail_game(struct playing_versions *versions, const struct lineup *game,
                                const char *failure)
{
    struct seated_versions seated = find_seated(versions, game);
    struct error trouble;
    error_set(&trouble, ERROR_FAILED, "a game of");
    int longest_streak = 0;
    for (struct playing_version **at = seated.items; *at; at++) {
        (*at)->in_play--;
        longest_streak = MAX(longest_streak, (*at)->failure_streak);
        error_append(&trouble, "%s%s",
                     at == seated.items ? " "
                     : at[1]            ? ", "
                                        : " and ",
                     (*at)->label);
    }
    error_append(&trouble, " failed: %s", failure);
    int64_t count = 0;
    for (struct playing_version **at = seated.items; *at; at++) {
        if ((*at)->is_ready && (*at)->failure_streak == longest_streak) {
            sit_out(versions, *at);
            count = MAX(count, (*at)->failures);
        }
    }
    matchmaker_drop(versions->matchmaker, game);
    play_report_trouble(versions->report, &trouble, count);
}

void playing_versions_abandon_games(struct playing_versions *versions)
{
    for (size_t i = 0; i < versions->count; i++)
        versions->items[i].in_play = 0;
    matchmaker_drop_all(versions->matchmaker);
}
