#include "tests/support/invented_games.h"

#include "db/tables/games.h"
#include "db/tables/versions.h"
#include "runner/games/settings.h"

#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { BATCH_GAMES = 50000, GAMES_A_FAULT = 500 };

static const char solo_penalties[] = "{\"late\":0,\"overflows\":2,\"resets\":0,\"points\":150}";
static const char solo_measures[] =
    "{\"level\":19,\"lines1\":540,\"lines2\":61,\"lines3\":3,\"lines4\":1,\"pieces\":3581}";

void must(bool ok, const struct error *error)
{
    if (!ok)
        errx(1, "%s", error->text);
}

/* Noise that is the same in every run. */
static int64_t noise(int64_t index, int64_t below)
{
    uint64_t bits = (uint64_t)index * UINT64_C(0xBF58476D1CE4E5B9);
    return (int64_t)((bits ^ bits >> 31) % (uint64_t)below);
}

static int64_t add_version(struct db *db, const char *game, const char *stem, int number)
{
    struct error error;
    char *name = alloc_format("%s%d", stem, number);
    struct build build = {.is_plugin = true};
    struct new_version version = {game, name, "", .build = &build, .is_newest = true};
    int64_t id;
    must(versions_store(db, &version, &id, &error), &error);
    build_free(&build);
    free(name);
    return id;
}

void invent_entrant(struct db *db, struct tournament *tournament, const char *stem, int number)
{
    tournament_add_entrant(tournament, (struct entrant){.version_id = add_version(
                                                            db, tournament->game, stem, number)});
}

struct tournament invent_tournament_of(struct db *db, const char *name, const struct game *game,
                                       const char *stem, int bots)
{
    struct settings settings = settings_defaults(game);
    struct tournament tournament = {.name = alloc_text(name),
                                    .kind = alloc_text("tournament"),
                                    .game = alloc_text(game->name),
                                    .format =
                                        alloc_text(game->most_seats > 1 ? "round-robin" : "all"),
                                    .seats = game->most_seats,
                                    .options = settings_to_json(&settings),
                                    .master_seed = alloc_text(name)};
    for (int i = 0; i < bots; i++)
        invent_entrant(db, &tournament, stem, i);
    return tournament;
}

struct tournament invent_tournament(struct db *db, const char *name, const char *game_name,
                                    const char *stem, int bots)
{
    struct error error;
    const struct game *game = game_find(game_name, &error);
    must(game, &error);
    return invent_tournament_of(db, name, game, stem, bots);
}

static struct seat_record invent_player(const struct tournament *tournament, int64_t bot,
                                        int64_t game)
{
    bool duel = tournament->seats > 1, crashed = noise(game, GAMES_A_FAULT) == 0;
    int64_t luck = noise(game * 2 + bot, duel ? 60 : 90000);
    struct seat_record player = {
        .version_id = tournament->entrants[bot].version_id,
        .score = luck
                 + (duel               ? bot
                    : tournament->test ? 0
                                       : 1000 * bot),
        .cause = crashed ? alloc_text("killed by signal 11") : NULL,
        .penalties = json_parse(duel ? "{\"warnings\":0}" : solo_penalties),
        .measures = json_parse(duel ? "{}" : solo_measures),
        .think_mean_us = 12.5,
        .think_worst_us = 100 + noise(game, 900),
    };
    snprintf(player.status, sizeof player.status, "%s", crashed ? "crashed" : "ok");
    return player;
}

static cJSON *invent_map(int64_t seed_index)
{
    cJSON *map = cJSON_CreateObject();
    json_set_number(map, "start_hp", (double)(25 + 5 * noise(seed_index, 16)));
    json_set_number(map, "sites", 24);
    json_set_number(map, "gold", (double)(5500 + noise(seed_index + 1, 1000)));
    return map;
}

static int64_t games_a_seed(const struct tournament *tournament)
{
    int64_t bots = (int64_t)tournament->entrant_count;
    return tournament->seats > 1 ? bots * (bots - 1) : bots;
}

void invent_next_game(struct invented_games *store)
{
    struct error error;
    const struct tournament *tournament = store->tournament;
    int64_t game = store->stored++, bots = (int64_t)tournament->entrant_count;
    int64_t lineup = game % games_a_seed(tournament);
    struct game_record record = {.tournament_id = tournament->id,
                                 .source = "emulator",
                                 .round = 1,
                                 .seed_index = game / games_a_seed(tournament),
                                 .turns = 200,
                                 .confined = true,
                                 .seats = tournament->seats};
    snprintf(record.seed, sizeof record.seed, "%" PRIu64,
             (uint64_t)record.seed_index * UINT64_C(0x9E3779B97F4A7C15));
    if (record.seats > 1)
        record.attributes = invent_map(record.seed_index);
    for (int seat = 0; seat < record.seats; seat++)
        record.players[seat] =
            invent_player(tournament, (lineup + seat * (1 + lineup / bots)) % bots, game);
    must(games_store(store->db, &record, &error), &error);
    game_record_free(&record);
}

void invent_games(struct invented_games *store, int64_t seeds)
{
    struct error error;
    store->tournament->seeds = seeds;
    must(tournament_save(store->db, store->tournament, &error), &error);
    for (int64_t total = seeds * games_a_seed(store->tournament); store->stored < total;) {
        must(db_begin(store->db, &error), &error);
        for (int i = 0; i < BATCH_GAMES && store->stored < total; i++)
            invent_next_game(store);
        must(db_end(store->db, true, &error), &error);
    }
}
