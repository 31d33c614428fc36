#include "runner/codenjoy/client/server_messages.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

#define BOARD_PREFIX "board="
#define MOST_POINTS 1e12

enum board_kind board_read(const struct tracker *tracker, const char *message,
                           struct remote_board *board)
{
    return text_starts_with(message, BOARD_PREFIX)
               ? tracker->read_board(message + strlen(BOARD_PREFIX), board)
               : BOARD_FOREIGN;
}

/* Servers of different years read the room from different keys. */
char *screen_write_request(const char *id, const char *room, const char *game)
{
    cJSON *request = cJSON_CreateObject();
    json_set_text(request, "name", "getScreen");
    json_set_flag(request, "allPlayersScreen", false);
    json_set(request, "players", cJSON_CreateStringArray(&id, 1));
    json_set_text(request, "room", room);
    json_set_text(request, "game", game);
    json_set_text(request, "gameName", game);
    char *text = json_print(request);
    cJSON_Delete(request);
    return text;
}

static bool read_score(const cJSON *value, int64_t *score)
{
    if (cJSON_IsObject(value))
        value = json_get(value, "score");
    double number = cJSON_GetNumberValue(value);
    if (cJSON_IsString(value) && !text_to_number(value->valuestring, &number))
        return false;
    if (isnan(number) || fabs(number) > MOST_POINTS)
        return false;
    *score = llround(number);
    return true;
}

/* An answer has one entry for a field, which may be under the id of another player on it. */
static const cJSON *find_field(const cJSON *answer, const char *id)
{
    const cJSON *field = json_get(answer, id);
    if (field)
        return field;
    cJSON_ArrayForEach (field, answer)
        if (json_get(json_get(field, "scores"), id))
            return field;
    return NULL;
}

static bool rivals_have_points(const cJSON *scores, const char *id)
{
    const cJSON *each, *own = json_get(scores, id);
    int64_t score;
    cJSON_ArrayForEach (each, scores)
        if (each != own && read_score(each, &score) && score != 0)
            return true;
    return false;
}

bool screen_read_score(const struct tracker *tracker, const cJSON *answer, const char *id,
                       struct screen_score *screen)
{
    const cJSON *field = find_field(answer, id), *scores = json_get(field, "scores");
    screen->fingerprint = tracker->fingerprint(json_get(field, "board"));
    screen->rivals_have_points = rivals_have_points(scores, id);
    return read_score(json_get(json_get(answer, id), "score"), &screen->score)
           || read_score(json_get(scores, id), &screen->score);
}

const char *screen_read_game(const cJSON *answer, const char *id)
{
    const cJSON *field = find_field(answer, id);
    return json_text(field, json_get(field, "game") ? "game" : "gameName");
}
