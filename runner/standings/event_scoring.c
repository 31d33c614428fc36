#include "runner/standings/event_scoring.h"

#include "runner/games/settings.h"

#include "base/compare.h"
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool counts(const struct event_scoring *scoring, const struct event_round *round)
{
    return round->number != EVENT_WARM_UP && !round->voided
           && (round->is_over || scoring->moment == EVENT_LIVE);
}

const char *event_tie_break(const struct tournament *event)
{
    struct error unknown;
    const struct game *game = game_find(event->game, &unknown);
    return game && game->tie_break ? game->tie_break : "";
}

struct event_scoring event_scoring_of(const struct event_record *record, enum event_moment moment)
{
    struct event_scoring scoring = {.record = record, .moment = moment};
    bool has_rounds = false;
    for (size_t i = 0; i < record->round_count; i++) {
        const struct event_round *round = &record->rounds[i];
        has_rounds |= round->number != EVENT_WARM_UP;
        if (counts(&scoring, round))
            scoring.last = round;
        if (has_rounds)
            scoring.warm_up = NULL;
        if (round->number == EVENT_WARM_UP && (round->is_over ? !has_rounds : moment == EVENT_LIVE))
            scoring.warm_up = round;
    }
    /* A round played after the final replaces the final's ranking, as does a running warm-up. */
    const struct event_final *final = &record->final;
    if (final->decides && final->is_over && !(scoring.warm_up && !scoring.warm_up->is_over)
        && !event_scoring_round_after_final(&scoring))
        scoring.final = final;
    return scoring;
}

const struct event_finalist *event_scoring_finalist(const struct event_scoring *scoring,
                                                    size_t player)
{
    for (size_t i = 0; scoring->final && i < scoring->final->finalist_count; i++)
        if (scoring->final->finalists[i].player == player)
            return &scoring->final->finalists[i];
    return NULL;
}

static const struct event_round *last_played(const struct event_scoring *scoring, size_t player)
{
    for (size_t i = scoring->record->round_count; i-- > 0;) {
        const struct event_round *round = &scoring->record->rounds[i];
        if (counts(scoring, round) && event_round_result(round, player).played)
            return round;
    }
    return NULL;
}

bool event_scoring_includes(const struct event_scoring *scoring, const struct event_round *round,
                            size_t player)
{
    if (event_scoring_finalist(scoring, player))
        return false;
    if (scoring->warm_up)
        return round == scoring->warm_up;
    if (scoring->record->setup.by_sum)
        return counts(scoring, round);
    bool is_cut = scoring->record->players.items[player].cut > 0;
    return round == (is_cut ? last_played(scoring, player) : scoring->last);
}

bool event_scoring_shows(const struct event_scoring *scoring, const struct event_round *round)
{
    return round->is_over && (round->number != EVENT_WARM_UP || round == scoring->warm_up);
}

static struct event_place place_of(const struct event_scoring *scoring, size_t player)
{
    const struct event_record *record = scoring->record;
    int cut = scoring->warm_up ? 0 : record->players.items[player].cut;
    struct event_place place = {.player = player, .tier = cut > 0 ? cut : INT_MAX - 1};
    const struct event_finalist *finalist = event_scoring_finalist(scoring, player);
    if (finalist) {
        place.by_final = true;
        place.played = finalist->games > 0;
        place.tier += cut == 0;
        place.final_mean = place.played ? (double)finalist->score / (double)finalist->games : 0;
        place.score = llround(place.final_mean);
        place.tie_break = finalist->tie_break;
        return place;
    }
    place.played = !scoring->warm_up && last_played(scoring, player);
    place.round = scoring->last ? scoring->last->number : EVENT_WARM_UP;
    for (size_t i = 0; i < record->round_count; i++) {
        struct event_result result = event_round_result(&record->rounds[i], player);
        if (result.played && event_scoring_includes(scoring, &record->rounds[i], player)) {
            place.played = true;
            place.round = record->rounds[i].number;
            place.score += result.score;
            place.tie_break += result.tie_break;
        }
    }
    if (record->setup.by_sum && !scoring->warm_up)
        place.round = EVENT_ALL_ROUNDS;
    return place;
}

static int compare_results(const struct event_place *first, const struct event_place *second)
{
    int order = COMPARE(second->played, first->played);
    order = order ? order : COMPARE(second->tier, first->tier);
    order = order ? order : COMPARE(second->score, first->score);
    order = order ? order : COMPARE(second->final_mean, first->final_mean);
    return order ? order : COMPARE(first->tie_break, second->tie_break);
}

static int compare_places(const void *one, const void *other)
{
    const struct event_place *first = one, *second = other;
    int order = compare_results(first, second);
    return order ? order : COMPARE(first->player, second->player);
}

struct event_place *event_scoring_places(const struct event_scoring *scoring, size_t *count)
{
    const struct event_record *record = scoring->record;
    struct event_place *places = alloc_zeroed(record->players.count, sizeof *places);
    *count = 0;
    for (size_t player = 0; player < record->players.count; player++)
        if (!record->players.items[player].removed)
            places[(*count)++] = place_of(scoring, player);
    qsort(places, *count, sizeof *places, compare_places);

    const struct event_place *above = NULL;
    int ranked = 0;
    for (struct event_place *place = places; place < places + *count; place++) {
        if (!place->played || record->players.items[place->player].house)
            continue;
        ranked++;
        place->rank = above && compare_results(above, place) == 0 ? above->rank : ranked;
        above = place;
    }
    return places;
}

void event_place_set_source(const struct event_place *place, cJSON *row)
{
    char round[32];
    snprintf(round, sizeof round, "round %d", place->round);
    json_set_text(row, "score_from",
                  !place->played                     ? NULL
                  : place->by_final                  ? "mean in the final"
                  : place->round == EVENT_ALL_ROUNDS ? "sum of rounds"
                  : place->round == EVENT_WARM_UP    ? "warm-up"
                                                     : round);
}

const struct event_round *event_scoring_round_after_final(const struct event_scoring *scoring)
{
    const struct event_record *record = scoring->record;
    bool is_after = scoring->last && scoring->last >= record->rounds + record->final.after_rounds;
    return is_after ? scoring->last : NULL;
}

const char *event_scoring_final_role(const struct event_scoring *scoring)
{
    const struct event_final *final = &scoring->record->final;
    return final->finalist_count == 0                 ? NULL
           : !final->decides                          ? "show"
           : event_scoring_round_after_final(scoring) ? "replaced"
                                                      : "decides";
}
