#include "web/ladder/ladder_site.h"

#include "runner/standings/ladder_deadline.h"
#include "runner/standings/ladder_result.h"
#include "runner/standings/standings.h"
#include "web/results/page_data.h"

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
    json_set_number(state, "most_finalists", (double)setup->final_players);
    json_set_number(state, "games_each", (double)setup->final_games);
    json_set_flag(state, "paused", setup->paused);
    json_set_flag(state, "has_ended", ladder->has_ended);
    json_set_flag(state, "can_register", !setup->registration.closed && !ladder->has_ended);
    json_set_flag(state, "needs_join_code", *setup->registration.join_hash);
}

void page_copy_members(cJSON *to, const cJSON *from, const char *const *keys)
{
    for (; *keys; keys++)
        json_set(to, *keys, cJSON_Duplicate(json_get(from, *keys), true));
}

bool ladder_page_add_stored(const struct request *request, ladder_page_reader *more, cJSON *page,
                            struct error *error)
{
    const struct tournament *ladder = site_ladder(request->context)->tournament;
    struct db *db = db_open(request->db_path, DB_READ, error);
    if (!db || !db_begin(db, error)) {
        db_close(db);
        return false;
    }
    struct standings standings;
    bool ok = standings_load_playing(db, ladder, &standings, error)
              && page_add(page, "standings", standings_take_rows(&standings))
              && page_add(page, "final", ladder_result_describe(db, ladder, error))
              && (!more || more(db, ladder, page, error));
    ok = db_end(db, ok, error);
    standings_free(&standings);
    db_close(db);
    return ok;
}
