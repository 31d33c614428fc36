#include "web/ladder/ladder_site.h"

#include "runner/standings/ladder_deadline.h"

void view_ladder(const struct player_site *site, cJSON *page)
{
    const struct ladder *ladder = site_ladder(site);
    const struct ladder_setup *setup = &ladder->setup;
    cJSON *state = cJSON_AddObjectToObject(page, "ladder");
    json_set_text(state, "name", ladder->tournament->name);
    json_set_text(state, "game", ladder->settings.game->name);
    json_set_text(state, "title", ladder->settings.game->title);
    json_set_text(state, "turn_word", ladder->settings.game->turn_word);
    json_set_number(state, "seats", ladder->tournament->seats);
    json_set_text(state, "notice", setup->notice);
    json_set(state, "deadline", deadline_describe(setup));
    json_set_flag(state, "paused", setup->paused);
    json_set_flag(state, "has_ended", ladder->has_ended);
    json_set_flag(state, "can_register", !setup->registration.closed && !ladder->has_ended);
    json_set_flag(state, "needs_join_code", *setup->registration.join_hash);
}
