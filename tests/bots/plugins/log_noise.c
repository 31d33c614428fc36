/* Prints random text, which takes up room in the database. */
#include "test_plugin.h"

static void act(void)
{
    uint64_t state = 1;
    for (long left = number_of("kb") * 1024; left > 0; left--) {
        state = state * 6364136223846793005U + 1;
        putchar(left % 100 == 1 ? '\n' : '!' + (int)(state >> 58));
    }
}

PLUGIN_THAT_ACTS(COMMON_PARAMETERS, INTEGER("kb", 16, "how much"));
