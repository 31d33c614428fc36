/* A value of --sweep, which may be a range. One that is accepted is in order and within the limit,
 * and if it is whole and short, a sweep of it has each of its numbers. */
#include "runner/seat/probe.h"
#include "runner/versions/parameters.h"
#include "runner/versions/value_range.h"
#include "tests/fuzz/fuzz.h"

void fuzz_one(struct input input)
{
    char *text = take_text(&input);
    struct strings sweeps = {0}, combinations = {0};
    struct value_range range;
    struct error error;
    strings_adopt(&sweeps, alloc_format("depth=%s", text));
    bool is_swept = sweeps_combine(&sweeps, &combinations, &error);
    if (value_range_parse(text, &range, &error)) {
        REQUIRE(value_range_is_meant(text));
        REQUIRE(-PARAMETER_NUMBER_LIMIT <= range.low && range.low <= range.high
                && range.high <= PARAMETER_NUMBER_LIMIT);
        REQUIRE(is_swept == (range.is_whole && range.high - range.low < SWEEP_MOST_VARIANTS));
        REQUIRE(!is_swept || (double)combinations.count == range.high - range.low + 1);
    } else {
        require_refusal(&error);
    }
    strings_free(&combinations);
    strings_free(&sweeps);
    free(text);
}
