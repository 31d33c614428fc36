#include "base/stats/cholesky.h"
#include "base/stats/skyline.h"
#include "tests/support/numbers.h"
#include "tests/support/unit.h"

enum { SIZE = 23 };

/* Its diagonal outweighs the rest. It has zeros within its columns too. */
static struct skyline draw_matrix(uint64_t *dice, double dense[SIZE][SIZE])
{
    size_t tops[SIZE];
    for (size_t j = 0; j < SIZE; j++)
        tops[j] = (size_t)(draw_uniform(dice) * (double)(j + 1));
    struct skyline matrix = skyline_create(tops, SIZE);
    for (size_t j = 0; j < SIZE; j++) {
        for (size_t i = tops[j]; i < j; i++)
            *skyline_cell(&matrix, i, j) = dense[i][j] =
                draw_uniform(dice) < 0.3 ? 0 : 2 * draw_uniform(dice) - 1;
        *skyline_cell(&matrix, j, j) = dense[j][j] = SIZE;
    }
    return matrix;
}

TEST(it_agrees_with_the_dense_factor)
{
    uint64_t dice = 1;
    for (size_t first = 0; first < SIZE; first++) {
        double dense[SIZE][SIZE] = {0}, expected[SIZE][SIZE] = {0}, solved[SIZE][SIZE] = {0};
        struct skyline factor = draw_matrix(&dice, dense);
        for (size_t i = 0; i < SIZE; i++) {
            expected[i][i] = 1;
            solved[i][i] = i >= first;
        }
        cholesky_factor((double *)dense, SIZE);
        cholesky_solve((double *)dense, SIZE, (double *)expected, SIZE);
        skyline_factor(&factor);
        skyline_solve(&factor, (double *)solved, SIZE, first / 2);
        struct skyline inverse = skyline_invert(&factor);
        for (size_t j = 0; j < SIZE; j++) {
            for (size_t i = inverse.tops[j]; i <= j; i++)
                assert_near(*skyline_cell(&inverse, j, i), expected[i][j], 1e-15);
            for (size_t i = first / 2; i < SIZE; i++)
                assert_near(solved[i][j], j >= first ? expected[i][j] : 0, 1e-15);
        }
        skyline_free(&inverse);
        skyline_free(&factor);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_agrees_with_the_dense_factor)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
