#include "tests/support/invented_league.h"

#include "tests/support/invented_games.h"

#include <stdlib.h>
#include <string.h>

static const struct shard whole = {.count = 1};

struct invented_league league_invent(struct referee_traits traits, int seats, const char *format,
                                     int bots, int64_t seeds)
{
    struct error error;
    struct invented_league league = {.db = db_open("/nonexistent.db", DB_READ_OR_EMPTY, &error)};
    must(league.db, &error);
    traits.least_seats = traits.most_seats = seats;
    league.tournament =
        invent_tournament_of(league.db, "1", refereed_game("race", &traits), "bot", bots);
    free(league.tournament.format);
    league.tournament.format = alloc_text(format);
    league.tournament.seeds = seeds;
    league_save(&league);
    return league;
}

void league_free(struct invented_league *league)
{
    tournament_free(&league->tournament);
    db_close(league->db);
}

void league_save(struct invented_league *league)
{
    struct error error;
    struct tournament saved = {0};
    must(tournament_save(league->db, &league->tournament, &error)
             && tournament_load(league->db, league->tournament.name, &saved, &error),
         &error);
    tournament_free(&league->tournament);
    league->tournament = saved;
}

void league_add_bot(struct invented_league *league)
{
    invent_entrant(league->db, &league->tournament, "bot", (int)league->tournament.entrant_count);
    league_save(league);
}

static struct schedule open_schedule(struct invented_league *league, struct shard shard,
                                     struct round_plan *plan)
{
    struct error error;
    struct settings settings;
    const struct tournament *tournament = &league->tournament;
    must(settings_from_json(&settings, tournament->game, tournament->options, &error), &error);
    const struct format *format = format_find(&settings, tournament->format, &error);
    struct schedule schedule = {tournament, settings.game, plan, .shard = shard};
    must(format && format->plan(league->db, tournament, plan, &error)
             && schedule_open(&schedule, league->db, &error),
         &error);
    return schedule;
}

int64_t league_count_missing(struct invented_league *league)
{
    struct round_plan plan = {0};
    int64_t missing = open_schedule(league, whole, &plan).missing;
    free(plan.lineups);
    return missing;
}

static void play(struct invented_league *league, struct game_record *record, uint64_t seed)
{
    struct error error;
    record->confined = true;
    for (int seat = 0; seat < record->seats; seat++) {
        strcpy(record->players[seat].status, "ok");
        record->players[seat].penalties = cJSON_CreateObject();
        record->players[seat].measures = cJSON_CreateObject();
    }
    if (league->decide)
        league->decide(league->context, record, seed);
    if (record->players[0].rank == 0)
        game_record_rank(record, tournament_lower_is_better(&league->tournament));
    must(games_store(league->db, record, &error), &error);
    game_record_free(record);
}

int64_t league_play_part(struct invented_league *league, struct shard shard, int64_t most)
{
    struct error error;
    struct round_plan plan = {0};
    struct schedule schedule = open_schedule(league, shard, &plan);
    must(db_begin(league->db, &error), &error);
    int64_t played = 0;
    for (bool found = true; found && played < most; played += found) {
        struct game_record record;
        uint64_t seed;
        must(schedule_next(&schedule, league->db, &found, &record, &seed, &error), &error);
        if (found)
            play(league, &record, seed);
    }
    must(db_end(league->db, true, &error), &error);
    free(plan.lineups);
    return played;
}

int64_t league_play(struct invented_league *league)
{
    return league_play_part(league, whole, INT64_MAX);
}
