/* What was recorded in the online arena. fixtures/arena/README.md describes the cases. */
#include "base/files.h"
#include "base/text.h"
#include "tests/support/royale_traces.h"
#include "tests/support/unit.h"

#include <stdlib.h>

enum { MAX_FILE_BYTES = 1 << 20, CREEP_FIELDS = 5 };

static struct royale_match match;
static struct royale_state *const state = &match.state;

static int field(const cJSON *row, int index)
{
    return cJSON_GetArrayItem(row, index)->valueint;
}

static void start(const cJSON *recorded, enum royale_rule_set rules)
{
    royale_match_start_under(&match, rules, 4, json_integer(recorded, "seed"));
}

/* Returns how many there were. */
static int for_each_case(const char *kind, void (*check)(const cJSON *recorded))
{
    struct buffer file = {0};
    struct error error;
    assert_true(file_read(TESTS_DIR "/fixtures/arena/cases.jsonl", MAX_FILE_BYTES, &file, &error));
    int count = 0;
    for (char *rest = file.bytes, *line; (line = strsep(&rest, "\n")) && *line;) {
        cJSON *recorded = json_parse(line);
        assert_non_null(recorded);
        if (text_equal(json_text(recorded, "kind"), kind)) {
            check(recorded);
            count++;
        }
        cJSON_Delete(recorded);
    }
    buffer_free(&file);
    return count;
}

static void check_start(const cJSON *recorded)
{
    start(recorded, ROYALE_ARENA);
    for (int seat = 0; seat < 2; seat++)
        assert_int_equal(royale_score(state, seat), json_integer(recorded, "hp"));
    const cJSON *row;
    cJSON_ArrayForEach (row, json_get(recorded, "sites")) {
        const struct royale_site *site = &state->sites[field(row, 0)];
        assert_true(site->at.x == field(row, 1) && site->at.y == field(row, 2));
        assert_int_equal(site->radius, field(row, 3));
    }
}

TEST(games_start_as_recorded)
{
    assert_int_equal(for_each_case("start", check_start), 3);
}

/* Without the commands, all that can be checked is that such a result is possible. */
static void check_result(const cJSON *recorded)
{
    start(recorded, ROYALE_ARENA);
    const struct move waits[2] = {royale_move_of("WAIT\nTRAIN"), royale_move_of("WAIT\nTRAIN")};
    while (royale_game.rules->step(&match, waits))
        continue;
    assert_int_equal(state->turn, json_integer(recorded, "turns"));
    for (int seat = 0; seat < 2; seat++)
        assert_in_range(field(json_get(recorded, "scores"), seat), 1, royale_score(state, seat));
}

TEST(a_game_that_both_queens_survive_is_as_long_as_recorded)
{
    assert_int_equal(for_each_case("result", check_result), 1);
}

static void place_bodies(const cJSON *recorded)
{
    const cJSON *row;
    for (int seat = 0; seat < 2; seat++) {
        row = cJSON_GetArrayItem(json_get(recorded, "queens"), seat);
        state->players[seat].queen.at = royale_point_at(field(row, 0), field(row, 1));
    }
    cJSON_ArrayForEach (row, json_get(recorded, "creeps")) {
        state->creeps[royale_creep_count(state)] = (struct royale_unit){
            .at = {field(row, 2), field(row, 3)},
            .owner = (int16_t)field(row, 0),
            .type = (int16_t)field(row, 1),
            .hp = (int16_t)field(row, 4),
        };
        state->players[field(row, 0)].creep_count++;
    }
    cJSON_ArrayForEach (row, json_get(recorded, "barracks")) {
        struct royale_site *site = &state->sites[field(row, 0)];
        site->structure = ROYALE_BARRACKS;
        site->owner = (int16_t)field(row, 1);
        site->creep_type = (int16_t)field(row, 2);
        site->turns_left = (int16_t)field(row, 3);
    }
}

static int compare_rows(const void *left, const void *right)
{
    const int *a = left, *b = right;
    for (int i = 0; i < CREEP_FIELDS; i++)
        if (a[i] != b[i])
            return a[i] - b[i];
    return 0;
}

/* A recorded row may lack its HP. */
static bool has_creeps(const cJSON *expected, bool sorted)
{
    int rows[ROYALE_MAX_CREEPS][CREEP_FIELDS], count = royale_creep_count(state);
    for (int i = 0; i < count; i++) {
        const struct royale_unit *creep = &state->creeps[i];
        const int row[] = {creep->owner, creep->type, (int)creep->at.x, (int)creep->at.y,
                           creep->hp};
        memcpy(rows[i], row, sizeof row);
    }
    if (sorted)
        qsort(rows, (size_t)count, sizeof *rows, compare_rows);
    bool same = count == cJSON_GetArraySize(expected);
    for (int i = 0; same && i < count; i++) {
        const cJSON *row = cJSON_GetArrayItem(expected, i);
        for (int j = 0; j < CREEP_FIELDS && j < cJSON_GetArraySize(row); j++)
            same &= rows[i][j] == field(row, j);
    }
    return same;
}

static bool has_queens(const cJSON *expected)
{
    bool same = true;
    for (int seat = 0; seat < 2; seat++) {
        const cJSON *row = cJSON_GetArrayItem(expected, seat);
        struct royale_point at = state->players[seat].queen.at;
        same &= cJSON_IsNull(row) || (at.x == field(row, 0) && at.y == field(row, 1));
    }
    return same;
}

static bool turn_ends_as_recorded(const cJSON *recorded, enum royale_rule_set rules)
{
    start(recorded, rules);
    place_bodies(recorded);
    const cJSON *replies = json_get(recorded, "cmd")->child, *part;
    assert_true(royale_game.rules->step(
        &match, (struct move[]){royale_move_of(replies->valuestring),
                                royale_move_of(replies->next->valuestring)}));
    bool same = true;
    cJSON_ArrayForEach (part, json_get(recorded, "after"))
        same &= text_equal(part->string, "queens")
                    ? has_queens(part)
                    : has_creeps(part, text_equal(part->string, "sorted_creeps"));
    return same;
}

static void check_turn(const cJSON *recorded)
{
    if (!turn_ends_as_recorded(recorded, ROYALE_ARENA))
        fail_msg("game %.0f differs", json_number(recorded, "game"));
    assert_false(turn_ends_as_recorded(recorded, ROYALE_PUBLISHED));
}

TEST(turns_end_as_recorded_but_not_under_the_published_rules)
{
    assert_int_equal(for_each_case("turn", check_turn), 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_start_as_recorded),
        cmocka_unit_test(a_game_that_both_queens_survive_is_as_long_as_recorded),
        cmocka_unit_test(turns_end_as_recorded_but_not_under_the_published_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
