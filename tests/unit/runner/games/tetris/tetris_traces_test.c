/* Replays the games that were recorded from the Codenjoy engine, and compares every byte. */
#include "base/text.h"
#include "runner/games/settings.h"
#include "runner/games/tetris/tetris_game.h"
#include "tests/support/unit.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static void start_game(void *state, const char *first_line)
{
    cJSON *head = json_parse(first_line);
    struct settings settings;
    struct error error;
    assert_true(settings_from_json(&settings, "tetris", json_get(head, "options"), &error));
    uint64_t seed;
    if (!text_to_seed(json_text(head, "seed"), &seed))
        seed = (uint64_t)json_integer(head, "seed");
    tetris_game.rules->start(state, settings.values, seed);
    cJSON_Delete(head);
}

static void replay(const char *path)
{
    static char line[GAME_TEXT_BYTES], ours[GAME_TEXT_BYTES];
    void *state = alloc_zeroed(1, tetris_game.rules->state_bytes);
    gzFile file = gzopen(path, "r");
    assert_non_null(gzgets(file, line, sizeof line));
    start_game(state, line);
    for (int tick = 0; gzgets(file, line, sizeof line); tick++) {
        cJSON *recorded = json_parse(line);
        const char *reply = json_text(recorded, "cmd");
        if (tick > 0)
            tetris_game.rules->step(state, &(struct move){MOVE_REPLY, reply, strlen(reply)});
        memcpy(ours + tetris_game.rules->trace(state, ours), "}\n", sizeof "}\n");
        if (!text_ends_with(line, ours))
            fail_msg("%s, tick %d:\n%s%s", path, tick, line, ours);
        cJSON_Delete(recorded);
    }
    assert_int_equal(gzclose(file), Z_OK);
    free(state);
}

TEST(every_trace_replays_exactly)
{
    glob_t traces;
    assert_int_equal(glob(TESTS_DIR "/fixtures/traces/tetris/*.jsonl.gz", 0, NULL, &traces), 0);
    assert_true(traces.gl_pathc >= 35);
    for (size_t i = 0; i < traces.gl_pathc; i++)
        replay(traces.gl_pathv[i]);
    globfree(&traces);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_trace_replays_exactly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
