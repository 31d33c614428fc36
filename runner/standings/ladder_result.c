#include "runner/standings/ladder_result.h"

#include "base/text.h"
#include "db/tables/ladder_finals.h"
#include "runner/match/load.h"
#include "runner/standings/ladder_deadline.h"
#include "runner/standings/podium.h"
#include "runner/standings/standings.h"

#include <math.h>

struct result_list {
    cJSON *places;
    int count;
    bool is_over, has_final, among_house;
    const struct standing *last; /* of the same standings, or NULL */
    int last_rank;
};

/* The final could not wait for it. */
static bool is_left_out(const struct result_list *list, const struct standing *entry)
{
    return list->has_final && entry->scores.count < LADDER_PLACEMENT_GAMES;
}

static bool contends(const struct result_list *list, const struct standing *entry)
{
    return entry && !is_left_out(list, entry)
           && json_flag(entry->row, "house") == list->among_house;
}

static bool are_tied(const struct standing *above, const struct standing *bot)
{
    return above && above->ranked && bot->ranked && above->group == bot->group
           && above->rank == bot->rank;
}

/* `finalist` is the same version in the final's standings, or NULL. */
static void add_place(struct result_list *list, const struct standing *entry,
                      const struct standing *finalist)
{
    const struct standing *bot = finalist ? finalist : entry;
    list->count++;
    bool is_tied = are_tied(list->last, bot);
    if (!is_tied)
        list->last_rank = list->count;
    struct estimate rating = finalist ? finalist->rating : NO_ESTIMATE;
    cJSON *place = json_add_object(list->places);
    json_set_number(place, "rank", list->is_over ? (double)list->last_rank : NAN);
    json_set_text(place, "name", list->among_house ? entry->name : json_text(entry->row, "player"));
    json_set_text(place, "bot", entry->name);
    json_set_number(place, "version", (double)entry->version);
    json_set_text(place, "parameters", json_text(entry->row, "parameters"));
    json_set_number(place, "version_id", (double)entry->version_id);
    json_set_flag(place, "in_final", finalist);
    json_set_number(place, "games", finalist ? json_number(finalist->row, "games") : 0);
    json_set_number(place, "rating", rating.value);
    json_set_number(place, "low", rating.low);
    json_set_number(place, "high", rating.high);
    json_set_flag(place, "close_to_above",
                  finalist && !is_tied && list->last && list->last + 1 == finalist
                      && list->last->close_to_next);
    json_set_number(place, "ladder_rank", entry->ranked ? (double)entry->rank : NAN);
    json_set_number(place, "ladder_rating", entry->rating.value);
    list->last = bot;
}

static void add_left_out(const struct standing *entry, cJSON *result)
{
    cJSON *version = json_add_object(json_get(result, "left_out"));
    json_set_text(version, "bot", entry->name);
    json_set_number(version, "version", (double)entry->version);
}

static void add_places(const struct standings *ladder, const struct standings *final, bool is_over,
                       cJSON *result)
{
    struct result_list list = {json_get(result, "places"), .is_over = is_over,
                               .has_final = final->tournament, .among_house = true};
    for (const struct standing *entry = ladder->bots; entry < ladder->bots + ladder->count; entry++)
        if (is_left_out(&list, entry))
            add_left_out(entry, result);
        else
            list.among_house &= json_flag(entry->row, "house");
    json_set_flag(result, "among_house_bots", list.among_house && ladder->count > 0);
    for (size_t i = 0; i < final->count; i++) {
        const struct standing *entry = standings_find(ladder, final->bots[i].version_id);
        if (contends(&list, entry))
            add_place(&list, entry, &final->bots[i]);
    }
    json_set_number(result, "finalists", list.count);
    list.last = NULL;
    for (size_t i = 0; is_over && i < ladder->count; i++)
        if (contends(&list, &ladder->bots[i]) && !standings_find(final, ladder->bots[i].version_id))
            add_place(&list, &ladder->bots[i], NULL);
}

static void add_podium(cJSON *result, bool is_solo)
{
    const cJSON *place, *places = json_get(result, "places");
    cJSON_ArrayForEach (place, places) {
        bool by_final = cJSON_IsNumber(json_get(place, "rating"));
        double score = json_number_or_nan(place, by_final ? "rating" : "ladder_rating");
        const char *source = is_solo ? (by_final ? "mean in the final" : "mean in the ladder")
                                     : (by_final ? "Elo in the final" : "Elo in the ladder");
        if (json_integer(place, "rank") <= PODIUM_RANKS)
            podium_add(result, (struct podium_place){
                                   json_integer(place, "rank"), json_text(place, "name"),
                                   is_solo ? score : round(score) + 0.0 /* which turns -0 into 0 */,
                                   isnan(score) ? "unopposed" : source});
    }
}

static void add_progress(const struct tournament *final, cJSON *result)
{
    json_set_text(result, "tournament", final->name);
    json_set_number(result, "seeds", (double) final->seeds);
    json_set_number(result, "games", (double) final->games);
    json_set_number(result, "planned_games", (double) final->planned_games);
    json_set_flag(result, "under_load",
                  load_marks_tournament(final->games_under_load, final->games));
}

static bool add_standings(struct db *db, const struct tournament *ladder,
                          const struct ladder_final *state, cJSON *result, struct error *error)
{
    struct tournament final = {0};
    struct standings of_ladder = {0}, of_final = {0};
    bool ok = standings_load_playing(db, ladder, &of_ladder, error)
              && (!*state->name
                  || (tournament_load(db, state->name, &final, error)
                      && standings_load(db, &final, !state->is_over, &of_final, error)));
    if (ok) {
        add_progress(&final, result);
        add_places(&of_ladder, &of_final, state->is_over, result);
    }
    if (ok && state->is_over)
        add_podium(result, ladder->seats == 1);
    standings_free(&of_final);
    standings_free(&of_ladder);
    tournament_free(&final);
    return ok;
}

static cJSON *describe_state(const struct tournament *ladder, const struct ladder_setup *setup,
                             const struct ladder_final *final)
{
    cJSON *result = cJSON_CreateObject(), *deadline = deadline_describe(setup);
    json_set_text(result, "state",
                  final->is_over                      ? "over"
                  : *final->name                      ? "playing"
                  : json_flag(deadline, "has_passed") ? "waiting"
                                                      : "open");
    json_set(result, "deadline", deadline);
    json_set_number(result, "most_finalists", (double)setup->final_players);
    json_set_number(result, "games_each", (double)setup->final_games);
    json_set_flag(result, "by_elo", ladder->seats > 1);
    json_set_flag(result, "lower_is_better",
                  ladder->seats == 1 && tournament_lower_is_better(ladder));
    json_set_flag(result, "paused", setup->paused && !final->is_over);
    json_set_flag(result, "has_failed", *final->problem && !final->is_over);
    add_progress(&(struct tournament){0}, result);
    json_set_flag(result, "among_house_bots", false);
    json_set_number(result, "finalists", 0);
    json_set(result, "places", cJSON_CreateArray());
    json_set(result, "left_out", cJSON_CreateArray());
    podium_start(result);
    return result;
}

cJSON *ladder_result_describe(struct db *db, const struct tournament *ladder, struct error *error)
{
    struct ladder_setup setup;
    struct ladder_final final;
    if (!db_begin(db, error))
        return NULL;
    bool ok = ladder_load_setup(db, ladder->id, &setup, error)
              && ladder_final_load(db, ladder->id, &final, error);
    cJSON *result = ok ? describe_state(ladder, &setup, &final) : NULL;
    if (ok && (final.is_over || *final.name))
        ok = add_standings(db, ladder, &final, result, error);
    return json_keep_if(db_end(db, ok, error), result);
}

/* Debian 12's cJSON_InsertItemInArray fails anywhere but at the start. */
static void move_to_end(cJSON *rows, cJSON *row)
{
    cJSON_AddItemToArray(rows, cJSON_DetachItemViaPointer(rows, row));
}

void ladder_result_rank_rows(const cJSON *result, cJSON *rows)
{
    if (!text_equal(json_text(result, "state"), "over"))
        return;
    for (cJSON *row = rows->child; row; row = row->next) {
        json_set_number(row, "ladder_rank", json_number_or_nan(row, "rank"));
        json_set_number(row, "rank", NAN);
        json_set_flag(row, "close_to_next", false);
    }
    int unplaced = cJSON_GetArraySize(rows);
    const cJSON *place, *places = json_get(result, "places");
    cJSON_ArrayForEach (place, places) {
        cJSON *row = rows->child;
        while (row && json_integer(row, "version_id") != json_integer(place, "version_id"))
            row = row->next;
        if (!row)
            continue;
        json_set_number(row, "rank", json_number(place, "rank"));
        json_set_flag(row, "close_to_next", json_flag(place->next, "close_to_above"));
        move_to_end(rows, row);
        unplaced--;
    }
    while (unplaced-- > 0)
        move_to_end(rows, rows->child);
}
