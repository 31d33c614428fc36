#include "cli/print/standings.h"

#include "base/text.h"
#include "cli/print/direct_results.h"
#include "cli/print/faults.h"
#include "cli/print/json_csv.h"
#include "cli/print/ladder_result.h"
#include "cli/print/load.h"
#include "cli/print/table.h"
#include "db/tables/ladders.h"
#include "runner/games/settings.h"
#include "runner/standings/filter.h"
#include "runner/standings/ladder_result.h"
#include "runner/standings/standings.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

enum { MOST_FAULTS_EXPLAINED = 10, MOST_RETIRED_SHOWN = 20 };

static const char bare_heading[] =
    "rank,bot,version,games,rating,low,high,parameters,close_to_next,faults,fault_rate,"
    "faults_by_status.crashed,faults_by_status.timeout,faults_by_status.invalid,think_mean_us,"
    "think_worst_us,version_id,scores.mean,scores.min,scores.q1,scores.median,scores.q3,"
    "scores.max,under_load";

/* The table being printed, and which optional columns and notes its bots call for. */
struct standings_table {
    struct table table;
    const struct standings *standings;
    const struct game *game;
    bool at_headings;
    bool parameters, groups, provisional, close, prior_bound, worked_out, levels, still_in, players;
};

static void print_heading(const struct tournament *tournament, const struct settings *settings)
{
    printf("%s: %s, %s game%s", tournament->name, settings->game->title,
           format_count(tournament->games).text, plural(tournament->games));
    if (!tournament->finished && tournament->planned_games > tournament->games)
        printf(" of %s so far", format_count(tournament->planned_games).text);
    if (text_equal(tournament->kind, "tournament")) {
        printf(", format %s, %s seed%s", tournament->format, format_count(tournament->seeds).text,
               plural(tournament->seeds));
        if (tournament->seed_list.count == 0)
            printf(" from %s", tournament->master_seed);
    }
    for (int i = 0; i < settings->game->option_count; i++)
        if (!settings_is_default(settings, i))
            printf(", %s=%s", settings->game->options[i].name,
                   settings_value_text(settings, i).text);
    putchar('\n');
}

static void print_filter(const struct standings_filter *filter)
{
    printf("Only the %s game%s where", format_count(filter->size.games).text,
           plural(filter->size.games));
    for (size_t i = 0; i < filter->where.count; i++)
        text_print(stdout, "%s %s", i > 0 ? " and" : "", filter->where.items[i]);
    puts(".");
    if (filter->size.unpaired_games > 0)
        printf("Elo leaves out %s of them, whose seed does not match with the seats swapped.\n",
               format_count(filter->size.unpaired_games).text);
}

/* A row's code runs once more for the headings, so that each title stands beside its cell. */
static void add_text(struct standings_table *out, const char *title, enum alignment alignment,
                     const char *sign, const char *text)
{
    if (out->at_headings)
        table_heading(&out->table, title, alignment);
    else
        table_cell(&out->table, "%s%s", sign, text);
}

static void add_number(struct standings_table *out, const char *title, double number)
{
    add_text(out, title, RIGHT, "", format_number(number).text);
}

static void add_count(struct standings_table *out, const char *title, const struct standing *bot,
                      const char *key)
{
    add_number(out, title, json_number(bot->row, key));
}

/* Each penalty is divided by `games`. */
static void add_penalties(struct standings_table *out, const struct standing *bot, double games)
{
    for (const char *const *key = out->game->penalties; *key; key++) {
        const struct game_label *label = out->game->labels;
        while (label && label->key && !text_equal(label->key, *key))
            label++;
        char *title = alloc_text(label && label->key ? label->text : *key);
        *title = (char)toupper((unsigned char)*title);
        add_number(out, title, json_number(json_get(bot->row, "penalties"), *key) / games);
        free(title);
    }
}

static void add_rating(struct standings_table *out, const struct standing *bot)
{
    bool duel = out->standings->kind == STANDINGS_DUEL;
    struct short_text (*show)(double) = duel ? format_signed : format_number;
    const char *title = duel ? "Elo" : out->standings->kind == STANDINGS_EVENT ? "Score" : "Mean";
    struct estimate rating = bot->rating;
    char interval[3 * sizeof(struct short_text)] = "-";
    if (!isnan(rating.low) && !isnan(rating.high))
        snprintf(interval, sizeof interval, "%s to %s", show(rating.low).text,
                 show(rating.high).text);
    add_text(out, title, RIGHT, bot->prior_bound ? "*" : "", show(rating.value).text);
    if (out->standings->kind == STANDINGS_EVENT)
        add_text(out, "From", LEFT, "", json_text(bot->row, "score_from"));
    add_text(out, "95% interval", RIGHT, "", interval);
    if (out->standings->tournament->seats > 2) {
        add_text(out, "Mean place", RIGHT, "",
                 format_place(json_number_or_nan(bot->row, "mean_place")).text);
        add_count(out, "Wins", bot, "wins");
        add_count(out, "Draws", bot, "draws");
    } else if (duel) {
        add_count(out, "Wins", bot, "wins");
        add_count(out, "Draws", bot, "draws");
        add_count(out, "Losses", bot, "losses");
    } else {
        add_number(out, "Median", json_number_or_nan(json_get(bot->row, "scores"), "median"));
    }
}

static void add_local_figures(struct standings_table *out, const struct standing *bot)
{
    double games = json_number(bot->row, "games"), faults = json_number(bot->row, "faults");
    char fault_share[3 * sizeof(struct short_text)] = "0";
    if (faults > 0)
        snprintf(fault_share, sizeof fault_share, "%s (%s%%)", format_number(faults).text,
                 format_number(100 * faults / games).text);
    if (out->parameters)
        add_text(out, "Parameters", LEFT, "", json_text(bot->row, "parameters"));
    if (tournament_is_knockout(out->standings->tournament))
        add_number(out, "Round", bot->round);
    add_number(out, "Games", games);
    add_rating(out, bot);
    add_text(out, "Faults", RIGHT, "", fault_share);
    add_penalties(out, bot, games);
}

static void print_ladder_notes(const struct standings_table *out)
{
    size_t retired = out->standings->retired_count;
    if (out->provisional)
        printf("? Provisional: it has played fewer than %d games.\n", LADDER_PLACEMENT_GAMES);
    if (out->standings->kind == STANDINGS_DUEL)
        printf("0 Elo is the average of the placed versions that play now%s.\n",
               out->prior_bound ? ", without those marked *" : "");
    else
        puts("Every game has a seed of its own, so the means are not paired.");
    if (retired > MOST_RETIRED_SHOWN)
        printf("Only the best %d of %s retired versions are shown; --csv and --json have all.\n",
               MOST_RETIRED_SHOWN, format_count((int64_t)retired).text);
}

static void print_local_notes(const struct standings_table *out)
{
    const struct tournament *tournament = out->standings->tournament;
    printf("\n%sThinking is for a %s.\n",
           *out->game->penalties ? "The penalties after Faults are means for a game, and " : "",
           out->game->turn_word);
    if (tournament->seats > 2)
        printf("Each game has %d seats. A win is first place alone, and a draw is a shared one.\n",
               tournament->seats);
    if (out->game->lower_is_better)
        puts("Lower scores are better.");
    if (tournament_ignores_seed(tournament))
        puts("The referee ignores the seed, so the games are not paired: each has its own luck.");
    if (out->close)
        puts("~ These games cannot tell it apart from the bot above.");
    if (tournament_is_ladder(tournament))
        print_ladder_notes(out);
    else if (out->provisional)
        puts("? Provisional: it has not played all the seeds, so it has no rank.");
    if (out->prior_bound)
        puts("* Its results are too one-sided to say how far it is from the rest.");
    if (out->still_in)
        puts("A bot without a rank is still in the knockout.");
    if (out->groups)
        puts("No games link the groups, so their ratings cannot be compared.");
    if (out->standings->leaves_out_duels)
        puts("Withdrawn bots' duels stay stored, but the table does not count them.");
}

static void add_remote_figures(struct standings_table *out, const struct standing *bot)
{
    add_text(out, "Gained", RIGHT, bot->remote.score_worked_out ? "*" : "",
             format_number(bot->rating.value).text);
    if (out->levels)
        add_number(out, "Start level", bot->remote.start_level);
    add_number(out, "Ticks", (double)bot->remote.ticks);
    add_count(out, "Games", bot, "games");
    add_count(out, "Faults", bot, "faults");
    add_penalties(out, bot, 1);
}

static void print_remote_notes(const struct standings_table *out)
{
    int64_t ticks = out->standings->rated_ticks;
    if (ticks > 0)
        printf("\nRanked by the points gained in the first %s %s%s. Penalties are totals.\n"
               "The bots had different boards%s, so there is no interval.\n",
               format_count(ticks).text, out->game->turn_word, plural(ticks),
               out->levels ? " and higher levels pay more" : "");
    if (out->worked_out)
        puts("* Worked out from the boards, where the server told no score.");
    if (out->provisional)
        puts("? It has played under half as long as another, so it has no rank.");
}

static struct short_text format_rank(const struct standing *bot)
{
    if (bot->retired)
        return format_short("retired");
    if (bot->ranked)
        return format_short("%s%s", format_number(bot->rank).text, bot->provisional ? "?" : "");
    return bot->provisional ? format_short("?") : format_number(NAN);
}

static void add_row(struct standings_table *out, const struct standing *bot, bool close_to_above)
{
    if (out->groups)
        add_number(out, "Group", json_number_or_nan(bot->row, "group"));
    add_text(out, "Rank", RIGHT, close_to_above ? "~" : "", format_rank(bot).text);
    add_text(out, "Bot", LEFT, "", bot->name);
    add_number(out, "Version", (double)bot->version);
    if (out->players)
        add_text(out, "Player", LEFT, "",
                 json_flag(bot->row, "house") ? "(house bot)" : json_text(bot->row, "player"));
    if (out->standings->kind == STANDINGS_REMOTE)
        add_remote_figures(out, bot);
    else
        add_local_figures(out, bot);
    add_text(out, "Thinking", RIGHT, "",
             format_duration(json_number_or_nan(bot->row, "think_mean_us") / 1e6).text);
}

static void print_table(const struct standings *standings, const struct game *game)
{
    struct standings_table out = {.standings = standings, .game = game, .at_headings = true};
    const struct standing *bots = standings->bots;
    size_t shown =
        MIN(standings->count, standings->count - standings->retired_count + MOST_RETIRED_SHOWN);
    for (const struct standing *bot = bots; bot < bots + shown; bot++) {
        out.players |= *json_text(bot->row, "player") != '\0';
        out.parameters |= *json_text(bot->row, "parameters") != '\0';
        out.groups |= json_number(bot->row, "group") > 1;
        out.provisional |= bot->provisional && !bot->retired;
        out.still_in |= bot->still_in;
        out.close |= bot->close_to_next;
        out.prior_bound |= bot->prior_bound;
        out.worked_out |= bot->remote.score_worked_out;
        out.levels |= bot->remote.start_level > 0;
    }
    add_row(&out, &(struct standing){0}, false);
    out.at_headings = false;
    for (size_t i = 0; i < shown; i++)
        add_row(&out, &bots[i], i > 0 && bots[i - 1].close_to_next);
    table_print(&out.table);
    if (standings->kind == STANDINGS_REMOTE)
        print_remote_notes(&out);
    else
        print_local_notes(&out);
}

static bool print_for_people(struct db *db, const struct arguments *arguments,
                             const struct standings *standings,
                             const struct standings_filter *filter, const cJSON *result,
                             struct error *error)
{
    const struct tournament *tournament = standings->tournament;
    struct settings settings;
    if (!settings_from_json(&settings, tournament->game, tournament->options, error))
        return false;
    print_heading(tournament, &settings);
    if (result)
        ladder_result_print(result);
    if (filter->is_applied)
        print_filter(filter);
    putchar('\n');
    print_table(standings, settings.game);
    if (tournament->trusted_games > 0)
        printf("%s game%s had no confinement (--trusted).\n",
               format_count(tournament->trusted_games).text, plural(tournament->trusted_games));
    load_print_mark(tournament);
    bool hides_bracket = filter->is_applied && tournament_is_knockout(tournament);
    if (hides_bracket)
        puts("The ranks follow the knockout's rounds, which all games decided.");
    bool ok = hides_bracket || direct_results_print(db, standings, error);
    int room = MOST_FAULTS_EXPLAINED;
    const struct standing *end = standings->bots + (standings->count - standings->retired_count);
    for (const struct standing *bot = standings->bots; ok && bot < end; bot++)
        if (json_integer(bot->row, "faults") > 0 && room-- > 0)
            ok = faults_print(db, arguments, tournament->id, bot->row, error);
    for (const struct standing *bot = standings->bots; ok && bot < end; bot++)
        ok = warnings_print(db, tournament->id, bot->row, error);
    return ok;
}

bool standings_print(struct db *db, const struct arguments *arguments,
                     const struct tournament *tournament, struct error *error)
{
    struct data_printer printer;
    if (!data_begin(&printer, arguments, error))
        return false;
    struct standings standings = {0};
    struct standings_filter filter = {0};
    flag_values(arguments, "where", &filter.where);
    cJSON *result = NULL;
    bool ok = (!tournament_is_ladder(tournament)
               || (result = ladder_result_describe(db, tournament, error)))
              && standings_filter_begin(&filter, db, tournament, error)
              && standings_load(db, tournament, false, &standings, error);
    if (ok) {
        for (cJSON *row = standings.rows->child; row && filter.is_applied; row = row->next)
            json_set_number(row, "games_covered", (double)filter.size.games);
        if (result && !filter.is_applied && (printer.json || printer.csv))
            ladder_result_rank_rows(result, standings.rows);
        data_print(&printer, standings.rows);
        data_end(&printer, bare_heading);
        ok = printer.json || printer.csv
             || print_for_people(db, arguments, &standings, &filter, result, error);
    }
    standings_filter_end(&filter, db);
    standings_free(&standings);
    cJSON_Delete(result);
    return ok;
}
