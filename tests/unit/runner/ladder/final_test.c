/* The draw of a ladder's final, when the host has acted since the play thread last looked. */
#include "db/tables/ladder_finals.h"
#include "runner/games/outside_games.h"
#include "runner/ladder/final.h"
#include "tests/support/invented_games.h"
#include "tests/support/invented_ladder.h"
#include "tests/support/unit.h"

static struct error error;

static void close_ladder(struct db *db, int64_t id)
{
    struct ladder_setup setup;
    must(db_begin(db, &error) && ladder_load_setup(db, id, &setup, &error), &error);
    setup.is_closed = true;
    must(db_end(db, ladder_save_setup(db, id, &setup, &error), &error), &error);
}

TEST(a_final_waits_for_entries_that_play_has_not_seen)
{
    struct db *db = db_open("/nonexistent.db", DB_READ_OR_EMPTY, &error);
    must(db, &error);
    struct referee_traits traits = {.least_seats = 2, .most_seats = 2};
    struct invented_ladder invented = invent_ladder(db, "cup", refereed_game("race", &traits),
                                                    (struct ladder_size){2, 3, 200, 1});
    close_ladder(db, invented.tournament.id);
    struct playing_versions none_seen = {db, .ladder = &invented.tournament};
    assert_true(ladder_final_can_be_drawn(&none_seen));

    bool is_over = true;
    struct ladder_final final = {0};
    must(ladder_final_play(&none_seen, &(struct supervisor_options){0}, &is_over, &error)
             && ladder_final_load(db, invented.tournament.id, &final, &error),
         &error);
    assert_false(is_over);
    assert_int_equal(final.id, 0);
    invented_ladder_free(&invented);
    db_close(db);
}

int main(void)
{
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_final_waits_for_entries_that_play_has_not_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
