#include "runner/ladder/final.h"

#include "base/interrupt.h"
#include "base/text.h"
#include "db/tables/ladder_finals.h"
#include "db/tables/ladders.h"
#include "runner/standings/analysis.h"
#include "runner/standings/standings.h"
#include "runner/tournament/final_tournament.h"
#include "runner/tournament/seating.h"

#include <stdlib.h>
#include <sys/param.h>

struct final_watch {
    struct db *db;
    int64_t ladder_id;
    struct ladder_final final;
    size_t entry_count;
    const struct supervisor_options *options; /* the caller's */
    _Atomic bool must_stop;
};

bool ladder_final_can_be_drawn(const struct playing_versions *versions)
{
    int playing = 0, placed = 0, unplaceable = 0, least = MIN(versions->ladder->seats, 2);
    for (size_t i = 0; i < versions->count; i++) {
        const struct playing_version *version = &versions->items[i];
        if (version->is_retired)
            continue;
        playing++;
        placed += version->games >= LADDER_PLACEMENT_GAMES;
        unplaceable += playing_version_is_unplaceable(version);
    }
    return playing < least || (placed >= least && placed + unplaceable == playing);
}

bool ladder_final_tell_of_delay(const struct playing_versions *versions)
{
    struct buffer labels = {0};
    for (size_t i = 0; i < versions->count; i++) {
        const struct playing_version *version = &versions->items[i];
        if (version->games < LADDER_PLACEMENT_GAMES && version->failure_streak > 1)
            buffer_printf(&labels, "%s, ", version->label);
    }
    bool is_delayed = labels.length > 0;
    if (is_delayed)
        play_report_say(versions->report,
                        "the final waits for %swhose games fail.\nIt soon starts regardless if "
                        "other games succeed. If none do, mend the cause or remove a player.",
                        labels.bytes);
    buffer_free(&labels);
    return is_delayed;
}

static bool is_house(const struct standing *bot)
{
    return json_flag(bot->row, "house");
}

/* Adds the best `count` of the placed house bots, or of the other placed versions. Whoever ties
 * with the last is in too. */
static void add_best(const struct standings *standings, bool house, size_t count,
                     struct tournament *final)
{
    const struct standing *last = NULL;
    for (size_t i = 0, added = 0; i < standings->count; i++) {
        const struct standing *bot = &standings->bots[i];
        bool is_tied = last && bot->ranked && bot->group == last->group && bot->rank == last->rank;
        if (bot->scores.count < LADDER_PLACEMENT_GAMES || is_house(bot) != house
            || (added >= count && !is_tied))
            continue;
        tournament_add_entrant(final, (struct entrant){.version_id = bot->version_id});
        added++;
        last = bot;
    }
}

static void choose_finalists(const struct standings *standings, size_t most,
                             struct tournament *final)
{
    size_t seats = (size_t)standings->tournament->seats;
    add_best(standings, false, most, final);
    if (final->entrant_count == 0)
        add_best(standings, true, MAX(most, seats), final);
    else if (final->entrant_count < seats)
        add_best(standings, true, seats - final->entrant_count, final);
}

/* As many as give each finalist that many games. */
static int64_t count_seeds(const struct tournament *final, int seats, int64_t games_each)
{
    size_t bots = final->entrant_count, games_a_seed = seats == 1 ? 1 : 2 * (bots - 1);
    if (seats > 2) {
        int64_t *ids = alloc_zeroed(bots, sizeof *ids);
        for (size_t i = 0; i < bots; i++)
            ids[i] = final->entrants[i].version_id;
        struct tables tables = seating_tables(ids, bots, seats);
        games_a_seed = tables.count * (size_t)seats * MIN((size_t)seats, bots) / bots;
        free(tables.items);
        free(ids);
    }
    return (games_each - 1) / (int64_t)MAX(games_a_seed, 1) + 1;
}

static bool store_final(struct db *db, const struct tournament *ladder,
                        const struct ladder_setup *setup, struct error *error)
{
    struct standings standings = {0};
    struct tournament final = {0};
    struct settings settings;
    bool ok = settings_from_json(&settings, ladder->game, ladder->options, error)
              && standings_load_playing(db, ladder, &standings, error);
    if (ok)
        choose_finalists(&standings, (size_t)setup->final_players, &final);
    if (ok && final.entrant_count >= (size_t)MIN(ladder->seats, 2))
        ok = final_tournament_store(db, ladder->name, &settings,
                                    count_seeds(&final, ladder->seats, setup->final_games), &final,
                                    error)
             && ladder_final_set(db, ladder->id, final.id, error)
             && tournament_mark_latest(db, ladder->id, error);
    else if (ok)
        ok = ladder_final_finish(db, ladder->id, "", error);
    standings_free(&standings);
    tournament_free(&final);
    return ok;
}

/* Since the caller looked, the host may have reopened the ladder, or even added a bot and closed it
 * again. So both are checked within the transaction. */
static bool draw(const struct playing_versions *versions, struct error *error)
{
    struct db *db = versions->db;
    const struct tournament *ladder = versions->ladder;
    struct ladder_setup setup;
    struct ladder_entries entries = {0};
    if (!analysis_store(db, ladder, error) || !db_begin(db, error))
        return false;
    bool ok = ladder_load_setup(db, ladder->id, &setup, error)
              && ladder_load_entries(db, ladder->id, &entries, error);
    if (ok && setup.is_closed && playing_versions_include(versions, &entries))
        ok = store_final(db, ladder, &setup, error);
    free(entries.items);
    return db_end(db, ok, error);
}

static bool count_entries(struct db *db, int64_t ladder_id, size_t *count, struct error *error)
{
    struct ladder_entries entries;
    bool ok = ladder_load_entries(db, ladder_id, &entries, error);
    *count = entries.count;
    free(entries.items);
    return ok;
}

/* A read that fails stops play too, and is reported when the next call reads the same. */
static void watch_host(void *context, const struct progress *progress)
{
    struct final_watch *watch = context;
    const struct supervisor_options *options = watch->options;
    options->on_progress(options->context, progress);
    struct ladder_setup setup;
    struct ladder_final final;
    size_t entry_count;
    struct error ignored;
    bool is_unchanged = ladder_load_setup(watch->db, watch->ladder_id, &setup, &ignored)
                        && ladder_final_load(watch->db, watch->ladder_id, &final, &ignored)
                        && count_entries(watch->db, watch->ladder_id, &entry_count, &ignored)
                        && !setup.paused && text_equal(final.name, watch->final.name)
                        && entry_count == watch->entry_count;
    if (!is_unchanged || (options->cancelled && *options->cancelled))
        watch->must_stop = true;
    else if (*final.problem && progress->stored > 0)
        ladder_final_save_problem(watch->db, watch->ladder_id, "", &ignored);
}

static bool play(struct final_watch *watch, struct error *error)
{
    struct supervisor_options options = {.jobs = watch->options->jobs,
                                         .trusted = watch->options->trusted,
                                         .on_progress = watch_host,
                                         .context = watch,
                                         .cancelled = &watch->must_stop};
    if (!count_entries(watch->db, watch->ladder_id, &watch->entry_count, error))
        return false;
    if (final_tournament_play(watch->db, watch->final.name, options, error))
        return ladder_final_finish(watch->db, watch->ladder_id, watch->final.name, error);
    return error->kind == ERROR_INTERRUPTED && !interrupt_requested();
}

bool ladder_final_play(const struct playing_versions *versions,
                       const struct supervisor_options *options, bool *is_over, struct error *error)
{
    struct db *db = versions->db;
    const struct tournament *ladder = versions->ladder;
    struct final_watch watch = {db, ladder->id, .options = options};
    struct ladder_final *final = &watch.final;
    struct ladder_setup setup;
    bool ok = ladder_load_setup(db, ladder->id, &setup, error)
              && ladder_final_load(db, ladder->id, final, error);
    bool goes_on = ok && !setup.paused && !final->is_over;
    if (goes_on && !*final->name)
        ok = draw(versions, error) && ladder_final_load(db, ladder->id, final, error);
    if (goes_on && ok && *final->name)
        ok = play(&watch, error) && ladder_final_load(db, ladder->id, final, error);
    *is_over = ok && final->is_over;
    struct error ignored; /* the caller reports the first failure */
    if (!ok && error->kind != ERROR_INTERRUPTED)
        ladder_final_save_problem(db, ladder->id, error->text, &ignored);
    return ok;
}

static bool is_entered(const struct ladder_entries *entries, int64_t version_id)
{
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i].version_id == version_id)
            return true;
    return false;
}

bool ladder_final_withdraw_retired(struct db *db, int64_t ladder_id, struct error *error)
{
    struct ladder_final final;
    if (!ladder_final_load(db, ladder_id, &final, error))
        return false;
    if (!*final.name)
        return true;
    struct tournament tournament = {0};
    struct ladder_entries entries;
    bool ok = ladder_load_entries(db, ladder_id, &entries, error)
              && tournament_load(db, final.name, &tournament, error);
    for (size_t i = 0; i < tournament.entrant_count; i++)
        tournament.entrants[i].withdrawn |=
            !is_entered(&entries, tournament.entrants[i].version_id);
    ok = ok && tournament_save(db, &tournament, error);
    tournament_free(&tournament);
    free(entries.items);
    return ok;
}
