#include "base/attribute.h"
#include "base/format.h"
#include "base/text.h"
#include "cli/print/json_csv.h"
#include "cli/print/table.h"
#include "db/queries/attribute_columns.h"
#include "db/queries/attribute_filter.h"
#include "db/queries/game_rows.h"
#include "db/tables/tournaments.h"
#include "web/results/game_selection.h"

#include <inttypes.h>

enum { DEFAULT_LIMIT = 200, BATCH_GAMES = 500 };

static const struct flag games_flags[] = {
    {"limit", "N", "show at most N games in the table (200)"},
    {0},
};

/* Each is also a parameter of the page that lists games. */
static const struct flag filter_flags[] = {
    {"where", "CONDITION", "only games whose attribute fits, as in 'start_hp < 50' (repeatable)"},
    {"bot", "BOT", "only this bot's games; the next three are about its side"},
    {"opponent", "BOT", "only games against this bot"},
    {"result", "WORD", "win, draw or loss"},
    {"status", "WORD", "ok, fault, crashed, timeout or invalid"},
    {"seed", "N", "only games on this seed"},
    {"counted", NULL, "leave out the duels of withdrawn bots, as the standings do"},
    {"sort", "ORDER", "oldest, newest; lowest, highest (by score); first, last (by place)"},
    {0},
};

/* All of a tournament's games in the order of its schedule, or those that a search finds. */
struct game_listing {
    struct db *db;
    struct tournament tournament;
    bool is_filtered, has_ended;
    struct game_cursor cursor;
    struct selection selection;
    struct search_position position;
};

static bool read_filters(const struct arguments *arguments, struct game_listing *listing,
                         struct error *error)
{
    struct fields fields = {0};
    fields_add(&fields, "sort", selection_sort_name(GAMES_OLDEST));
    fields_add(&fields, "game", listing->tournament.game);
    bool ok = true;
    for (const struct flag *flag = filter_flags; flag->name; flag++) {
        struct strings values = {0};
        flag_values(arguments, flag->name, &values);
        for (size_t i = 0; i < values.count; i++) {
            const char *value = flag->value ? values.items[i] : "yes";
            ok = ok && (!text_is_blank(value) || fail_usage(error, "--%s is empty", flag->name));
            fields_add(&fields, flag->name, value);
            listing->is_filtered = true;
        }
        strings_free(&values);
    }
    listing->selection.filter.tournament_id = listing->tournament.id;
    ok = ok && selection_read(listing->db, &fields, &listing->selection, error);
    fields_free(&fields);
    return ok;
}

/* A batch may be empty before the end. */
static cJSON *next_games(struct game_listing *listing, struct error *error)
{
    const struct game_filter *filter = &listing->selection.filter;
    cJSON *games =
        listing->is_filtered
            ? game_search(listing->db, filter, &listing->position, BATCH_GAMES, error)
            : game_rows_next(listing->db, listing->tournament.id, &listing->cursor, error);
    listing->has_ended =
        !games || (listing->is_filtered ? !listing->position.started : !games->child);
    if (games && listing->is_filtered)
        game_search_drop_repeats(games, filter->order);
    return games;
}

static void add_penalties_and_cause(struct table *table, const cJSON *game, const cJSON *player)
{
    struct buffer text = {0};
    const cJSON *penalty, *penalties = json_get(player, "penalties");
    cJSON_ArrayForEach (penalty, penalties)
        if (penalty->valuedouble != 0)
            buffer_printf(&text, "%s%s %s", text.length ? ", " : "", penalty->string,
                          format_number(penalty->valuedouble).text);
    if (json_flag(game, "partial"))
        buffer_printf(&text, "%spartial", text.length ? "; " : "");
    if (json_flag(game, "pruned"))
        buffer_printf(&text, "%sno replay", text.length ? "; " : "");
    if (json_flag(player, "score_worked_out"))
        buffer_printf(&text, "%sscore worked out", text.length ? "; " : "");
    const char *cause = json_text(player, *json_text(player, "cause") ? "cause" : "warning");
    table_cell(table, "%s%s%s", buffer_text(&text), text.length && *cause ? "; " : "", cause);
    buffer_free(&text);
}

static void add_headings(struct table *table, int seats, const struct strings *attributes)
{
    table_headings(table, ">Game | >Seed | Bot | >Score");
    if (seats > 2)
        table_heading(table, "Place", RIGHT);
    else if (seats == 2)
        table_heading(table, "Result", LEFT);
    table_heading(table, "Status", LEFT);
    for (size_t i = 0; i < attributes->count; i++)
        table_heading(table, attributes->items[i], RIGHT);
    table_heading(table, "Penalties and cause", LEFT);
}

static void add_game(struct table *table, int seats, const struct strings *attributes,
                     const cJSON *game)
{
    const cJSON *player, *players = json_get(game, "players");
    cJSON_ArrayForEach (player, players) {
        table_cell(table, "%" PRId64, json_integer(game, "id"));
        table_text(table, json_text(game, "seed"));
        table_cell(table, "%s@%" PRId64, json_text(player, "bot"), json_integer(player, "version"));
        table_text(table, format_count(json_integer(player, "score")).text);
        if (seats > 2)
            table_text(table, format_count(json_integer(player, "rank")).text);
        else if (seats == 2)
            table_text(table, json_text(player, "outcome"));
        table_text(table, json_text(player, "status"));
        for (size_t i = 0; i < attributes->count; i++) {
            struct buffer value = {0};
            attribute_write(&value, attribute_of_player(game, player, attributes->items[i]));
            table_text(table, buffer_text(&value));
            buffer_free(&value);
        }
        add_penalties_and_cause(table, game, player);
    }
}

static void print_count(const struct game_listing *listing, int64_t shown, bool has_more)
{
    static const char rest[] = "--limit shows more; --json and --csv give them all.";
    struct short_text some = format_count(shown), all = format_count(listing->tournament.games);
    if (!listing->is_filtered && has_more)
        printf("\nThe first %s of %s games. %s\n", some.text, all.text, rest);
    else if (has_more)
        printf("\nThe first %s of the games that match. %s\n", some.text, rest);
    else if (listing->is_filtered)
        printf("\n%s of %s game%s match%s.\n", some.text, all.text,
               plural(listing->tournament.games), shown == 1 ? "es" : "");
}

static bool print_table(struct game_listing *listing, int64_t limit, struct error *error)
{
    struct table table = {0};
    struct strings attributes = {0};
    int seats = listing->tournament.seats;
    int64_t found = 0;
    bool ok = true;
    for (bool is_first = true; !listing->has_ended && found <= limit; is_first = false) {
        cJSON *game, *games = next_games(listing, error);
        ok = games != NULL;
        if (is_first) {
            attribute_columns_choose(games, &listing->selection.where, &attributes);
            add_headings(&table, seats, &attributes);
        }
        cJSON_ArrayForEach (game, games)
            if (found++ < limit)
                add_game(&table, seats, &attributes, game);
        cJSON_Delete(games);
    }
    table_print(&table);
    if (ok)
        print_count(listing, found < limit ? found : limit, found > limit);
    strings_free(&attributes);
    return ok;
}

static bool print_data(struct game_listing *listing, struct data_printer *printer,
                       struct error *error)
{
    struct strings attributes = {0};
    bool ok = db_begin(listing->db, error);
    if (ok) {
        attribute_filter_names(listing->db, listing->tournament.id, &attributes);
        ok = db_end(listing->db, true, error);
    }
    while (ok && !listing->has_ended && !ferror(stdout)) {
        cJSON *games = next_games(listing, error);
        ok = games != NULL;
        if (ok && printer->csv)
            games = game_rows_by_player(games, &attributes);
        if (ok)
            data_print(printer, games);
        cJSON_Delete(games);
    }
    if (ok)
        data_end(printer,
                 listing->is_filtered ? GAME_ROWS_BARE_HEADING ",matched" : GAME_ROWS_BARE_HEADING);
    strings_free(&attributes);
    return ok;
}

static bool check_has_games(const struct tournament *tournament, struct error *error)
{
    return !tournament_is_tuning(tournament)
           || fail_usage(error,
                         "'%s' is a tuning, which keeps no games to list; 'sensei standings' shows "
                         "what it found",
                         tournament->name);
}

static bool list(struct db *db, const struct arguments *arguments, struct error *error)
{
    struct data_printer printer;
    struct game_listing listing = {.db = db};
    int64_t limit = DEFAULT_LIMIT;
    bool ok = data_begin(&printer, arguments, error)
              && flag_integer(arguments, "limit", 1, INT32_MAX, &limit, error)
              && flags_apart(arguments, "limit", "json", error)
              && flags_apart(arguments, "limit", "csv", error)
              && tournament_load(db, argument_word(arguments, 0), &listing.tournament, error)
              && check_has_games(&listing.tournament, error)
              && read_filters(arguments, &listing, error)
              && (printer.json || printer.csv ? print_data(&listing, &printer, error)
                                              : print_table(&listing, limit, error));
    selection_free(&listing.selection);
    tournament_free(&listing.tournament);
    return ok;
}

const struct command games_command = {
    .name = "games",
    .words = "[NAME]",
    .most_words = 1,
    .summary = "List a tournament's games",
    .details =
        "Without a name, those of the one that was started or resumed last. The table and\n"
        "the CSV have a line for each bot in each game. A condition is NAME OP VALUE, where\n"
        "OP is one of = != < <= > >=.",
    .flags = {data_flags, games_flags, filter_flags},
    .db_mode = DB_READ,
    .run_with_db = list,
};
