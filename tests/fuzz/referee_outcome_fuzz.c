/* A byte for the seats, then what a referee printed. An outcome has scores that can be stored,
 * ranks that agree with each other, and attributes that are valid JSON. */
#include "runner/match/external/printed_outcome.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>

static void require_attributes(const cJSON *attributes)
{
    if (!attributes)
        return;
    for (const cJSON *item = attributes->child; item; item = item->next)
        REQUIRE(*item->string && (cJSON_IsString(item) || isfinite(cJSON_GetNumberValue(item))));
    char *text = json_print(attributes);
    require_json(text, strlen(text));
    free(text);
}

static void require_sound(const struct referee_outcome *outcome, int seats)
{
    require_attributes(outcome->attributes);
    for (int seat = 0; seat < seats; seat++) {
        const struct refereed_seat *result = &outcome->seats[seat];
        REQUIRE(fabs(result->score) < 1e15);
        require_attributes(result->attributes);
        int better = 0;
        for (int other = 0; other < seats; other++)
            better += outcome->seats[other].rank < result->rank;
        REQUIRE(result->rank == (outcome->seats[0].rank == 0 ? 0 : better + 1));
    }
}

void fuzz_one(struct input input)
{
    uint8_t choice = take_byte(&input);
    int seats = 1 + choice % GAME_MAX_SEATS;
    struct buffer printed = {0};
    buffer_add(&printed, input.bytes, input.length);
    struct referee_outcome outcome = {0};
    struct error error = {0};
    if (printed_outcome_read(&printed, seats, choice & GAME_MAX_SEATS, &outcome, &error))
        require_sound(&outcome, seats);
    else
        REQUIRE(error.text[0] != '\0');
    referee_outcome_free(&outcome);
    buffer_free(&printed);
}
