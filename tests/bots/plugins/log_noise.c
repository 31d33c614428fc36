/* Prints random text, which takes up room in the database. */
#include "test_plugin.h"

static void act(void)
{
    uint64_t state = 1;
    char line[1024];
    for (long left = number_of("kb"); left > 0; left--) {
        for (size_t i = 0; i < sizeof line; i++) {
            state = state * 6364136223846793005U + 1;
            line[i] = (char)('!' + (state >> 58));
        }
        line[sizeof line - 1] = '\n';
        fwrite(line, 1, sizeof line, stdout);
    }
}

PLUGIN_THAT_ACTS(COMMON_PARAMETERS, INTEGER("kb", 16, "how much"));
