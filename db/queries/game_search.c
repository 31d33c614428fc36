/* The indexes keep each version's results in each round of a tournament, here called a range, in
 * order of seed and of score. A search reads the ranges that can match, one after another, into a
 * page that it keeps sorted. Once the page is full, its last position bounds the reading of the
 * next range, so most ranges cost one seek, however many games they hold.
 *
 * A position is (tournament, round, seed's index, game) or (0, 0, score or rank, game), negated
 * in a descending order so that positions always ascend. No index has the ranks, so in their order
 * each range is read whole. */
#include "db/queries/game_search.h"

#include "base/format.h"
#include "base/text.h"
#include "db/queries/game_rows.h"
#include "db/sqlite/sql.h"
#include "db/tables/summaries.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define INDEX_OF_SEED                                                                              \
    "SELECT seed_index FROM game WHERE tournament_id = rounds.id AND round = number AND seed = "
#define OPPONENT_IN(versions)                                                                      \
    "EXISTS (SELECT 1 FROM result other WHERE game_id = result.game_id AND seat <> result.seat"    \
    " AND +version_id IN (SELECT value FROM json_each(" versions ")))"
/* One number, the lower the better, for a row of `result` in the tournament ?2. */
#define RANK_THEN_SCORE "(rank << 48) + max(-(1 << 46), min(1 << 46, score)) * " SCORE_TO_COST("?2")

enum { PART_TOURNAMENT, PART_ROUND, PART_VALUE, PART_GAME };

static const struct sort_order {
    const char *column;
    bool by_result;
    int sign;
} orders[] = {
    [GAMES_NEWEST] = {"seed_index", false, -1}, [GAMES_OLDEST] = {"seed_index", false, 1},
    [GAMES_LOWEST] = {"score", true, 1},        [GAMES_HIGHEST] = {"score", true, -1},
    [GAMES_FIRST] = {RANK_THEN_SCORE, true, 1}, [GAMES_LAST] = {RANK_THEN_SCORE, true, -1},
};

/* Between a referee's seats the ranks decide, and the scores may mean nothing. */
enum game_order game_order_by_merit(const struct tournament *tournament, bool best_first)
{
    if (tournament->seats > 1 && json_get(tournament->options, "referee"))
        return best_first ? GAMES_FIRST : GAMES_LAST;
    return best_first == tournament_lower_is_better(tournament) ? GAMES_LOWEST : GAMES_HIGHEST;
}

struct search_hit {
    struct search_position position;
    int64_t tournament_id;
    int seat;
};

struct index_range {
    int64_t tournament_id, round, version_id, seed_index;
};

struct search_state {
    struct db *db;
    const struct game_filter *filter;
    const struct sort_order *order;
    struct search_position after;
    char *range_sql;
    struct search_hit *page; /* with one more than was asked for, to show that more follow */
    size_t count, room;
};

static int compare_positions(const struct search_position *one, const struct search_position *other,
                             int parts)
{
    for (int i = 0; i < parts; i++)
        if (one->parts[i] != other->parts[i])
            return one->parts[i] < other->parts[i] ? -1 : 1;
    return 0;
}

static const char *index_for(const struct game_filter *filter, struct buffer *conditions)
{
    if (filter->status && !text_equal(filter->status, "ok")) {
        buffer_add_text(conditions, " AND status <> 'ok'");
        return "result_if_rare";
    }
    if (filter->outcome && text_equal(filter->outcome, "draw")) {
        buffer_add_text(conditions, " AND outcome = 'draw'");
        return "result_if_rare";
    }
    bool by_score = text_equal(orders[filter->order].column, "score");
    return by_score && !filter->has_seed ? "result_by_score" : "result_by_version";
}

/* It names only the columns that the filter needs, so that the index alone often serves. */
static char *write_range_sql(const struct game_filter *filter, size_t room)
{
    struct buffer conditions = {0};
    const char *index = index_for(filter, &conditions), *column = orders[filter->order].column;
    if (filter->among)
        buffer_add_text(&conditions, " AND is_chosen(game_id, seat)");
    if (filter->has_seed)
        buffer_add_text(&conditions, " AND seed_index = ?1");
    if (filter->status && !text_equal(filter->status, "fault"))
        buffer_add_text(&conditions, " AND status = ?6");
    if (filter->outcome)
        buffer_add_text(&conditions, " AND outcome = ?3");
    if (filter->opponents)
        buffer_add_text(&conditions, " AND " OPPONENT_IN("?4"));
    if (filter->counted)
        buffer_add_text(&conditions, " AND " RESULT_COUNTS);
    if (filter->has_replay)
        buffer_add_text(&conditions, " AND NOT (SELECT pruned FROM game WHERE id = game_id)");
    /* The plus keeps the planner from seeking by these bounds when one seed is narrower. */
    const char *ranged =
        filter->has_seed && !orders[filter->order].by_result ? "+seed_index" : column;
    const char *direction = orders[filter->order].sign < 0 ? "DESC" : "ASC";
    /* No index has a seed's games in order, and sorting them would treble the cost of a seek. The
     * limit bounds a sort by rank; a bot may have several seats of a game. */
    struct short_text rest =
        orders[filter->order].by_result
            ? format_short(", 2 %s LIMIT %zu", direction, room * RECORD_MAX_SEATS)
            : (struct short_text){""};
    char *sql =
        alloc_format("SELECT %s, game_id, seat FROM result INDEXED BY %s"
                     " WHERE version_id = ?5 AND tournament_id = ?2 AND round = ?7"
                     " AND (%s, game_id) > (?8, ?9) AND (%s, game_id) < (?10, ?11)%s"
                     " ORDER BY 1 %s%s",
                     column, index, ranged, ranged, buffer_text(&conditions), direction, rest.text);
    buffer_free(&conditions);
    return sql;
}

/* False if the hit lies beyond a full page. */
static bool add_to_page(struct search_state *search, struct search_hit hit)
{
    size_t at = search->count;
    int order = -1;
    while (at > 0
           && (order = compare_positions(&hit.position, &search->page[at - 1].position,
                                         SEARCH_POSITION_PARTS))
                  < 0)
        at--;
    if (order == 0) /* another seat of the same game */
        return true;
    if (at == search->room)
        return false;
    search->count += search->count < search->room;
    memmove(&search->page[at + 1], &search->page[at], (search->count - at - 1) * sizeof hit);
    search->page[at] = hit;
    return true;
}

/* The bounds come last: every query names them, and SQLite binds nothing past the last named. */
static sqlite3_stmt *query_range(const struct search_state *search, const struct index_range *range,
                                 const struct search_position *from,
                                 const struct search_position *to)
{
    const struct game_filter *filter = search->filter;
    int sign = search->order->sign;
    const int64_t *low = (sign > 0 ? from : to)->parts, *high = (sign > 0 ? to : from)->parts;
    return sql_query(
        search->db, search->range_sql,
        ARGS(sql_int(range->seed_index), sql_int(range->tournament_id), sql_text(filter->outcome),
             sql_text(filter->opponents), sql_int(range->version_id), sql_text(filter->status),
             sql_int(range->round), sql_int(sign * low[PART_VALUE]), sql_int(sign * low[PART_GAME]),
             sql_int(sign * high[PART_VALUE]), sql_int(sign * high[PART_GAME])));
}

/* Whether a later row may fit on the page though this hit does not: those of a seed come in any
 * order. */
static bool may_be_followed(const struct search_state *search, const struct search_hit *hit)
{
    const struct search_position *last = &search->page[search->count - 1].position;
    return !search->order->by_result && compare_positions(&hit->position, last, PART_GAME) == 0;
}

/* False if this range and all later ones lie beyond a full page. */
static bool read_range(struct search_state *search, const struct index_range *range)
{
    int sign = search->order->sign, weight = search->order->by_result ? 0 : sign;
    struct search_position from = {
        true, {weight * range->tournament_id, weight * range->round, -INT64_MAX}};
    struct search_position to = from;
    to.parts[PART_VALUE] = INT64_MAX;
    if (search->after.started && compare_positions(&from, &search->after, PART_VALUE) <= 0) {
        if (compare_positions(&from, &search->after, PART_VALUE) < 0)
            return true;
        from = search->after;
    }
    if (search->count == search->room) {
        to = search->page[search->count - 1].position;
        if (compare_positions(&from, &to, PART_VALUE) > 0)
            return false;
    }
    sqlite3_stmt *query = query_range(search, range, &from, &to);
    struct search_hit hit = {.position = from, .tournament_id = range->tournament_id};
    for (bool goes_on = true; goes_on && sql_next(search->db, query);) {
        hit.position.parts[PART_VALUE] = sign * sqlite3_column_int64(query, 0);
        hit.position.parts[PART_GAME] = sign * sqlite3_column_int64(query, 1);
        hit.seat = sqlite3_column_int(query, 2);
        goes_on = add_to_page(search, hit) || may_be_followed(search, &hit);
    }
    sql_done(query);
    return true;
}

static void read_ranges(struct search_state *search)
{
    const struct game_filter *filter = search->filter;
    /* Each game writes a seed's 64 bits in its own way. */
    struct short_text as_signed = format_short("%" PRId64, (int64_t)filter->seed),
                      as_unsigned = format_short("%" PRIu64, filter->seed);
    sqlite3_stmt *ranges = sql_query(
        search->db,
        "WITH RECURSIVE rounds (id, number) AS ("
        "  SELECT id, (SELECT min(round) FROM game WHERE tournament_id = t.id) FROM tournament t"
        "  WHERE ?1 IN (0, id) AND (seats > 1 OR NOT ?5) AND (?3 IS NULL OR id IN"
        "   (SELECT tournament_id FROM json_each(?3) CROSS JOIN entrant ON version_id = value))"
        "  UNION ALL"
        "  SELECT id, (SELECT min(round) FROM game WHERE tournament_id = rounds.id AND round > number)"
        "  FROM rounds WHERE number NOT NULL)"
        " SELECT id, number, version_id,"
        "  coalesce((" INDEX_OF_SEED "?4), (" INDEX_OF_SEED "?7)) AS seed_index"
        " FROM rounds CROSS JOIN entrant ON tournament_id = id"
        " WHERE number NOT NULL AND (?4 IS NULL OR seed_index NOT NULL)"
        " AND (?2 IS NULL OR version_id IN (SELECT value FROM json_each(?2)))"
        /* A ladder's newest games are of its last entrants, so those fill the page best. */
        " ORDER BY ?6 * id, ?6 * number,"
        " iif(id IN (SELECT tournament_id FROM ladder), ?6, 1) * position",
        ARGS(sql_int(filter->tournament_id), sql_text(filter->bots), sql_text(filter->opponents),
             sql_text(filter->has_seed ? as_signed.text : NULL),
             sql_int(filter->outcome || filter->opponents), sql_int(search->order->sign),
             sql_text(as_unsigned.text)));
    while (sql_next(search->db, ranges)) {
        struct index_range range = {
            sqlite3_column_int64(ranges, 0), sqlite3_column_int64(ranges, 1),
            sqlite3_column_int64(ranges, 2), sqlite3_column_int64(ranges, 3)};
        if (!read_range(search, &range))
            break;
    }
    sql_done(ranges);
}

/* The rest of the filter holds for a whole game. */
static bool side_matches(const struct search_state *search, const cJSON *game, int64_t seat)
{
    const struct game_filter *filter = search->filter;
    return sql_integer(
        search->db,
        "SELECT 1 FROM result WHERE game_id = ?1 AND seat = ?2 AND is_chosen(?1, ?2)"
        " AND (?3 IS NULL OR version_id IN (SELECT value FROM json_each(?3)))"
        " AND (?4 IS NULL OR " OPPONENT_IN(
            "?4") ")"
                  " AND (?5 IS NULL OR outcome = ?5)"
                  " AND (?6 IS NULL OR status = ?6 OR ?6 = 'fault' AND status <> 'ok')",
        ARGS(sql_int(json_integer(game, "id")), sql_int(seat), sql_text(filter->bots),
             sql_text(filter->opponents), sql_text(filter->outcome), sql_text(filter->status)));
}

static void mark_matching_sides(const struct search_state *search, cJSON *game, int found_seat)
{
    cJSON *player, *players = json_get(game, "players");
    cJSON_ArrayForEach (player, players) {
        int64_t seat = json_integer(player, "seat");
        json_set_flag(player, "matched", seat == found_seat || side_matches(search, game, seat));
    }
}

static cJSON *describe(const struct search_state *search, const struct search_hit *hit)
{
    cJSON *row = game_row(search->db, search->order->sign * hit->position.parts[PART_GAME]);
    cJSON *tournament = sql_row(search->db, "SELECT name, game FROM tournament WHERE id = ?1",
                                ARGS(sql_int(hit->tournament_id)));
    if (row) {
        json_set_text(row, "tournament", json_text(tournament, "name"));
        json_set_text(row, "game", json_text(tournament, "game"));
        json_set_number(row, "seat", hit->seat);
        mark_matching_sides(search, row, hit->seat);
    }
    cJSON_Delete(tournament);
    return row;
}

cJSON *game_search(struct db *db, const struct game_filter *filter,
                   struct search_position *position, size_t limit, struct error *error)
{
    if (!db_begin(db, error))
        return NULL;
    struct search_state search = {
        .db = db,
        .filter = filter,
        .order = &orders[filter->order],
        .after = *position,
        .range_sql = write_range_sql(filter, limit + 1),
        .page = alloc_zeroed(limit + 1, sizeof *search.page),
        .room = limit + 1,
    };
    const struct game_set *chosen_before = db_choose_games(db, filter->among);
    read_ranges(&search);
    cJSON *rows = cJSON_CreateArray();
    for (size_t i = 0; i < search.count && i < limit; i++)
        cJSON_AddItemToArray(rows, describe(&search, &search.page[i]));
    *position =
        search.count > limit ? search.page[limit - 1].position : (struct search_position){0};
    db_choose_games(db, chosen_before);
    free(search.range_sql);
    free(search.page);
    return db_end_with(db, rows, error);
}

/* Of a game's rows only one may be kept, and any fixed choice will do. */
static bool comes_before(const cJSON *player, const cJSON *other, enum game_order order)
{
    double lead = json_number(other, "score") - json_number(player, "score");
    double rank_lead = json_number(other, "rank") - json_number(player, "rank");
    if (order == GAMES_FIRST || order == GAMES_LAST)
        lead = rank_lead != 0 ? rank_lead : -lead;
    return orders[order].by_result && orders[order].sign * lead > 0;
}

static bool is_repeat(const cJSON *game, enum game_order order)
{
    const cJSON *player, *players = json_get(game, "players");
    const cJSON *own = cJSON_GetArrayItem(players, (int)json_integer(game, "seat"));
    cJSON_ArrayForEach (player, players)
        if (json_flag(player, "matched") && comes_before(player, own, order))
            return true;
    return false;
}

void game_search_drop_repeats(cJSON *games, enum game_order order)
{
    for (cJSON *game = games->child, *next; game; game = next) {
        next = game->next;
        if (is_repeat(game, order))
            cJSON_Delete(cJSON_DetachItemViaPointer(games, game));
    }
}
