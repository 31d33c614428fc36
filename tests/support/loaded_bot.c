#include "tests/support/loaded_bot.h"

#include "base/alloc.h"
#include "tests/support/unit.h"

#include <dlfcn.h>

enum { MOST_PARAMETERS = 64 };

struct loaded_bot loaded_bot_open_with(const char *path, const struct sensei_setting *given)
{
    char *full_path = alloc_format("%s/%s", BUILD_DIR, path);
    struct loaded_bot bot = {.library = dlopen(full_path, RTLD_NOW)};
    free(full_path);
    if (!bot.library)
        fail_msg("%s", dlerror());
    bot.plugin = alloc_checked(dlsym(bot.library, "sensei_plugin"));

    static struct sensei_setting settings[MOST_PARAMETERS + 1];
    const struct sensei_parameter *declared = bot.plugin->parameters;
    int count = 0;
    for (; declared && declared[count].name; count++) {
        assert_true(count < MOST_PARAMETERS);
        const char *name = declared[count].name, *value = sensei_text(given, name);
        settings[count] = (struct sensei_setting){name, value ? value : declared[count].fallback};
    }
    settings[count].name = NULL;
    static struct sensei_start start = {sizeof start, 1, settings, NULL};
    start.options = given;
    bot.state = bot.plugin->begin ? bot.plugin->begin(&start) : NULL;
    return bot;
}

struct loaded_bot loaded_bot_open(const char *path)
{
    static const struct sensei_setting none[1];
    return loaded_bot_open_with(path, none);
}

const char *loaded_bot_reply(const struct loaded_bot *bot, const char *input)
{
    static char reply[SENSEI_REPLY_MAX + 1];
    size_t length = bot->plugin->turn(bot->state, input, strlen(input), reply, SENSEI_REPLY_MAX);
    assert_true(length < SENSEI_REPLY_MAX);
    reply[length] = '\0';
    return reply;
}

void loaded_bot_close(struct loaded_bot *bot)
{
    if (bot->plugin->end)
        bot->plugin->end(bot->state);
    assert_int_equal(dlclose(bot->library), 0);
}
