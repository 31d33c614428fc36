#include "web/ladder/rules_page.h"

#include "db/queries/ladder_history.h"
#include "db/tables/ladder_handouts.h"
#include "runner/games/royale/royale_game.h"
#include "runner/games/tetris/tetris_game.h"
#include "runner/match/external/transcript.h"
#include "runner/versions/build/languages.h"
#include "web/ladder/ladder_site.h"
#include "web/ladder/starter_downloads.h"
#include "web/players/tetris_rules.h"

#include <sensei/royale_rules.h>
#include <stdlib.h>

enum { SHOWN_INPUT_BYTES = 16 * 1024, SAMPLE_SEED = 1 };

static void add_royale_rules(const struct settings *settings, cJSON *page)
{
    struct royale_state state;
    int league = settings->values[ROYALE_OPTION_LEAGUE];
    royale_start(&state, league, SAMPLE_SEED);
    state.rules = (uint8_t)settings->values[ROYALE_OPTION_RULES];
    cJSON *royale = cJSON_AddObjectToObject(page, "royale");
    json_set_number(royale, "turns", royale_turns(&state));
    json_set_number(royale, "knight_hp", royale_creep_hp(&state, ROYALE_KNIGHT));
    json_set_flag(royale, "has_towers", royale_allows(league, ROYALE_BUILD_TOWER));
    json_set_flag(royale, "has_mines", royale_allows(league, ROYALE_BUILD_MINE));
}

static void add_built_in_rules(const struct settings *settings, cJSON *page)
{
    if (settings->game == &tetris_game)
        view_tetris_rules(settings, page);
    if (settings->game == &royale_game)
        add_royale_rules(settings, page);
    const struct rules *rules = settings->game->rules;
    void *state = alloc_zeroed(1, rules->state_bytes);
    char *input = alloc_zeroed(1, GAME_TEXT_BYTES);
    rules->start(state, settings->values, SAMPLE_SEED);
    page_set_printable(page, "first_input", input, rules->input(state, 0, input),
                       SHOWN_INPUT_BYTES);
    free(input);
    free(state);
}

/* Of the latest game. No bot had replied by then, so the referee cannot have quoted one. */
static bool add_first_ask(struct db *db, int64_t ladder_id, cJSON *page, struct error *error)
{
    cJSON *latest = ladder_history_games(db, ladder_id, 1);
    int64_t id = json_integer(latest->child, "id");
    cJSON_Delete(latest);
    struct game_record record = {0};
    bool ok = !id || games_load(db, id, &record, error);
    if (ok && record.asks.length > 0) {
        struct transcript transcript;
        const struct buffer *input = &transcript.ask.input;
        ok = transcript_open(&transcript, &record, error) && transcript_next(&transcript, error);
        if (ok && transcript.ask.seat >= 0)
            page_set_printable(page, "first_input", buffer_text(input), input->length,
                               SHOWN_INPUT_BYTES);
        transcript_close(&transcript);
    }
    game_record_free(&record);
    return ok;
}

static bool add_stored(struct db *db, const struct request *request, cJSON *page,
                       struct error *error)
{
    const struct tournament *ladder = request_ladder(request);
    char *rules = ladder_load_rules(db, ladder->id);
    json_set_text(page, "rules", rules);
    free(rules);
    view_starters(db, ladder, page);
    return request_settings(request)->game->rules || add_first_ask(db, ladder->id, page, error);
}

static bool view_state(struct page_call *call, struct error *error)
{
    (void)error;
    view_ladder(call->site, call->page);
    return true;
}

/* This opens its own connection, since a route's connection withholds every ask. */
static cJSON *query_rules(const struct request *request, struct error *error)
{
    const struct settings *settings = request_settings(request);
    cJSON *page =
        page_call_query(&(struct page_call){request, ACCESS_ANYONE, .run = view_state}, error);
    if (!page)
        return NULL;
    json_set(page, "options", settings_to_json(settings));
    json_set_number(page, "stack_mb",
                    settings->values[OPTION_STACK_MB]); /* may not be among them */
    json_set_flag(page, "lower_is_better", settings->game->lower_is_better);
    json_set_number(page, "placement_games", LADDER_PLACEMENT_GAMES);
    json_set_number(page, "upload_mib", REQUEST_MAX_UPLOAD_MIB);
    char *names = language_names();
    json_set_text(page, "languages", names);
    free(names);
    if (settings->game->rules)
        add_built_in_rules(settings, page);
    struct db *db = db_open(request->db_path, DB_READ, error);
    bool ok = db && db_begin(db, error) && db_end(db, add_stored(db, request, page, error), error);
    db_close(db);
    return json_keep_if(ok, page);
}

const struct route ladder_rules_routes[] = {
    {"/rules", query_rules, "ladder/rules", .without_db = true, .is_crowded = true},
    {"/starters/*", .handle = starter_download},
    {0},
};
