#include "runner/match/core_loan.h"
#include "tests/support/unit.h"

#include <pthread.h>

static int core;

/* One lender then keeps every core busy. */
static int use_one_core(void **state)
{
    (void)state;
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core = sched_getcpu(), &only);
    return sched_setaffinity(0, sizeof only, &only);
}

static void *wait_as_worker(void *lender)
{
    core_lender_wait(lender, true);
    return NULL;
}

TEST(a_core_without_a_worker_needs_no_loan)
{
    assert_int_equal(core_loan_begin().number, 0);
}

TEST(borrowers_share_one_core_until_the_last_is_done)
{
    struct core_lender lenders[2];
    core_lender_join(&lenders[0], core);
    core_lender_join(&lenders[1], core);
    struct core_loan first = core_loan_begin(), second = core_loan_begin();
    assert_int_not_equal(first.number, 0);
    assert_int_equal(first.number, second.number);
    assert_int_equal(lenders[0].must_abandon + lenders[1].must_abandon, 1);

    struct core_lender *lender = &lenders[lenders[1].must_abandon];
    pthread_t worker;
    assert_int_equal(pthread_create(&worker, NULL, wait_as_worker, lender), 0);
    core_loan_end(&first);
    assert_true(lender->must_abandon);
    core_loan_end(&second);
    pthread_join(worker, NULL);
    assert_false(lender->must_abandon);
    core_lender_leave(&lenders[0]);
    core_lender_leave(&lenders[1]);
}

TEST(no_game_is_abandoned_twice)
{
    struct core_lender lender;
    core_lender_join(&lender, core);
    core_lender_wait(&lender, true);
    assert_int_equal(core_loan_begin().number, 0);
    assert_false(lender.must_abandon);
    core_lender_end_game(&lender);
    struct core_loan loan = core_loan_begin();
    assert_true(lender.must_abandon);
    core_loan_end(&loan);
    core_lender_leave(&lender);
}

TEST(leaving_ends_the_wait)
{
    struct core_lender lender;
    core_lender_join(&lender, core);
    struct core_loan loan = core_loan_begin();
    pthread_t worker;
    assert_int_equal(pthread_create(&worker, NULL, wait_as_worker, &lender), 0);
    core_lender_leave(&lender);
    pthread_join(worker, NULL);
    assert_true(lender.must_abandon);
    core_loan_end(&loan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_core_without_a_worker_needs_no_loan),
        cmocka_unit_test(borrowers_share_one_core_until_the_last_is_done),
        cmocka_unit_test(no_game_is_abandoned_twice),
        cmocka_unit_test(leaving_ends_the_wait),
    };
    return cmocka_run_group_tests(tests, use_one_core, NULL);
}
