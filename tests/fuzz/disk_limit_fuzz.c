/* A ladder's disk limit as typed. One that is accepted is accepted again as the pages show it. */
#include "base/format.h"
#include "runner/ladder/pruner.h"
#include "tests/fuzz/fuzz.h"

void fuzz_one(struct input input)
{
    char *text = take_text(&input);
    int64_t bytes, again;
    struct error error;
    if (disk_limit_parse(text, &bytes, &error)) {
        REQUIRE(disk_limit_parse(format_bytes((double)bytes).text, &again, &error));
        REQUIRE(llabs(again - bytes) <= bytes / 20);
    } else {
        require_refusal(&error);
    }
    free(text);
}
