#include "web/results/reproduce.h"

#include "base/text.h"
#include "runner/standings/comparison.h"
#include "runner/tournament/many_seats.h"
#include "web/template/template_filters.h"

#include <stdlib.h>
#include <string.h>

/* Frees the word. */
static void add_word(struct buffer *command, char *word)
{
    buffer_add_byte(command, ' ');
    text_add_shell_word(command, word);
    free(word);
}

static void add_version(struct buffer *command, const cJSON *bot)
{
    add_word(command, alloc_format("%s@%.0f", json_text(bot, "bot"), json_number(bot, "version")));
}

static void add_list(struct buffer *command, const char *flag, const char *start,
                     const struct strings *items)
{
    struct buffer word = {0};
    buffer_add_text(&word, start);
    for (size_t i = 0; i < items->count; i++)
        buffer_printf(&word, "%s%s", i ? "," : "", items->items[i]);
    buffer_printf(command, " --%s", flag);
    add_word(command, buffer_take(&word));
}

/* Adds the values that the variants give to the parameter that `start`, as in "width=", names. */
static void find_swept_values(const cJSON *entrants, const char *start, struct strings *values)
{
    for (const cJSON *bot = entrants->child; bot; bot = bot->next) {
        struct strings pairs = {0};
        if (json_flag(bot, "variant"))
            text_split(json_text(bot, "parameters"), ',', &pairs);
        for (size_t i = 0; i < pairs.count; i++)
            if (text_starts_with(pairs.items[i], start)
                && !strings_contain(values, pairs.items[i] + strlen(start)))
                strings_add(values, pairs.items[i] + strlen(start));
        strings_free(&pairs);
    }
}

static void add_sweeps(struct buffer *command, const cJSON *entrants)
{
    struct strings pairs = {0};
    text_split(json_text(entrants->child, "parameters"), ',', &pairs);
    for (size_t i = 0; i < pairs.count; i++) {
        char *start = alloc_slice(pairs.items[i], strcspn(pairs.items[i], "=") + 1);
        struct strings values = {0};
        find_swept_values(entrants, start, &values);
        if (values.count > 1)
            add_list(command, "sweep", start, &values);
        strings_free(&values);
        free(start);
    }
    strings_free(&pairs);
}

static void add_bots(struct buffer *command, const struct tournament *tournament,
                     const cJSON *entrants)
{
    /* In a duel, variants that were named one by one would play each other, so use --sweep. */
    bool swept = tournament->seats > 1 && json_flag(entrants->child, "variant");
    int position = 0;
    for (const cJSON *bot = entrants->child; bot; bot = bot->next) {
        if (swept && bot != entrants->child && json_flag(bot, "variant"))
            continue;
        if (tournament_is_comparison(tournament) && position++ >= COMPARED_SIDES)
            buffer_add_text(command, " --against");
        add_version(command, bot);
    }
    if (swept)
        add_sweeps(command, entrants);
}

static void add_test(struct buffer *command, const cJSON *test)
{
    static const char *const flags[] = {"no-regression", "normalized", "margin",
                                        "cap",           "alpha",      "beta"};
    for (size_t i = 0; i < COUNT(flags); i++) {
        const cJSON *value = json_get(test, flags[i]);
        if (cJSON_IsTrue(value))
            buffer_printf(command, " --%s", flags[i]);
        else if (cJSON_IsNumber(value))
            buffer_printf(command, " --%s %.15g", flags[i], value->valuedouble);
    }
    if (cJSON_IsNumber(json_get(test, "lower")))
        buffer_printf(command, " --bounds %.15g,%.15g", json_number(test, "lower"),
                      json_number(test, "upper"));
}

static void add_seeds(struct buffer *command, const struct tournament *tournament)
{
    long long seeds =
        tournament->test ? json_integer(tournament->test, "budget") : tournament->seeds;
    if (tournament->seed_list.count > 0)
        add_list(command, "seed-list", "", &tournament->seed_list);
    else if (tournament->master_seed)
        buffer_printf(command, " --seed %s --seeds %lld", tournament->master_seed, seeds);
}

static void add_tuning(struct buffer *command, const struct tournament *tuning,
                       const cJSON *entrants, const cJSON *ranges)
{
    buffer_printf(command, "sensei tune %s", tuning->game);
    for (const cJSON *bot = entrants->child; bot; bot = bot->next) {
        buffer_add_text(command, bot == entrants->child ? "" : " --against");
        add_version(command, bot);
    }
    for (const cJSON *range = ranges->child; range; range = range->next) {
        char *high = alloc_format("%.15g", json_number(range, "high"));
        bool looks_whole = !high[strspn(high, "-0123456789")];
        buffer_add_text(command, " --param");
        add_word(command,
                 alloc_format("%s=%.15g..%s%s", json_text(range, "name"), json_number(range, "low"),
                              high, looks_whole && !json_flag(range, "whole") ? ".0" : ""));
        free(high);
    }
    buffer_printf(command, " --games %lld", (long long)tuning->planned_games);
    add_seeds(command, tuning);
}

static void add_tournament(struct buffer *command, const struct tournament *tournament,
                           const cJSON *entrants)
{
    bool comparison = tournament_is_comparison(tournament);
    buffer_printf(command, "sensei %s %s", comparison ? "compare" : "run", tournament->game);
    add_bots(command, tournament, entrants);
    add_seeds(command, tournament);
    if (comparison)
        add_test(command, tournament->test);
    else
        buffer_printf(command, " --format %s", tournament->format);
}

char *reproduce_command(const struct tournament *tournament, const cJSON *entrants,
                        const cJSON *options, const cJSON *ranges)
{
    if (tournament_is_live(tournament))
        return NULL;
    struct buffer command = {0};
    if (ranges)
        add_tuning(&command, tournament, entrants, ranges);
    else
        add_tournament(&command, tournament, entrants);
    const cJSON *option;
    cJSON_ArrayForEach (option, options) {
        struct buffer word = {0};
        buffer_printf(&word, "%s=", option->string);
        filter_plain(&word, option);
        buffer_add_text(&command, " --set");
        add_word(&command, buffer_take(&word));
    }
    if (tournament->trusted_games > 0)
        buffer_add_text(&command, " --trusted");
    return buffer_take(&command);
}

/* A version can be entered only once, so it needs another name for a further seat. */
static void add_seat(struct buffer *command, const cJSON *players, const cJSON *player)
{
    const cJSON *first = players->child;
    while (!text_equal(json_text(first, "bot"), json_text(player, "bot"))
           || json_integer(first, "version") != json_integer(player, "version"))
        first = first->next;
    if (first == player)
        add_version(command, player);
    else
        add_word(command, alloc_format("seat%.0f=%s@%.0f", json_number(player, "seat"),
                                       json_text(player, "bot"), json_number(player, "version")));
}

char *reproduce_lineup(const cJSON *game)
{
    const cJSON *players = json_get(game, "players");
    size_t seats = (size_t)cJSON_GetArraySize(players), *order = NULL;
    uint64_t seed;
    if (seats > 2 && text_to_seed(json_text(game, "seed"), &seed))
        order = many_seats_shuffle(seed, seats);
    struct buffer words = {0};
    for (size_t position = 0; position < seats; position++)
        for (size_t seat = 0; seat < seats; seat++)
            if ((order ? order[seat] : seat) == position)
                add_seat(&words, players, cJSON_GetArrayItem(players, (int)seat));
    free(order);
    return buffer_take(&words);
}
