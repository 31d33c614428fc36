#include "base/text.h"
#include "runner/referees/engine_log.h"
#include "tests/support/unit.h"

#include <stdlib.h>

/* Two turns of two players, and an ask for no lines. These logs have ' for ". */
#define OUTPUTS                                                                                    \
    "'outputs':{'0':[null,'A\\n',null,'B\\n',null,''],'1':[null,null,'C\\n',null,'D\\n',null]}"

static bool read_log(const char *quoted, const char *complaint, struct engine_log *log,
                     struct error *error)
{
    char *text = substitute(quoted, "'", "\"");
    bool ok = engine_log_read(text, 2, complaint, log, error);
    free(text);
    return ok;
}

TEST(a_log_gives_scores_replies_the_seed_and_summaries)
{
    struct engine_log log;
    struct error error;
    assert_true(
        read_log("{'scores':{'1':27,'0':-3},'uinput':['size=3\\nseed\\u003d-42\\n']," OUTPUTS
                 ",'summaries':['Go','',null,'','¤RED¤$1 fell§RED§\\n','Over']}",
                 "", &log, &error));
    assert_true(log.seats[0].score == -3 && log.seats[1].score == 27);
    assert_true(log.seats[0].replies == 2 && log.seats[1].replies == 2);
    assert_int_equal(log.seats[0].fault, ENGINE_FAULT_NONE);
    assert_true(log.has_seed && log.seed == (uint64_t)-42);
    const struct engine_summary expected[] = {{-1, 0, "Go"}, {1, 1, "$1 fell"}, {1, 1, "Over"}};
    assert_int_equal(log.summary_count, COUNT(expected));
    for (size_t i = 0; i < COUNT(expected); i++) {
        assert_int_equal(log.summaries[i].seat, expected[i].seat);
        assert_int_equal(log.summaries[i].turn, expected[i].turn);
        assert_string_equal(log.summaries[i].text, expected[i].text);
    }
    engine_log_free(&log);
}

TEST(the_games_words_say_why_a_player_is_out)
{
    const struct {
        const char *tooltip;
        int turn, score;
        enum engine_fault fault;
    } cases[] = {
        {"Invalid Input: Expected WAIT but got timeout", 4, 27, ENGINE_FAULT_INVALID},
        {"$0 Unknown command: B!", 3, -2, ENGINE_FAULT_INVALID},
        {"$0 babbles: B", 4, 5, ENGINE_FAULT_INVALID},
        {"Timeout!", 4, 0, ENGINE_FAULT_LATE},
        {"There is no site 99", 4, -1, ENGINE_FAULT_OTHER},
        {"Base destroyed!", 4, 0, ENGINE_FAULT_NONE},
        {"Invalid move, skipped", 2, -1, ENGINE_FAULT_NONE},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char *text = alloc_format("{'scores':{'0':%d,'1':1}," OUTPUTS ",'tooltips':["
                                  "{'turn':%d,'text':'$0 is hit','event':0},"
                                  "{'turn':%d,'text':'%s','event':0},"
                                  "{'turn':5,'text':'$1 wins!','event':1},"
                                  "{'turn':5,'text':'Invalid','event':2}]}",
                                  cases[i].score, cases[i].turn, cases[i].turn, cases[i].tooltip);
        struct engine_log log;
        struct error error;
        assert_true(read_log(text, "babbles: ", &log, &error));
        assert_int_equal(log.seats[0].fault, cases[i].fault);
        assert_int_equal(log.seats[1].fault, ENGINE_FAULT_NONE);
        if (cases[i].fault == ENGINE_FAULT_INVALID)
            assert_string_equal(log.seats[0].tooltip, cases[i].tooltip);
        engine_log_free(&log);
        free(text);
    }
}

TEST(a_log_of_no_finished_game_is_refused)
{
    const char *const cases[][2] = {
        {"", "it wrote no log"},
        {"{'scores':{'0':1,", "its log is not a JSON object"},
        {"{'scores':{},'failCause':'Error: \\u001b'}", "its game failed: Error: \\x1b"},
        {"{'scores':{'0':1}}", "its log has 1 score for 2 players"},
        {"{'scores':{'0':1,'1':null}}", "its log has no score for player 1"},
        {"{'scores':{'0':0,'1':0},'outputs':{'0':[null],'1':[null]}}",
         "its game ended before any player was asked"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct engine_log log;
        struct error error;
        assert_false(read_log(cases[i][0], "", &log, &error));
        assert_string_equal(error.text, cases[i][1]);
        engine_log_free(&log);
    }
}

TEST(a_complaint_is_learnt_only_from_a_player_that_lost_at_once)
{
    const struct {
        struct engine_seat first;
        const char *complaint;
    } cases[] = {
        {{.replies = 1, .tooltip = "$0 babbles: xyzzy!"}, "babbles: "},
        {{.replies = 1, .tooltip = "Player $0 babbles"}, "babbles"},
        {{.replies = 1, .tooltip = "$0: xyzzy?"}, ""},
        {{.replies = 1, .tooltip = "$0 wins!", .score = 1}, ""},
        {{.replies = 9, .tooltip = "$0 starved"}, ""},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char *complaint =
            engine_log_complaint(&(struct engine_log){.seats = {cases[i].first}}, 2, "xyzzy");
        assert_string_equal(complaint, cases[i].complaint);
        free(complaint);
    }
}

int main(void)
{
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_gives_scores_replies_the_seed_and_summaries),
        cmocka_unit_test(the_games_words_say_why_a_player_is_out),
        cmocka_unit_test(a_log_of_no_finished_game_is_refused),
        cmocka_unit_test(a_complaint_is_learnt_only_from_a_player_that_lost_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
