#include "runner/players/house_bot.h"

bool house_bot_store(const struct bot_reader *reader, struct db *db, const char *typed,
                     struct house_bot *bot, struct error *error)
{
    struct bot_list *list = reader->read(reader->context, db, typed, error);
    bool ok = list && bot_list_register(list, db, error);
    size_t count;
    if (ok)
        bot->version_id = bot_list_entries(list, &count)->version_id;
    bot_list_destroy(list);
    return ok && players_house_bot_name(db, bot->version_id, bot->name, error);
}
