#include "runner/standings/event_podium.h"

#include "runner/standings/event_scoring.h"
#include "runner/standings/podium.h"

#include <stdlib.h>

static void add_place(const struct event_place *place, const struct player_record *player,
                      cJSON *page)
{
    cJSON *source = cJSON_CreateObject();
    event_place_set_source(place, source);
    cJSON *step = podium_add(
        page, (struct podium_place){place->rank, player->name, (double)place->score,
                                    cJSON_GetStringValue(json_get(source, "score_from"))});
    if (!json_get(step, "cut"))
        json_set_flag(step, "cut", player->cut > 0);
    cJSON_Delete(source);
}

void event_podium_add(const struct event_record *record, cJSON *page)
{
    podium_start(page);
    struct event_scoring scoring = event_scoring_of(record, EVENT_SETTLED);
    size_t count = 0;
    struct event_place *places =
        record->setup.ended ? event_scoring_places(&scoring, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (places[i].rank > 0 && places[i].rank <= PODIUM_RANKS)
            add_place(&places[i], &record->players.items[places[i].player], page);
    free(places);
}
