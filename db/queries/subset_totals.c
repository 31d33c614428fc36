#include "db/queries/subset_totals.h"

#include "base/compare.h"
#include "base/stats/rivalries.h"
#include "db/tables/summary_sums.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMN_ID = SEAT_COLUMNS, COLUMN_ROUND, COLUMN_SEED_INDEX };

struct bot_sums {
    struct sums sums;
    bool is_left_out;
};

/* Two seats of a game. `first` and `second` are indexes of bots, the lower first. */
struct meeting {
    size_t first, second;
    struct pairing_sums sums;
};

struct subset_scan {
    struct db *db;
    int64_t tournament_id;
    struct bot_sums *bots; /* by version id */
    size_t bot_count;
    struct rivalries met; /* in this round; it only numbers the `pairings` */
    struct pairing_sums *pairings;
    int round;
    int64_t seed_index;
    struct meeting *duels; /* of that seed */
    size_t duel_count;
    struct subset_size size;
};

static int compare_bots(const void *one, const void *other)
{
    const struct bot_sums *first = one, *second = other;
    return COMPARE(first->sums.version_id, second->sums.version_id);
}

static void list_bots(struct subset_scan *scan, const struct tournament *tournament)
{
    bool leaves_out = tournament->seats == 2 && !tournament_is_knockout(tournament);
    scan->bot_count = tournament->entrant_count;
    scan->met.bots = scan->bot_count;
    scan->bots = alloc_zeroed(scan->bot_count, sizeof *scan->bots);
    for (size_t i = 0; i < scan->bot_count; i++)
        scan->bots[i] =
            (struct bot_sums){.sums.version_id = tournament->entrants[i].version_id,
                              .is_left_out = leaves_out && tournament->entrants[i].withdrawn};
    qsort(scan->bots, scan->bot_count, sizeof *scan->bots, compare_bots);
}

static void add_meeting(struct subset_scan *scan, const struct meeting *meeting)
{
    size_t known = scan->met.count;
    size_t at = rivalries_add(&scan->met, meeting->first, meeting->second, 0, 0, 0);
    if (at == known) {
        scan->pairings = alloc_grow(scan->pairings, known, sizeof *scan->pairings);
        scan->pairings[at] = (struct pairing_sums){0};
    }
    struct pairing_sums *sums = &scan->pairings[at];
    sums->wins += meeting->sums.wins;
    sums->draws += meeting->sums.draws;
    sums->losses += meeting->sums.losses;
    sums->score_margin += meeting->sums.score_margin;
    sums->lead_squares += meeting->sums.lead_squares;
}

static int compare_meetings(const void *one, const void *other)
{
    const struct meeting *first = one, *second = other;
    int order = COMPARE(first->first, second->first);
    return order ? order : COMPARE(first->second, second->second);
}

/* A duel counts for the pairing once its seed has been played from both seats. */
static void end_seed(struct subset_scan *scan)
{
    if (scan->duel_count > 1)
        qsort(scan->duels, scan->duel_count, sizeof *scan->duels, compare_meetings);
    scan->size.unpaired_games += (int64_t)scan->duel_count;
    for (size_t i = 1; i < scan->duel_count; i++) {
        struct meeting *one = &scan->duels[i - 1], *other = &scan->duels[i];
        if (compare_meetings(one, other) != 0)
            continue;
        int64_t lead = one->sums.wins + other->sums.wins - one->sums.losses - other->sums.losses;
        other->sums.lead_squares = lead * lead;
        add_meeting(scan, one);
        add_meeting(scan, other);
        scan->size.unpaired_games -= 2;
    }
    scan->duel_count = 0;
}

static void end_round(struct subset_scan *scan)
{
    for (size_t at = 0; at < scan->met.count; at++)
        pairing_write(scan->db, scan->tournament_id, scan->round,
                      scan->bots[scan->met.items[at].first].sums.version_id,
                      scan->bots[scan->met.items[at].second].sums.version_id, &scan->pairings[at]);
    rivalries_free(&scan->met);
    scan->met.bots = scan->bot_count;
    free(scan->pairings);
    scan->pairings = NULL;
    for (struct bot_sums *bot = scan->bots; bot < scan->bots + scan->bot_count; bot++) {
        int64_t id = bot->sums.version_id;
        if (bot->sums.scores.count > 0)
            sums_write(scan->db, scan->tournament_id, scan->round, &bot->sums);
        *bot = (struct bot_sums){.sums.version_id = id, .is_left_out = bot->is_left_out};
    }
}

static void add_meetings(struct subset_scan *scan, const struct game_record *game,
                         const size_t *indexes)
{
    for (int first = 0; first < game->seats; first++)
        for (int second = 0; second < game->seats; second++) {
            if (indexes[first] >= indexes[second])
                continue;
            struct meeting meeting = {
                indexes[first], indexes[second],
                pairing_of_seats(&game->players[first], &game->players[second])};
            if (game->seats > 2) {
                add_meeting(scan, &meeting);
            } else {
                scan->duels = alloc_grow(scan->duels, scan->duel_count, sizeof meeting);
                scan->duels[scan->duel_count++] = meeting;
            }
        }
}

static void add_game(struct subset_scan *scan, const struct game_record *game)
{
    size_t indexes[RECORD_MAX_SEATS];
    for (int seat = 0; seat < game->seats; seat++) {
        struct bot_sums key = {.sums.version_id = game->players[seat].version_id};
        const struct bot_sums *bot =
            bsearch(&key, scan->bots, scan->bot_count, sizeof key, compare_bots);
        if (!bot || bot->is_left_out)
            return;
        indexes[seat] = (size_t)(bot - scan->bots);
    }
    for (int seat = 0; seat < game->seats; seat++) {
        struct sums *sums = &scan->bots[indexes[seat]].sums;
        if (sums->scores.count == 0)
            *sums = sums_empty(sums->version_id);
        sums_add_player(sums, game, seat);
    }
    add_meetings(scan, game, indexes);
    scan->size.games++;
}

static void end_game(struct subset_scan *scan, struct game_record *game)
{
    if (game->seats > 0)
        add_game(scan, game);
    for (; game->seats > 0; game->seats--) {
        cJSON_Delete(game->players[game->seats - 1].penalties);
        cJSON_Delete(game->players[game->seats - 1].measures);
    }
}

static void begin_game(struct subset_scan *scan, sqlite3_stmt *row)
{
    int round = sqlite3_column_int(row, COLUMN_ROUND);
    int64_t seed_index = sqlite3_column_int64(row, COLUMN_SEED_INDEX);
    if (round != scan->round || seed_index != scan->seed_index)
        end_seed(scan);
    if (round != scan->round)
        end_round(scan);
    scan->round = round;
    scan->seed_index = seed_index;
}

static void read_games(struct subset_scan *scan)
{
    sqlite3_stmt *row =
        sql_query(scan->db,
                  "SELECT version_id, score, rank, status, penalties, measures, think_mean_us,"
                  " think_worst_us, id, g.round, g.seed_index"
                  " FROM game g CROSS JOIN result ON game_id = id"
                  " WHERE g.tournament_id = ?1 AND is_chosen(g.id)"
                  " ORDER BY g.round, g.seed_index, id",
                  ARGS(sql_int(scan->tournament_id)));
    struct game_record game = {0};
    while (sql_next(scan->db, row)) {
        if (sqlite3_column_int64(row, COLUMN_ID) != game.id) {
            end_game(scan, &game);
            begin_game(scan, row);
            game.id = sqlite3_column_int64(row, COLUMN_ID);
        }
        if (game.seats < RECORD_MAX_SEATS)
            game.players[game.seats++] = sums_read_seat(row, 0);
    }
    end_game(scan, &game);
    end_seed(scan);
    end_round(scan);
}

/* It has the stored table's columns and key. */
static void hide_table(struct db *db, const char *table)
{
    char *sql = sql_string(db,
                           "SELECT format('CREATE TEMP TABLE %s (%s, PRIMARY KEY (%s))', ?1,"
                           " (SELECT group_concat(name || ' ' || type) FROM pragma_table_info(?1)),"
                           " (SELECT group_concat(name) FROM"
                           "  (SELECT name FROM pragma_table_info(?1) WHERE pk ORDER BY pk)))",
                           ARGS(sql_text(table)));
    sql_script(db, sql);
    free(sql);
}

struct subset_size subset_totals_begin(struct db *db, const struct tournament *tournament,
                                       const struct game_set *set)
{
    hide_table(db, "summary");
    hide_table(db, "pairing");
    db_choose_games(db, set);
    struct subset_scan scan = {.db = db, .tournament_id = tournament->id};
    list_bots(&scan, tournament);
    read_games(&scan);
    free(scan.bots);
    free(scan.duels);
    return scan.size;
}

void subset_totals_end(struct db *db)
{
    db_choose_games(db, NULL);
    sql_script(db, "DROP TABLE temp.summary; DROP TABLE temp.pairing");
}
