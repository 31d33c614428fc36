#include "db/tables/summaries.h"

#include "base/compare.h"
#include "base/text.h"
#include "db/tables/summary_sums.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#define SUMS                                                                                       \
    "games, score_sum, score_spread, wins, draws, losses, crashed, timeout, invalid,"              \
    " penalties, measures, think_sum_us, think_worst_us, place_sum"
#define SUM_VALUES "?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17"
#define INSERT_PAIRING                                                                             \
    "INSERT INTO pairing (tournament_id, round, first_id, second_id, wins, draws, losses,"         \
    " score_margin, lead_squares)"
#define ADD_TO_PAIRING                                                                             \
    " ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, draws = draws + excluded.draws,"      \
    " losses = losses + excluded.losses, score_margin = score_margin + excluded.score_margin,"     \
    " lead_squares = lead_squares + excluded.lead_squares"

enum { LEAGUE_ROUND = 1 };

double summaries_round_us(double time_us)
{
    return round(time_us * 100) / 100;
}

struct sums sums_empty(int64_t version_id)
{
    return (struct sums){version_id, .penalties = cJSON_CreateObject(),
                         .measures = cJSON_CreateObject()};
}

static void free_sums(struct sums *sums)
{
    cJSON_Delete(sums->penalties);
    cJSON_Delete(sums->measures);
}

static struct sums read_sums(struct db *db, int64_t tournament_id, int round, int64_t version_id)
{
    struct sums sums = {.version_id = version_id};
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT " SUMS " FROM summary WHERE tournament_id = ?1 AND round = ?2 AND version_id = ?3",
        ARGS(sql_int(tournament_id), sql_int(round), sql_int(version_id)));
    if (!sql_next(db, row))
        return sums_empty(sums.version_id);
    int column = 0;
    sums.scores.count = sqlite3_column_int64(row, column++);
    sums.score_sum = sqlite3_column_int64(row, column++);
    sums.scores.mean = (double)sums.score_sum / (double)sums.scores.count;
    sums.scores.squares = sqlite3_column_double(row, column++);
    sums.wins = sqlite3_column_int64(row, column++);
    sums.draws = sqlite3_column_int64(row, column++);
    sums.losses = sqlite3_column_int64(row, column++);
    sums.crashed = sqlite3_column_int64(row, column++);
    sums.timeout = sqlite3_column_int64(row, column++);
    sums.invalid = sqlite3_column_int64(row, column++);
    sums.penalties = sql_column_object(row, column++);
    sums.measures = sql_column_object(row, column++);
    sums.think_sum_us = sqlite3_column_double(row, column++);
    sums.think_worst_us = sqlite3_column_int64(row, column++);
    sums.place_sum = sqlite3_column_double(row, column);
    sql_done(row);
    return sums;
}

void sums_add_player(struct sums *sums, const struct game_record *record, int seat)
{
    const struct seat_record *player = &record->players[seat];
    moments_add(&sums->scores, (double)player->score);
    sums->score_sum += player->score;
    int ahead = 0, level = 0;
    for (int other = 0; other < record->seats; other++) {
        ahead += record->players[other].rank < player->rank;
        level += other != seat && record->players[other].rank == player->rank;
    }
    sums->place_sum += 1 + ahead + level / 2.0;
    sums->wins += record->seats > 1 && ahead + level == 0;
    sums->draws += ahead == 0 && level > 0;
    sums->losses += ahead > 0;
    sums->crashed += text_equal(player->status, "crashed");
    sums->timeout += text_equal(player->status, "timeout");
    sums->invalid += text_equal(player->status, "invalid");
    json_add_numbers(sums->penalties, player->penalties);
    json_add_numbers(sums->measures, player->measures);
    sums->think_sum_us += summaries_round_us(player->think_mean_us);
    if (player->think_worst_us > sums->think_worst_us)
        sums->think_worst_us = player->think_worst_us;
}

void sums_write(struct db *db, int64_t tournament_id, int round, struct sums *sums)
{
    sql_run(db,
            "INSERT INTO summary (tournament_id, round, version_id, " SUMS ")"
            " VALUES (?1, ?2, ?3, " SUM_VALUES ")"
            " ON CONFLICT DO UPDATE SET (" SUMS ") = (" SUM_VALUES ")",
            ARGS(sql_int(tournament_id), sql_int(round), sql_int(sums->version_id),
                 sql_int(sums->scores.count), sql_int(sums->score_sum),
                 sql_real(sums->scores.squares), sql_int(sums->wins), sql_int(sums->draws),
                 sql_int(sums->losses), sql_int(sums->crashed), sql_int(sums->timeout),
                 sql_int(sums->invalid), sql_json(sums->penalties), sql_json(sums->measures),
                 sql_real(sums->think_sum_us), sql_int(sums->think_worst_us),
                 sql_real(sums->place_sum)));
    free_sums(sums);
}

/* A pair of games counts when the later of the two is added. */
static void add_pair(struct db *db, const struct game_record *record)
{
    const struct seat_record *seat_0 = &record->players[0], *seat_1 = &record->players[1];
    sql_run(
        db,
        INSERT_PAIRING
        " SELECT ?1, ?2, min(?4, ?5), max(?4, ?5), (one > 0) + (two > 0), (one = 0) + (two = 0),"
        " (one < 0) + (two < 0), margin, (one + two) * (one + two)"
        " FROM (SELECT sign(?5 - ?4) * ?8 AS one, sign(?5 - ?4) * sign(a.rank - b.rank) AS two,"
        "  sign(?5 - ?4) * (?6 + b.score - a.score) AS margin"
        "  FROM game JOIN result a ON a.game_id = id AND a.seat = 0"
        "  JOIN result b ON b.game_id = id AND b.seat = 1"
        "  WHERE game.tournament_id = ?1 AND game.round = ?2 AND seed = ?3"
        "  AND lineup = ?5 || ',' || ?4 AND id < ?7) WHERE TRUE" ADD_TO_PAIRING,
        ARGS(sql_int(record->tournament_id), sql_int(record->round), sql_text(record->seed),
             sql_int(seat_0->version_id), sql_int(seat_1->version_id),
             sql_int(seat_0->score - seat_1->score), sql_int(record->id),
             sql_int(COMPARE(seat_1->rank, seat_0->rank))));
}

struct pairing_sums pairing_of_seats(const struct seat_record *first,
                                     const struct seat_record *second)
{
    int order = COMPARE(first->rank, second->rank);
    return (struct pairing_sums){.wins = order == -1,
                                 .draws = order == 0,
                                 .losses = order == 1,
                                 .score_margin = first->score - second->score};
}

void pairing_write(struct db *db, int64_t tournament_id, int round, int64_t first_id,
                   int64_t second_id, const struct pairing_sums *sums)
{
    sql_run(db, INSERT_PAIRING " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)" ADD_TO_PAIRING,
            ARGS(sql_int(tournament_id), sql_int(round), sql_int(first_id), sql_int(second_id),
                 sql_int(sums->wins), sql_int(sums->draws), sql_int(sums->losses),
                 sql_int(sums->score_margin), sql_int(sums->lead_squares)));
}

/* With more than two seats, each game counts at once, for every two seats of different bots. */
static void add_placings(struct db *db, const struct game_record *record)
{
    const struct seat_record *end = record->players + record->seats;
    for (const struct seat_record *first = record->players; first < end; first++)
        for (const struct seat_record *second = record->players; second < end; second++)
            if (first->version_id < second->version_id) {
                struct pairing_sums sums = pairing_of_seats(first, second);
                pairing_write(db, record->tournament_id, record->round, first->version_id,
                              second->version_id, &sums);
            }
}

/* A league does not count the duels of a bot that has withdrawn. */
static bool is_left_out(struct db *db, const struct game_record *record)
{
    return record->seats == 2
           && sql_integer(db,
                          "SELECT 1 FROM tournament JOIN entrant ON tournament_id = id"
                          " WHERE id = ?1 AND format <> 'knockout' AND version_id IN (?2, ?3)"
                          " AND withdrawn",
                          ARGS(sql_int(record->tournament_id),
                               sql_int(record->players[0].version_id),
                               sql_int(record->players[1].version_id)));
}

void summaries_add(struct db *db, const struct game_record *record)
{
    if (is_left_out(db, record))
        return;
    for (int seat = 0; seat < record->seats; seat++) {
        struct sums sums =
            read_sums(db, record->tournament_id, record->round, record->players[seat].version_id);
        sums_add_player(&sums, record, seat);
        sums_write(db, record->tournament_id, record->round, &sums);
    }
    if (record->seats == 2)
        add_pair(db, record);
    else
        add_placings(db, record);
}

/* The columns of a seat in query_duels. */
enum { VERSION, SCORE, RANK, STATUS, PENALTIES, MEASURES, THINK_MEAN, THINK_WORST };
enum { GAME_ID = 2 * SEAT_COLUMNS, SEED, OWN_SEAT };

/* A bot's duels against those that are not withdrawn, with its own side first. Only putting them
 * back needs their seeds, each of which costs another page. */
static sqlite3_stmt *query_duels(struct db *db, int64_t tournament_id, const struct entrant *bot)
{
    return sql_query(
        db,
        "SELECT a.version_id, a.score, a.rank, a.status, a.penalties, a.measures, a.think_mean_us,"
        " a.think_worst_us, b.version_id, b.score, b.rank, b.status, b.penalties, b.measures,"
        " b.think_mean_us, b.think_worst_us, a.game_id,"
        " iif(?3, NULL, (SELECT seed FROM game WHERE id = a.game_id)), a.seat FROM result a"
        " CROSS JOIN result b ON b.game_id = a.game_id AND b.seat = 1 - a.seat"
        " CROSS JOIN entrant e ON e.tournament_id = ?2 AND e.version_id = b.version_id"
        " WHERE a.version_id = ?1 AND a.tournament_id = ?2 AND NOT withdrawn",
        ARGS(sql_int(bot->version_id), sql_int(tournament_id), sql_int(bot->withdrawn)));
}

struct seat_record sums_read_seat(sqlite3_stmt *row, int first)
{
    struct seat_record player = {
        .version_id = sqlite3_column_int64(row, first + VERSION),
        .score = sqlite3_column_int64(row, first + SCORE),
        .rank = sqlite3_column_int(row, first + RANK),
        .penalties = json_parse(sql_column_text(row, first + PENALTIES)),
        .measures = json_parse(sql_column_text(row, first + MEASURES)),
        .think_mean_us = sqlite3_column_double(row, first + THINK_MEAN),
        .think_worst_us = sqlite3_column_int64(row, first + THINK_WORST),
    };
    snprintf(player.status, sizeof player.status, "%s", sql_column_text(row, first + STATUS));
    return player;
}

/* Adds the duel to `parts`, which is by entrant, and with `pairs` to the table `pairing`. */
static void add_duel(struct db *db, const struct tournament *league, sqlite3_stmt *duel,
                     struct sums *parts, bool pairs)
{
    struct game_record record = {.id = sqlite3_column_int64(duel, GAME_ID),
                                 .tournament_id = league->id,
                                 .round = LEAGUE_ROUND,
                                 .seats = 2};
    bool sat_second = sqlite3_column_int(duel, OWN_SEAT);
    record.players[sat_second] = sums_read_seat(duel, 0);
    record.players[!sat_second] = sums_read_seat(duel, SEAT_COLUMNS);
    snprintf(record.seed, sizeof record.seed, "%s", sql_column_text(duel, SEED));
    for (int seat = 0; seat < record.seats; seat++) {
        struct seat_record *player = &record.players[seat];
        const struct entrant *entrant = tournament_entrant(league, player->version_id);
        if (entrant)
            sums_add_player(&parts[entrant - league->entrants], &record, seat);
        cJSON_Delete(player->penalties);
        cJSON_Delete(player->measures);
    }
    if (pairs)
        add_pair(db, &record);
}

static void combine_counts(cJSON *sums, const cJSON *part, int sign)
{
    for (const cJSON *count = part->child; count; count = count->next)
        json_set_number(sums, count->string,
                        json_number(sums, count->string) + sign * count->valuedouble);
}

/* Adds `part` to `sums`, or with a `sign` of -1 takes it out. The worst time is left alone. */
static void combine(struct sums *sums, const struct sums *part, int sign)
{
    int64_t before = sums->scores.count, change = sign * part->scores.count;
    sums->scores.count += change;
    double gap = part->scores.mean - sums->scores.mean;
    double between = gap * gap * before * change / MAX(sums->scores.count, 1);
    sums->scores.squares = fmax(0, sums->scores.squares + sign * part->scores.squares + between);
    sums->score_sum += sign * part->score_sum;
    sums->wins += sign * part->wins;
    sums->draws += sign * part->draws;
    sums->losses += sign * part->losses;
    sums->place_sum += sign * part->place_sum;
    sums->crashed += sign * part->crashed;
    sums->timeout += sign * part->timeout;
    sums->invalid += sign * part->invalid;
    combine_counts(sums->penalties, part->penalties, sign);
    combine_counts(sums->measures, part->measures, sign);
    sums->think_sum_us = summaries_round_us(sums->think_sum_us + sign * part->think_sum_us);
}

static int64_t find_worst_us(struct db *db, int64_t tournament_id, int64_t version_id)
{
    return sql_integer(db,
                       "SELECT max(think_worst_us) FROM result"
                       " WHERE version_id = ?1 AND tournament_id = ?2 AND " RESULT_COUNTS,
                       ARGS(sql_int(version_id), sql_int(tournament_id)));
}

static void apply_part(struct db *db, int64_t tournament_id, const struct sums *part, int sign)
{
    struct sums sums = read_sums(db, tournament_id, LEAGUE_ROUND, part->version_id);
    combine(&sums, part, sign);
    if (sign > 0)
        sums.think_worst_us = MAX(sums.think_worst_us, part->think_worst_us);
    else if (sums.scores.count > 0 && sums.think_worst_us == part->think_worst_us)
        sums.think_worst_us = find_worst_us(db, tournament_id, part->version_id);
    sums_write(db, tournament_id, LEAGUE_ROUND, &sums);
}

/* Other writers wait meanwhile, so it reads only this bot's duels, and sums them in memory. */
void summaries_recount(struct db *db, const struct tournament *league, const struct entrant *bot)
{
    sql_run(db, "DELETE FROM pairing WHERE tournament_id = ?1 AND ?2 IN (first_id, second_id)",
            ARGS(sql_int(league->id), sql_int(bot->version_id)));
    struct sums *parts = alloc_zeroed(league->entrant_count, sizeof *parts);
    for (size_t i = 0; i < league->entrant_count; i++)
        parts[i] = sums_empty(league->entrants[i].version_id);
    for (sqlite3_stmt *duel = query_duels(db, league->id, bot); sql_next(db, duel);)
        add_duel(db, league, duel, parts, !bot->withdrawn);
    for (size_t i = 0; i < league->entrant_count; i++) {
        if (parts[i].scores.count > 0)
            apply_part(db, league->id, &parts[i], bot->withdrawn ? -1 : 1);
        free_sums(&parts[i]);
    }
    free(parts);
    sql_run(db, "DELETE FROM summary WHERE tournament_id = ?1 AND games = 0",
            ARGS(sql_int(league->id)));
    /* A page may show an outdated analysis, but not ratings among other entrants. */
    sql_run(db,
            "UPDATE summary SET analysis = json_remove(analysis, '$.rating')"
            " WHERE tournament_id = ?1",
            ARGS(sql_int(league->id)));
}

void summaries_save_analysis(struct db *db, int64_t tournament_id, int round, int64_t version_id,
                             const char *analysis)
{
    sql_run(db,
            "UPDATE summary SET analysis = ?4 WHERE tournament_id = ?1 AND round = ?2"
            " AND version_id = ?3 AND analysis IS NOT ?4",
            ARGS(sql_int(tournament_id), sql_int(round), sql_int(version_id), sql_text(analysis)));
}

#define REVISION                                                                                   \
    "(games || ':' || (SELECT json_group_array(version_id) FROM entrant"                           \
    "  WHERE tournament_id = id AND withdrawn) || ':' || (SELECT count(*) + count(retired_at)"     \
    "  FROM ladder_entry WHERE tournament_id = ?1))"

char *summaries_revision(struct db *db, int64_t tournament_id)
{
    return sql_string(db, "SELECT " REVISION " FROM tournament WHERE id = ?1",
                      ARGS(sql_int(tournament_id)));
}

void summaries_mark_analysed(struct db *db, const struct tournament *tournament,
                             const char *revision)
{
    sql_run(db, "UPDATE tournament SET analysed = seeds = ?2 AND " REVISION " = ?3 WHERE id = ?1",
            ARGS(sql_int(tournament->id), sql_int(tournament->seeds), sql_text(revision)));
}
