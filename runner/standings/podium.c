#include "runner/standings/podium.h"

#include "base/text.h"

#include <string.h>
#include <sys/param.h>

enum { MOST_NAMES_ON_A_STEP = 24 };
/* What fits on steps that stand side by side, and then in a row at full size. */
enum { MOST_UNCROWDED_NAMES = 4, WIDEST_UNCROWDED_WORD = 33, WIDEST_FULL_SIZE_WORD = 60 };

/* An estimate, in thirds of a small Latin letter. Capitals and other scripts are wider. */
static int widest_word(const char *name)
{
    int widest = 0, width = 0;
    for (const char *end = name + strlen(name); name < end;) {
        uint32_t letter = utf8_next(&name, end);
        width = letter == ' ' ? 0 : width + (letter >= 'a' && letter <= 'z' ? 3 : 4);
        widest = MAX(widest, width);
    }
    return widest;
}

void podium_start(cJSON *page)
{
    json_set(page, "podium", cJSON_CreateArray());
    json_set(page, "podium_steps", cJSON_CreateArray());
    json_set_flag(page, "podium_is_crowded", false);
}

static cJSON *add_row(cJSON *rows, struct podium_place place)
{
    cJSON *row = json_add_object(rows);
    json_set_number(row, "rank", (double)place.rank);
    json_set_number(row, "score", place.score);
    json_set_text(row, "score_from", place.score_from);
    return row;
}

static cJSON *add_to_step(cJSON *steps, struct podium_place place)
{
    cJSON *step = cJSON_GetArrayItem(steps, cJSON_GetArraySize(steps) - 1);
    if (json_integer(step, "rank") != place.rank) {
        step = add_row(steps, place);
        json_set(step, "names", cJSON_CreateArray());
        json_set_number(step, "more", 0);
    }
    if (widest_word(place.name) > WIDEST_FULL_SIZE_WORD)
        json_set_flag(step, "has_long_word", true);
    cJSON *names = json_get(step, "names");
    if (cJSON_GetArraySize(names) < MOST_NAMES_ON_A_STEP)
        cJSON_AddItemToArray(names, cJSON_CreateString(place.name));
    else
        json_set_number(step, "more", json_number(step, "more") + 1);
    return step;
}

cJSON *podium_add(cJSON *page, struct podium_place place)
{
    cJSON *podium = json_get(page, "podium");
    json_set_text(add_row(podium, place), "name", place.name);
    if (cJSON_GetArraySize(podium) > MOST_UNCROWDED_NAMES
        || widest_word(place.name) > WIDEST_UNCROWDED_WORD)
        json_set_flag(page, "podium_is_crowded", true);
    return add_to_step(json_get(page, "podium_steps"), place);
}
