#include "runner/games/outside_games.h"

#include "base/text.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LEAGUE = 19 }; /* in CodinGame's engine */

struct outside_game {
    struct game game;
    struct referee_traits traits;
    struct game_option options[GAME_MAX_OPTIONS];
    char *traits_text; /* with the name, what tells it from the others */
    struct outside_game *next;
};

static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static struct outside_game *list;

static const char *const no_counts[] = {NULL};

static const struct game_option refereed_options[] = {
    COMMON_OPTIONS(50),
    [REFEREED_OPTION_FIRST_TURN_MS] =
        RUNNER_OPTION("first-turn-ms", "thinking time for the first turn", 1000, 1, 3600000),
    [REFEREED_OPTION_SEATS] = RUNNER_OPTION("seats", "bots in a game", 2, 1, GAME_MAX_SEATS),
    [REFEREED_OPTION_LEAGUE] =
        RUNNER_OPTION("league", "the league's rules, or 0 for the referee's own choice", 0, 0, 0),
    [REFEREED_OPTION_REFEREE_MS] = RUNNER_OPTION(
        "referee-ms", "time for the referee to start, or between two asks", 10000, 100, 3600000),
};

static const struct game_option remote_options[] = {
    COMMON_OPTIONS(1000),
    [REMOTE_OPTION_TICKS] = RUNNER_OPTION("ticks", "ticks in a stored game", 300, 1, 1000000),
};

static const char *const remote_penalties[] = {
    [REMOTE_LATE_TICKS] = "late", [REMOTE_POINTS_LOST] = "points", NULL};
static const struct game_label remote_labels[] = {
    {"late", "Late ticks"}, {"points", "Points lost"}, {"unscored", "Ticks without a score"}, {0}};

int referee_limit_ms(const cJSON *json, const char *key)
{
    int64_t ms = json_integer(json, key);
    return ms > 0 && ms <= refereed_options[OPTION_TURN_MS].most ? (int)ms : 0;
}

bool referee_traits_from_json(const cJSON *json, struct referee_traits *traits, struct error *error)
{
    int64_t least = json_integer(json, "least_seats"), most = json_integer(json, "most_seats");
    if (least < 1 || least > most || most > GAME_MAX_SEATS)
        return fail(error, "the description of its referee is damaged");
    *traits = (struct referee_traits){
        .least_seats = (int)least,
        .most_seats = (int)most,
        .lower_is_better = json_flag(json, "lower_is_better"),
        .ignores_seed = json_flag(json, "ignores_seed"),
        .has_leagues = json_flag(json, "has_leagues"),
        .first_turn_ms = referee_limit_ms(json, "first_turn_ms"),
        .turn_ms = referee_limit_ms(json, "turn_ms"),
    };
    snprintf(traits->hash, sizeof traits->hash, "%s", json_text(json, "hash"));
    return true;
}

cJSON *referee_traits_to_json(const struct referee_traits *traits)
{
    cJSON *json = cJSON_CreateObject();
    json_set_text(json, "hash", traits->hash);
    json_set_number(json, "least_seats", traits->least_seats);
    json_set_number(json, "most_seats", traits->most_seats);
    json_set_flag(json, "lower_is_better", traits->lower_is_better);
    json_set_flag(json, "ignores_seed", traits->ignores_seed);
    json_set_flag(json, "has_leagues", traits->has_leagues);
    if (traits->first_turn_ms)
        json_set_number(json, "first_turn_ms", traits->first_turn_ms);
    if (traits->turn_ms)
        json_set_number(json, "turn_ms", traits->turn_ms);
    return json;
}

static enum reply_kind any_reply_is_a_command(const char *text, size_t length)
{
    (void)text, (void)length;
    return REPLY_COMMAND;
}

static int32_t refereed_turn_ms(const int32_t *options, int64_t turn)
{
    return options[turn == 0 ? REFEREED_OPTION_FIRST_TURN_MS : OPTION_TURN_MS];
}

static int32_t remote_turn_ms(const int32_t *options, int64_t turn)
{
    (void)turn;
    return options[OPTION_TURN_MS];
}

static int64_t remote_turn_limit(const int32_t *options)
{
    return options[REMOTE_OPTION_TICKS];
}

static void describe_refereed(struct outside_game *made, const struct referee_traits *traits)
{
    made->traits = *traits;
    memcpy(made->options, refereed_options, sizeof refereed_options);
    made->options[OPTION_MEMORY_MB].default_value = CODINGAME_MEMORY_MB;
    made->options[REFEREED_OPTION_LEAGUE].most = traits->has_leagues ? MOST_LEAGUE : 0;
    if (traits->first_turn_ms)
        made->options[REFEREED_OPTION_FIRST_TURN_MS].default_value = traits->first_turn_ms;
    if (traits->turn_ms)
        made->options[OPTION_TURN_MS].default_value = traits->turn_ms;
    struct game_option *seats = &made->options[REFEREED_OPTION_SEATS];
    seats->default_value = seats->least = traits->least_seats;
    seats->most = traits->most_seats;
    made->game = (struct game){
        .turn_word = "turn",
        .referee = &made->traits,
        .signed_seeds = true,
        .lower_is_better = traits->lower_is_better,
        .ignores_seed = traits->ignores_seed,
        .least_seats = traits->least_seats,
        .most_seats = traits->most_seats,
        .patience_turns = 1,
        .options = made->options,
        .option_count = REFEREED_OPTION_COUNT,
        .penalties = no_counts,
        .turn_ms = refereed_turn_ms,
    };
}

static void describe_remote(struct outside_game *made)
{
    made->game = (struct game){
        .turn_word = "tick",
        .is_codenjoy = true,
        .ignores_seed = true,
        .least_seats = 1,
        .most_seats = 1,
        .reply_lines = 1,
        .patience_turns = 10,
        .options = remote_options,
        .option_count = REMOTE_OPTION_COUNT,
        .penalties = remote_penalties,
        .labels = remote_labels,
        .turn_ms = remote_turn_ms,
        .turn_limit = remote_turn_limit,
    };
}

static struct outside_game *describe(const char *name, const struct referee_traits *traits)
{
    struct outside_game *made = alloc_zeroed(1, sizeof *made);
    if (traits)
        describe_refereed(made, traits);
    else
        describe_remote(made);
    made->game.name = made->game.title = alloc_text(name);
    made->game.measures = no_counts;
    made->game.reply_kind = any_reply_is_a_command;
    return made;
}

static const struct game *find_or_describe(const char *name, const struct referee_traits *traits)
{
    cJSON *json = traits ? referee_traits_to_json(traits) : cJSON_CreateNull();
    char *text = json_print(json);
    cJSON_Delete(json);
    pthread_mutex_lock(&list_lock);
    struct outside_game *found = list;
    while (found && !(text_equal(found->game.name, name) && text_equal(found->traits_text, text)))
        found = found->next;
    if (!found) {
        found = describe(name, traits);
        found->traits_text = alloc_text(text);
        found->next = list;
        list = found;
    }
    pthread_mutex_unlock(&list_lock);
    free(text);
    return &found->game;
}

const struct game *refereed_game(const char *name, const struct referee_traits *traits)
{
    return find_or_describe(name, traits);
}

const struct game *remote_game(const char *name)
{
    return find_or_describe(name, NULL);
}
