#include "tests/support/invented_ladder.h"

#include "base/stats/elo.h"
#include "db/tables/ladders.h"
#include "db/tables/summary_sums.h"
#include "db/tables/uploads.h"
#include "tests/support/invented_games.h"
#include "tests/support/numbers.h"

#include <inttypes.h>
#include <sensei/bot.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>

enum { DURATION_S = 28 * 24 * 3600, GAMES_A_FAULT = 500, NEIGHBOURHOOD = 12 };

#define TIME_OF(seconds) "strftime('%Y-%m-%dT%H:%M:%SZ', " seconds ", 'unixepoch')"

struct ladder_invention {
    struct db *db;
    struct invented_ladder *ladder;
    struct ladder_size size;
    int seats;
    uint64_t dice;
    int64_t now_s, batch;
    /* Versions go by their place in `elos`. */
    int entered;
    int *current; /* each player's, and then the house bot */
    int *order;   /* the same, strongest first */
    struct sums *sums;
    struct rivalries rivalries; /* only to number the `pairings` */
    struct pairing_sums *pairings;
    cJSON *penalties, *measures;
};

static int draw_below(struct ladder_invention *work, int count)
{
    return (int)(sensei_roll(&work->dice) % (uint64_t)count);
}

/* Low numbers are the likelier. */
static int draw_skewed(struct ladder_invention *work, int count)
{
    return (int)(count * pow(draw_uniform(&work->dice), 1.5));
}

static void register_players(struct ladder_invention *work)
{
    struct error error;
    for (int i = 0; i < work->size.players; i++) {
        struct player_record player = {0};
        snprintf(player.id, sizeof player.id, "player%d", i);
        snprintf(player.name, sizeof player.name, "player%d", i);
        must(players_save(work->db, work->ladder->tournament.id, (size_t)i, &player, &error),
             &error);
    }
}

static void store_and_enter(struct ladder_invention *work, int player)
{
    struct error error;
    const struct tournament *ladder = &work->ladder->tournament;
    bool is_house = player == work->size.players;
    char *name = is_house ? alloc_text("house") : alloc_format("player%d", player);
    struct build build = {.is_plugin = true, .recipe.is_private = !is_house};
    struct new_version version = {ladder->game, name, "", .build = &build, .is_newest = true};
    snprintf(version.hash.hex, sizeof version.hash.hex, "%" PRId64 "-%d", ladder->id,
             work->entered);
    build.hash = version.hash;
    int64_t id;
    must(is_house
             ? versions_store(work->db, &version, &id, &error)
                   && ladder_enter_house_bot(work->db, ladder->id, id, false, &error)
             : uploads_store(work->db, ladder->id, (size_t)player, version, &(struct strings){0},
                             &id, &error)
                   && ladder_enter_for_player(work->db, ladder->id, (size_t)player, id, &error),
         &error);
    if (is_house)
        work->ladder->first_version_id = id;
    build_free(&build);
    free(name);
}

static void date_entry(struct ladder_invention *work, const char *sql, int version)
{
    sql_run(work->db, sql,
            ARGS(sql_int(work->ladder->tournament.id),
                 sql_int(work->ladder->first_version_id + version), sql_int(work->now_s)));
}

static int compare_strongest_first(const void *one, const void *other, void *elos)
{
    const double *elo = elos;
    return (elo[*(const int *)one] < elo[*(const int *)other])
           - (elo[*(const int *)one] > elo[*(const int *)other]);
}

static void enter_next(struct ladder_invention *work)
{
    int players = work->size.players, version = work->entered;
    int player = version == 0         ? players
                 : version <= players ? version - 1
                                      : draw_skewed(work, players);
    double *elos = work->ladder->elos, luck = draw_normal(&work->dice);
    elos[version] = version <= players ? 300 * luck : elos[work->current[player]] + 15 + 50 * luck;
    store_and_enter(work, player);
    date_entry(work,
               "UPDATE ladder_entry SET entered_at = " TIME_OF(
                   "?3") " WHERE tournament_id = ?1 AND version_id = ?2",
               version);
    if (version > players)
        date_entry(work,
                   "UPDATE ladder_entry SET retired_at = " TIME_OF(
                       "?3") " WHERE tournament_id = ?1 AND version_id = ?2",
                   work->current[player]);
    work->current[player] = work->entered++;
    work->sums[version] = sums_empty(work->ladder->first_version_id + version);
    memcpy(work->order, work->current, (size_t)(players + 1) * sizeof *work->order);
    qsort_r(work->order, (size_t)players + 1, sizeof *work->order, compare_strongest_first, elos);
}

static bool is_among(const int *table, int count, int version)
{
    for (int i = 0; i < count; i++)
        if (table[i] == version)
            return true;
    return false;
}

/* A fifth of the batches are the newest version's, and a tenth of the opponents are anybody. */
static void choose_table(struct ladder_invention *work, int *table)
{
    int playing = work->size.players + 1, place = 0;
    if (draw_below(work, 5) > 0)
        place = draw_skewed(work, playing);
    else
        while (work->order[place] != work->entered - 1)
            place++;
    table[0] = work->order[place];
    for (int seated = 1; seated < work->seats;) {
        int other = draw_below(work, 10) == 0
                        ? draw_below(work, playing)
                        : place + (int)lround(NEIGHBOURHOOD * draw_normal(&work->dice));
        if (other >= 0 && other < playing && !is_among(table, seated, work->order[other]))
            table[seated++] = work->order[other];
    }
}

/* Gumbel's noise gives any two seats the odds of the Elo scale. */
static struct seat_record invent_seat(struct ladder_invention *work, int version)
{
    double luck = -log(-log(draw_uniform(&work->dice)));
    bool crashed = draw_below(work, GAMES_A_FAULT) == 0;
    struct seat_record seat = {
        .version_id = work->ladder->first_version_id + version,
        .score = llround(10 * (3000 + work->ladder->elos[version] + ELO_PER_LOG_ODDS * luck)),
        .penalties = work->penalties,
        .measures = work->measures,
        .think_mean_us = 12.5,
        .think_worst_us = 100 + draw_below(work, 900),
    };
    snprintf(seat.status, sizeof seat.status, "%s", crashed ? "crashed" : "ok");
    return seat;
}

static void insert_result(struct db *db, const struct game_record *record, int seat)
{
    const struct seat_record *player = &record->players[seat];
    int firsts = 0;
    for (int other = 0; other < record->seats; other++)
        firsts += record->players[other].rank == 1;
    const char *outcome = player->rank > 1 ? "loss" : firsts > 1 ? "draw" : "win";
    sql_run(
        db,
        "INSERT INTO result (game_id, seat, tournament_id, round, seed_index, version_id, score,"
        " outcome, status, cause, fault_turn, penalties, measures, think_mean_us,"
        " think_worst_us, rank) VALUES (?1, ?2, ?3, 1, ?4, ?5, ?6, ?7, ?8,"
        " iif(?8 = 'ok', NULL, 'killed by signal 11'), iif(?8 = 'ok', NULL, 0), '{}', '{}', ?9,"
        " ?10, ?11)",
        ARGS(sql_int(record->id), sql_int(seat), sql_int(record->tournament_id),
             sql_int(record->seed_index), sql_int(player->version_id), sql_int(player->score),
             sql_text(record->seats > 1 ? outcome : NULL), sql_text(player->status),
             sql_real(player->think_mean_us), sql_int(player->think_worst_us),
             sql_int(player->rank)));
}

static void insert_game(struct ladder_invention *work, struct game_record *record)
{
    struct buffer lineup = {0};
    for (int seat = 0; seat < record->seats; seat++)
        buffer_printf(&lineup, "%s%" PRId64, seat ? "," : "", record->players[seat].version_id);
    struct sql_value ladder = sql_int(record->tournament_id), batch = sql_int(work->batch);
    record->id = sql_insert(
        work->db,
        "INSERT INTO game (tournament_id, source, round, seed, seed_index, lineup, first_turn,"
        " turns, partial, confined, pruned, played_at) VALUES (?1, 'emulator', 1,"
        " 1000000000 + ?2, ?2, ?3, 0, 200, 0, 1, 1, " TIME_OF("?4") ")",
        ARGS(ladder, batch, sql_text(buffer_text(&lineup)), sql_int(work->now_s)));
    buffer_free(&lineup);
    for (int seat = 0; seat < record->seats; seat++)
        insert_result(work->db, record, seat);
    sql_run(work->db,
            "INSERT INTO attribute (game_id, seat, name, value, origin, tournament_id)"
            " VALUES (?1, -1, 'start_hp', 25 + ?2 % 16 * 5, 0, ?3)",
            ARGS(sql_int(record->id), batch, ladder));
}

/* `lead` is that of the lower id in this batch, of which this is the `last` game. */
static void add_pairing(struct ladder_invention *work, const struct seat_record *first,
                        const struct seat_record *second, int64_t *lead, bool last)
{
    size_t before = work->rivalries.count;
    int64_t base = work->ladder->first_version_id;
    size_t at = rivalries_add(&work->rivalries, (size_t)(first->version_id - base),
                              (size_t)(second->version_id - base), 0, 0, 0);
    if (at == before) {
        work->pairings = alloc_grow(work->pairings, at, sizeof *work->pairings);
        work->pairings[at] = (struct pairing_sums){0};
    }
    struct pairing_sums game = pairing_of_seats(first, second), *sums = &work->pairings[at];
    sums->wins += game.wins;
    sums->draws += game.draws;
    sums->losses += game.losses;
    sums->score_margin += game.score_margin;
    *lead += game.wins - game.losses;
    if (last && work->seats == 2)
        sums->lead_squares += *lead * *lead;
}

static void play_batch(struct ladder_invention *work)
{
    int table[RECORD_MAX_SEATS] = {0}, seats = work->seats;
    int64_t lead = 0;
    choose_table(work, table);
    for (int rotation = 0; rotation < seats; rotation++) {
        struct game_record record = {.tournament_id = work->ladder->tournament.id,
                                     .seed_index = work->batch,
                                     .seats = seats};
        struct seat_record *players = record.players;
        for (int seat = 0; seat < seats; seat++)
            players[seat] = invent_seat(work, table[(seat + rotation) % seats]);
        game_record_rank(&record, false);
        insert_game(work, &record);
        for (int seat = 0; seat < seats; seat++) {
            sums_add_player(&work->sums[table[(seat + rotation) % seats]], &record, seat);
            for (int other = 0; other < seats; other++)
                if (players[seat].version_id < players[other].version_id)
                    add_pairing(work, &players[seat], &players[other], &lead,
                                rotation == seats - 1);
        }
    }
}

/* The later versions enter at even gaps, which leaves the last one time to be placed. */
static void play_all(struct ladder_invention *work)
{
    int64_t batches = (work->size.games + work->seats - 1) / work->seats;
    int64_t start_s = time(NULL) - DURATION_S, first_field = work->size.players + 1;
    for (;; work->batch++) {
        double progress = batches > 0 ? (double)work->batch / (double)batches : 1;
        work->now_s = start_s + (int64_t)(progress * DURATION_S);
        int64_t due =
            first_field + (int64_t)(progress * (double)(work->size.versions - first_field + 1));
        while (work->entered < MIN(due, work->size.versions))
            enter_next(work);
        if (work->batch == batches)
            return;
        play_batch(work);
    }
}

static void write_summaries(struct ladder_invention *work)
{
    int64_t id = work->ladder->tournament.id, base = work->ladder->first_version_id;
    for (int i = 0; i < work->entered; i++)
        sums_write(work->db, id, 1, &work->sums[i]);
    sql_run(work->db, "DELETE FROM summary WHERE tournament_id = ?1 AND games = 0",
            ARGS(sql_int(id)));
    for (size_t at = 0; at < work->rivalries.count; at++)
        pairing_write(work->db, id, 1, base + work->rivalries.items[at].first,
                      base + work->rivalries.items[at].second, &work->pairings[at]);
    sql_run(
        work->db, "UPDATE tournament SET games = ?2, created_at = " TIME_OF("?3") " WHERE id = ?1",
        ARGS(sql_int(id), sql_int(work->batch * work->seats), sql_int(work->now_s - DURATION_S)));
}

static void create_ladder(struct db *db, const char *name, const struct game *game,
                          struct tournament *ladder)
{
    struct error error;
    *ladder = invent_tournament_of(db, name, game, "", 0);
    free(ladder->kind);
    free(ladder->format);
    free(ladder->master_seed);
    ladder->kind = alloc_text("ladder");
    ladder->format = alloc_text("ladder");
    ladder->master_seed = NULL;
    must(tournament_save(db, ladder, &error) && ladder_create(db, ladder->id, &error), &error);
}

struct invented_ladder invent_ladder(struct db *db, const char *name, const struct game *game,
                                     struct ladder_size size)
{
    struct error error;
    size_t versions = (size_t)size.versions, playing = (size_t)size.players + 1;
    struct invented_ladder ladder = {.elos = alloc_zeroed(versions, sizeof(double))};
    struct ladder_invention work = {db,
                                    &ladder,
                                    size,
                                    .seats = game->most_seats,
                                    .dice = size.seed,
                                    .current = alloc_zeroed(playing, sizeof(int)),
                                    .order = alloc_zeroed(playing, sizeof(int)),
                                    .sums = alloc_zeroed(versions, sizeof(struct sums)),
                                    .rivalries.bots = versions,
                                    .penalties = cJSON_CreateObject(),
                                    .measures = cJSON_CreateObject()};
    char *usual_cache = sql_string(
        db, "SELECT 'PRAGMA cache_size = ' || cache_size FROM pragma_cache_size", NO_ARGS);
    sql_script(db, "PRAGMA cache_size = -64000"); /* the indexes grow in many places at once */
    must(db_begin(db, &error), &error);
    create_ladder(db, name, game, &ladder.tournament);
    register_players(&work);
    play_all(&work);
    write_summaries(&work);
    tournament_free(&ladder.tournament);
    must(db_end(db, true, &error) && tournament_load(db, name, &ladder.tournament, &error), &error);
    sql_script(db, usual_cache);
    free(usual_cache);
    free(work.current);
    free(work.order);
    free(work.sums);
    free(work.pairings);
    rivalries_free(&work.rivalries);
    cJSON_Delete(work.penalties);
    cJSON_Delete(work.measures);
    return ladder;
}

void invented_ladder_free(struct invented_ladder *ladder)
{
    tournament_free(&ladder->tournament);
    free(ladder->elos);
}
