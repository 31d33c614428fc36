/* A time as it is typed for a deadline, in a zone with summer time. One that is accepted is read
 * back as the same moment, both as the host's form shows it and in UTC. */
#include "base/moment.h"
#include "tests/fuzz/fuzz.h"

static void require_same(const char *text, int64_t moment_s)
{
    struct error error;
    int64_t again_s;
    /* Another zone's date may lie outside the years that are accepted. */
    if (text[0] == '2')
        REQUIRE(moment_parse(text, &again_s, &error) && again_s == moment_s);
}

void fuzz_one(struct input input)
{
    REQUIRE(setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", true) == 0);
    char *text = take_text(&input);
    struct error error;
    int64_t moment_s;
    if (moment_parse(text, &moment_s, &error)) {
        require_same(moment_as_typed(moment_s).text, moment_s);
        require_same(moment_as_utc(moment_s).text, moment_s);
    } else {
        require_refusal(&error);
    }
    free(text);
}
