#include "runner/replay/trace_verify.h"
#include "tests/support/scripted_games.h"
#include "tests/support/unit.h"
#include "web/results/replay_data.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LATE_TURN = 3, LONG_TURN = 5, RESET_TURN = 450, CRASH_TURN = 900, LONG_BYTES = 5000 };
enum { LARGE_BYTES = 16 << 20 };

static char *folder, *database;

/* Its pieces fall so slowly that the large glass never overflows. */
static struct move play_eventfully(int64_t turn, const char *input)
{
    static char long_reply[LONG_BYTES];
    (void)input;
    if (turn == LATE_TURN || turn >= CRASH_TURN)
        return (struct move){.kind = turn == LATE_TURN ? MOVE_LATE : MOVE_ABSENT};
    if (turn == LONG_TURN)
        return (struct move){MOVE_REPLY, memset(long_reply, 0xFF, LONG_BYTES), LONG_BYTES};
    const char *reply = turn == RESET_TURN ? "ACT(0,0)" : "LEFT";
    return (struct move){MOVE_REPLY, reply, strlen(reply)};
}

static struct move always_reset(int64_t turn, const char *input)
{
    (void)turn, (void)input;
    return (struct move){MOVE_REPLY, "ACT(0,0)", strlen("ACT(0,0)")};
}

/* Each turn's reply is its own letter, at the greatest length. */
static struct move play_at_length(int64_t turn, const char *input)
{
    static char reply[64 * 1024];
    (void)input;
    return (struct move){MOVE_REPLY, memset(reply, 'a' + (int)turn, sizeof reply), sizeof reply};
}

static int store_games(void **state)
{
    (void)state;
    folder = scratch_create();
    database = alloc_format("%s/sensei.db", folder);
    struct game_record record = scripted_game_play("ticks=1000,size=64", play_eventfully);
    buffer_add_text(&record.players[0].log, "0\tfirst\n201\t<b>one\n201\ttwo\tcolumns\n");
    seat_record_set_fault(&record.players[0], SEAT_CRASHED, "it <i>fell", CRASH_TURN);
    scripted_game_store(database, &record);

    record = scripted_game_play("ticks=20000", always_reset);
    scripted_game_store(database, &record);

    record = scripted_game_play("ticks=10", always_reset);
    buffer_free(&record.players[0].replies);
    scripted_game_store(database, &record);

    record = scripted_game_play("ticks=10", always_reset);
    snprintf(record.source, sizeof record.source, "hosted");
    record.first_turn = 40, record.turns = 0, record.partial = true;
    scripted_game_store(database, &record);

    /* What follows the end of a stream is not read, so this is a cheap way to be large. */
    record = scripted_game_play("ticks=20", play_at_length);
    struct buffer *replies = &record.players[0].replies;
    memset(buffer_reserve(replies, LARGE_BYTES), 0, LARGE_BYTES);
    buffer_set_length(replies, replies->length + LARGE_BYTES);
    scripted_game_store(database, &record);

    record = scripted_game_play("ticks=20", play_at_length);
    buffer_set_length(replies, replies->length / 2);
    scripted_game_store(database, &record);
    return 0;
}

static int remove_games(void **state)
{
    (void)state;
    free(database);
    scratch_remove(folder);
    return 0;
}

/* The body is valid until the next call. */
static const char *get(const char *target, unsigned status)
{
    static struct response response;
    response_free(&response);
    response = scripted_site_get(database, target);
    assert_int_equal(response.status, status);
    return buffer_text(&response.body);
}

/* The same. */
static const cJSON *get_json(const char *target)
{
    static cJSON *json;
    cJSON_Delete(json);
    json = json_parse(get(target, 200));
    assert_non_null(json);
    return json;
}

static const cJSON *play_at(const cJSON *page, int turn)
{
    return json_get(cJSON_GetArrayItem(page, turn % REPLAY_PAGE_TURNS), "plays")->child;
}

TEST(the_page_reads_without_a_script)
{
    const char *page = get("/games/1", 200);
    assert_contains(page, "data-turn=\"900\">tick 900</a>: it &lt;i&gt;fell");
    assert_contains(page, "<span>&lt;b&gt;one</span>");
    assert_contains(page, "Confined");
    assert_contains(page, "sensei debug 1 --turn 900<");
    assert_contains(page,
                    "sensei run tetris scripted@1 --seed-list 7 --set ticks=1000 --set size=64<");
}

TEST(the_outline_marks_penalties_and_the_fault)
{
    const char *outline = get("/api/games/1/outline", 200);
    assert_contains(outline, "\"penalty_pages\":[0,2]");
    assert_contains(outline, "{\"turn\":3,\"score\":0,\"until\":3,\"counts\":{\"late\":1}}");
    assert_contains(outline, "\"until\":450,\"counts\":{\"resets\":1");
    assert_contains(outline, "\"fault\":{\"turn\":900,");

    int64_t score = json_integer(json_get(get_json("/api/games/1"), "players")->child, "score");
    const cJSON *scores =
        json_get(json_get(get_json("/api/games/1/outline"), "players")->child, "scores");
    const cJSON *last = cJSON_GetArrayItem(scores, cJSON_GetArraySize(scores) - 1);
    assert_int_equal(last->child->valueint, 1000);
    assert_int_equal(last->child->next->valueint, score);
}

TEST(countless_penalties_share_marks_and_none_is_lost)
{
    const cJSON *outline = get_json("/api/games/2/outline"), *mark;
    const cJSON *marks = json_get(json_get(outline, "players")->child, "penalties");
    assert_int_equal(cJSON_GetArraySize(marks), 400);
    int64_t resets = 0;
    cJSON_ArrayForEach (mark, marks)
        resets += json_integer(json_get(mark, "counts"), "resets");
    assert_int_equal(resets, 20000);
}

TEST(a_turn_has_what_the_bot_saw_answered_and_logged)
{
    const cJSON *page = get_json("/api/games/1/frames/1");
    assert_int_equal(cJSON_GetArraySize(page), REPLAY_PAGE_TURNS + 1);
    const cJSON *play = play_at(page, 201);
    assert_string_equal(json_text(play, "reply"), "LEFT");
    assert_string_equal(json_text(play, "log"), "<b>one\ntwo\tcolumns\n");
    assert_in_range(json_integer(play, "thinking_us"), 1900, 2100);
    assert_null(json_get(play_at(page, 200), "log"));

    char *glass = alloc_text(json_text(json_get(page->child->next, "frame"), "glass"));
    const cJSON *inputs = get_json("/api/games/1/inputs/1");
    assert_int_equal(cJSON_GetArraySize(inputs), REPLAY_PAGE_TURNS);
    assert_contains(cJSON_GetArrayItem(inputs, 1)->child->valuestring, glass);
    free(glass);
}

TEST(late_long_and_absent_replies_are_told_apart)
{
    const cJSON *page = get_json("/api/games/1/frames/0");
    assert_string_equal(json_text(play_at(page, LATE_TURN), "move"), "late");
    assert_int_equal(json_integer(json_get(play_at(page, LATE_TURN), "penalties"), "late"), 1);
    assert_int_equal(json_integer(play_at(page, LONG_TURN), "reply_bytes"), LONG_BYTES);
    assert_int_equal(strlen(json_text(play_at(page, LONG_TURN), "reply")), 1024 * strlen("\uFFFD"));
    page = get_json("/api/games/1/frames/4");
    assert_string_equal(json_text(play_at(page, CRASH_TURN), "move"), "absent");
    page = get_json("/api/games/1/inputs/0");
    assert_true(cJSON_IsNull(cJSON_GetArrayItem(page, LATE_TURN + 1)->child));
}

TEST(long_replies_are_read_in_pieces_until_any_damage)
{
    const cJSON *page = get_json("/api/games/5/frames/0");
    for (int turn = 0; turn < 20; turn++) {
        const char letter[] = {(char)('a' + turn), '\0'};
        assert_int_equal(strspn(json_text(play_at(page, turn), "reply"), letter), 1024);
    }
    assert_contains(get("/api/games/6/frames/0", 500), "its replies are damaged at turn");
}

/* Starts downloads of the game until one is refused, and ends them all. */
static size_t count_downloads_at_once(int64_t game_id)
{
    struct error error;
    struct stream streams[20];
    struct db *db = db_open(database, DB_READ, &error);
    size_t count = 0;
    while (replay_data_open_trace(db, game_id, WHOLE_TRACE, &streams[count], &error))
        assert_true(++count < COUNT(streams));
    assert_contains(error.text, "too many traces");
    for (size_t i = 0; i <= count; i++)
        streams[i].close(streams[i].state);
    db_close(db);
    return count;
}

TEST(few_traces_download_at_once_and_fewer_if_large)
{
    assert_int_equal(count_downloads_at_once(5), 4);
    assert_int_equal(count_downloads_at_once(1), 8);
}

TEST(the_trace_verifies)
{
    struct error error;
    char *path = alloc_format("%s/trace.jsonl", folder);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(get("/api/games/2/trace", 200), file) >= 0 && fclose(file) == 0);
    int64_t turns;
    const struct game *game;
    assert_true(trace_verify(path, &turns, &game, &error));
    assert_int_equal(turns, 20000);
    free(path);
}

TEST(a_latecomer_without_a_turn_has_one_frame)
{
    const char *page = get("/games/4", 200);
    assert_contains(page, "from tick 40 of its round");
    assert_contains(page, "Partial");
    assert_int_equal(cJSON_GetArraySize(get_json("/api/games/4/frames/0")), 1);
    assert_string_equal(get("/api/games/4/inputs/0", 200), "[]");
    assert_int_equal(json_integer(get_json("/api/games/4/outline"), "turns"), 0);
}

TEST(what_is_not_there_is_named)
{
    assert_contains(get("/games/3", 200), "it has no replay");
    assert_contains(get("/api/games/3/outline", 404), "without its replies");
    assert_contains(get("/api/games/3/trace", 404), "without its replies");
    assert_contains(get("/games/99", 404), "no game 99");
    assert_contains(get("/api/games/one", 404), "no game 'one'");
    assert_contains(get("/api/games/1/frames/5", 404), "pages 0 to 4");
    assert_contains(get("/api/games/1/frames/-1", 404), "no page '-1'");
    assert_contains(get("/api/games/1/inputs/5", 404), "pages 0 to 4");
    assert_contains(get("/api/games/1?turn=1001", 400), "turn");
}

int main(void)
{
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_reads_without_a_script),
        cmocka_unit_test(the_outline_marks_penalties_and_the_fault),
        cmocka_unit_test(countless_penalties_share_marks_and_none_is_lost),
        cmocka_unit_test(a_turn_has_what_the_bot_saw_answered_and_logged),
        cmocka_unit_test(late_long_and_absent_replies_are_told_apart),
        cmocka_unit_test(long_replies_are_read_in_pieces_until_any_damage),
        cmocka_unit_test(few_traces_download_at_once_and_fewer_if_large),
        cmocka_unit_test(the_trace_verifies),
        cmocka_unit_test(a_latecomer_without_a_turn_has_one_frame),
        cmocka_unit_test(what_is_not_there_is_named),
    };
    return cmocka_run_group_tests(tests, store_games, remove_games);
}
