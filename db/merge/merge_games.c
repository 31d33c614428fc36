#include "db/merge/merge_games.h"

#include "base/compression.h"
#include "base/format.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "db/tables/games.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_CONFLICTS_SHOWN = 10, MOST_REPLIES_BYTES = 512 << 20 };
enum { COLUMN_ID, COLUMN_ROUND, COLUMN_SEED_INDEX, COLUMN_PLAYED_AT, COLUMN_HAS_OPTIONS };

/* A source's games, at the next one to take. */
struct source_cursor {
    const struct merge_source *source;
    sqlite3_stmt *query; /* NULL after the last */
    int64_t round, seed_index, taken;
};

struct game_import {
    struct db *db;
    const struct tournament *tournament;
    struct merged_tournament *totals;
    int64_t conflicts;
    struct buffer conflict_lines;
    const struct merge_source *conflicting; /* the source of the first conflict */
};

/* Another zlib may have compressed the same bytes differently. */
static bool have_same_replies(const struct seat_record *one, const struct seat_record *other)
{
    if (buffer_equal(&one->replies, &other->replies))
        return true;
    struct buffer first = {0}, second = {0};
    struct error ignored;
    bool same = unpack(&one->replies, MOST_REPLIES_BYTES, &first, &ignored)
                && unpack(&other->replies, MOST_REPLIES_BYTES, &second, &ignored)
                && buffer_equal(&first, &second);
    buffer_free(&first);
    buffer_free(&second);
    return same;
}

/* How their game differs from ours, for the caller to free; or NULL. */
static char *find_difference(const struct game_record *ours, const struct game_record *theirs)
{
    const struct seat_record *here = ours->players, *there = theirs->players;
    for (int seat = 0; seat < ours->seats; seat++)
        if (!text_equal(here[seat].status, there[seat].status))
            return alloc_format("status %s, not %s", there[seat].status, here[seat].status);
    for (int seat = 0; seat < ours->seats; seat++)
        if (here[seat].score != there[seat].score)
            return alloc_format("score %" PRId64 ", not %" PRId64, there[seat].score,
                                here[seat].score);
    for (int seat = 0; seat < ours->seats; seat++)
        if (here[seat].rank != there[seat].rank)
            return alloc_format("rank %d, not %d", there[seat].rank, here[seat].rank);
    for (int seat = 0; seat < ours->seats; seat++)
        if (!have_same_replies(&here[seat], &there[seat]))
            return alloc_text("other replies");
    return NULL;
}

static void note_conflict(struct game_import *import, const struct merge_source *source,
                          const struct game_record *game, const char *difference)
{
    if (import->conflicts == 0)
        import->conflicting = source;
    if (import->conflicts++ >= MOST_CONFLICTS_SHOWN)
        return;
    struct strings bots = {0};
    sql_texts(import->db,
              "SELECT name || '@' || number FROM result JOIN version ON id = version_id"
              " WHERE game_id = ?1 ORDER BY seat",
              ARGS(sql_int(game->id)), &bots);
    if (*game->seed)
        buffer_printf(&import->conflict_lines, "\n  seed %s", game->seed);
    else
        buffer_printf(&import->conflict_lines, "\n  game %" PRId64, game->id);
    for (size_t i = 0; i < bots.count; i++)
        buffer_printf(&import->conflict_lines, "%s%s", i ? " against " : ", ", bots.items[i]);
    buffer_printf(&import->conflict_lines, ": %.150s has %s", db_path(source->db), difference);
    strings_free(&bots);
}

static bool compare_with_ours(struct game_import *import, const struct merge_source *source,
                              const struct game_record *theirs, struct error *error)
{
    struct game_record ours;
    if (!games_load(import->db, games_find(import->db, theirs), &ours, error))
        return false;
    char *difference = find_difference(&ours, theirs);
    if (difference)
        note_conflict(import, source, &ours, difference);
    import->totals->present++;
    free(difference);
    game_record_free(&ours);
    return true;
}

/* Loads the cursor's game as one of ours. */
static bool load_theirs(const struct game_import *import, const struct source_cursor *cursor,
                        struct game_record *game, struct error *error)
{
    const struct merge_source *source = cursor->source;
    bool ok = games_load(source->db, sqlite3_column_int64(cursor->query, COLUMN_ID), game, error);
    bool whole = game->seats == import->tournament->seats
                 && (*game->seed || text_equal(game->source, "remote"));
    for (int seat = 0; ok && seat < game->seats; seat++) {
        struct seat_record *player = &game->players[seat];
        whole = whole && player->penalties && player->measures
                && (player->replies.length > 0 || game->is_pruned);
        ok = merge_translate(source, &player->version_id, error);
    }
    game->tournament_id = import->tournament->id;
    if (!sqlite3_column_int(cursor->query, COLUMN_HAS_OPTIONS)) {
        cJSON_Delete(game->options);
        game->options = NULL;
    }
    return ok && (whole || merge_fail_damaged(source, "a game is not whole", error));
}

/* Two copies of a ladder that both played on have given the same indexes to different seeds. */
static void place_seed(struct db *db, struct game_record *game)
{
    game->seed_index =
        sql_integer(db,
                    "SELECT coalesce((SELECT seed_index FROM game"
                    "  WHERE tournament_id = ?1 AND round = ?2 AND seed = ?3), ?4)",
                    ARGS(sql_int(game->tournament_id), sql_int(game->round), sql_text(game->seed),
                         sql_int(MAX(game->seed_index,
                                     games_begun_seeds(db, game->tournament_id, game->round)))));
}

static bool take_game(struct game_import *import, const struct source_cursor *cursor,
                      struct error *error)
{
    struct game_record game;
    bool is_ladder = tournament_is_ladder(import->tournament);
    bool ok = load_theirs(import, cursor, &game, error);
    if (ok && is_ladder)
        place_seed(import->db, &game);
    ok = ok && games_store(import->db, &game, error);
    if (ok && game.id == 0 && is_ladder) {
        /* Ours stands. A copy made in the middle of a batch has played the rest by itself. */
        import->totals->present++;
    } else if (ok && game.id == 0) {
        ok = compare_with_ours(import, cursor->source, &game, error);
    } else if (ok) {
        const char *played_at = sql_column_text(cursor->query, COLUMN_PLAYED_AT);
        sql_run(import->db, "UPDATE game SET played_at = ?2 WHERE id = ?1",
                ARGS(sql_int(game.id), sql_text(played_at)));
        /* A running ladder would give out the indexes that these games take. */
        if (import->totals->added++ == 0 && is_ladder)
            ok = merge_check_not_hosted(import->db, import->tournament, error);
    }
    game_record_free(&game);
    return ok;
}

static void step(struct source_cursor *cursor)
{
    if (!sql_next(cursor->source->db, cursor->query)) {
        cursor->query = NULL;
        return;
    }
    cursor->round = sqlite3_column_int64(cursor->query, COLUMN_ROUND);
    cursor->seed_index = sqlite3_column_int64(cursor->query, COLUMN_SEED_INDEX);
    cursor->taken++;
}

static struct source_cursor open_cursor(const struct merge_source *source)
{
    struct source_cursor cursor = {.source = source};
    cursor.query =
        sql_query(source->db,
                  "SELECT id, round, seed_index, played_at, options IS NOT NULL FROM game"
                  " WHERE tournament_id = ?1 ORDER BY round, seed_index, id",
                  ARGS(sql_int(source->tournament_id)));
    step(&cursor);
    return cursor;
}

/* NULL once all are used up. */
static struct source_cursor *earliest(struct source_cursor *cursors, size_t count)
{
    struct source_cursor *best = NULL;
    for (struct source_cursor *cursor = cursors; cursor < cursors + count; cursor++)
        if (cursor->query
            && (!best || cursor->round < best->round
                || (cursor->round == best->round && cursor->seed_index < best->seed_index)))
            best = cursor;
    return best;
}

static bool check_all_taken(const struct source_cursor *cursor, struct error *error)
{
    const struct merge_source *source = cursor->source;
    int64_t counted =
        sql_integer(source->db, "SELECT games FROM tournament WHERE id = ?1 AND kind <> 'tuning'",
                    ARGS(sql_int(source->tournament_id)));
    return cursor->taken == counted
           || merge_fail_damaged(source, "a tournament's games do not match their count", error);
}

static bool check_no_conflict(const struct game_import *import, struct error *error)
{
    if (import->conflicts == 0)
        return true;
    error_set(error, ERROR_FAILED, "'%s' has %s conflicting game%s:%s%s", import->totals->name,
              format_count(import->conflicts).text, plural(import->conflicts),
              buffer_text(&import->conflict_lines),
              import->conflicts > MOST_CONFLICTS_SHOWN ? "\n  ..." : "");
    return merge_fail_clash(import->conflicting);
}

bool merge_games(struct db *db, const struct tournament *tournament,
                 const struct merge_source *sources, size_t source_count,
                 struct merged_tournament *totals, struct error *error)
{
    struct game_import import = {.db = db, .tournament = tournament, .totals = totals};
    struct source_cursor *cursors = alloc_zeroed(source_count, sizeof *cursors);
    for (size_t i = 0; i < source_count; i++)
        cursors[i] = open_cursor(&sources[i]);
    bool ok = true;
    for (struct source_cursor *next; ok && (next = earliest(cursors, source_count)); step(next))
        ok = interrupt_requested() ? fail_interrupted(error, "interrupted")
                                   : take_game(&import, next, error);
    for (size_t i = 0; i < source_count; i++) {
        sql_done(cursors[i].query);
        ok = ok && check_all_taken(&cursors[i], error);
    }
    ok = ok && check_no_conflict(&import, error);
    buffer_free(&import.conflict_lines);
    free(cursors);
    return ok;
}
