#include "tests/support/scripted_games.h"

#include "base/text.h"
#include "db/tables/tournaments.h"
#include "db/tables/versions.h"
#include "runner/games/settings.h"
#include "web/results/routes.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEED = 7, THINKING_NS = 2000000 };

static struct error error;

static void require(bool ok)
{
    if (ok)
        return;
    fprintf(stderr, "%s\n", error.text);
    abort();
}

static struct settings settings_of(const char *options)
{
    struct settings settings = settings_defaults(game_find("tetris", &error));
    struct strings assignments = {0};
    text_split(options, ',', &assignments);
    require(settings_assign(&settings, &assignments, &error));
    strings_free(&assignments);
    return settings;
}

struct game_record scripted_game_play(const char *options, script *player)
{
    static char input[GAME_TEXT_BYTES];
    struct settings settings = settings_of(options);
    const struct game *game = settings.game;
    struct game_record record = {.source = "emulator", .round = 1, .seats = 1, .confined = true};
    snprintf(record.seed, sizeof record.seed, "%d", SEED);
    record.options = settings_to_json(&settings);
    void *state = alloc_zeroed(1, game->rules->state_bytes);
    game->rules->start(state, settings.values, SEED);
    struct recorder recorder = {0};
    for (; record.turns < game->turn_limit(settings.values); record.turns++) {
        input[game->rules->input(state, 0, input)] = '\0';
        struct move move = player(record.turns, input);
        recorder_add(&recorder, &move, move.kind == MOVE_REPLY ? THINKING_NS : 0);
        game->rules->step(state, &move);
    }
    struct tally tally;
    game->rules->tally(state, 0, &tally);
    recorder_write(&recorder, game, &tally, &record.players[0]);
    recorder_free(&recorder);
    free(state);
    return record;
}

int64_t scripted_game_store(const char *database, struct game_record *record)
{
    struct db *db = db_open(database, DB_WRITE_OR_CREATE, &error);
    require(db);
    struct build build = {.is_plugin = true};
    struct new_version version = {"tetris", "scripted", "", .build = &build};
    require(versions_store(db, &version, &record->players[0].version_id, &error));
    struct tournament tournament = {
        .kind = alloc_text("tournament"),
        .game = alloc_text("tetris"),
        .format = alloc_text("solo"),
        .seats = 1,
        .seeds = 1,
        .options = cJSON_Duplicate(record->options, true),
    };
    tournament_add_entrant(&tournament,
                           (struct entrant){.version_id = record->players[0].version_id});
    require(tournament_save(db, &tournament, &error));
    record->tournament_id = tournament.id;
    require(games_store(db, record, &error));
    int64_t id = record->id;
    game_record_free(record);
    tournament_free(&tournament);
    build_free(&build);
    db_close(db);
    return id;
}

struct response scripted_site_get(const char *database, const char *target)
{
    struct site_options options = {.db_path = database, .tables = {result_routes}};
    struct site *site = site_create(&options, &error);
    require(site);
    struct request request = {0};
    struct response response;
    site_answer(site, target, &request, &response);
    for (bool done = !response.stream.next; !done;)
        require(response.stream.next(response.stream.state, &response.body, &done, &error));
    request_free(&request);
    site_free(site);
    return response;
}
