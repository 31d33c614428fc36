#include "runner/games/royale/royale_game.h"

#include "runner/games/put.h"
#include "runner/games/royale/royale_reply.h"
#include "runner/games/royale/royale_views.h"

enum { ARENA_START_MS = 1000 };

static const char *const rule_sets[] = {
    [ROYALE_PUBLISHED] = "published", [ROYALE_ARENA] = "arena", NULL};

static const struct game_option option_table[ROYALE_OPTION_COUNT] = {
    COMMON_OPTIONS(50),
    [ROYALE_OPTION_FIRST_TURN_MS] = {"first-turn-ms", "thinking time for the first turn", 1000, 1,
                                     3600000, .traced = TRACED_NEVER},
    [ROYALE_OPTION_LEAGUE] = {"league", "1 to 3 are Wood 3 to Wood 1, and 4 is Bronze and up", 4, 1,
                              ROYALE_LEAGUES, .traced = TRACED_ALWAYS},
    [ROYALE_OPTION_RULES] = {"rules", "arena is CodinGame's today, and raises memory-mb",
                             ROYALE_PUBLISHED, .traced = TRACED_IF_CHANGED, .choices = rule_sets,
                             .stored_if_changed = true},
};

static const char *const penalty_names[] = {"warnings", NULL};
static const char *const measure_names[] = {"mined", "creeps", "structures", NULL};
static const char *const attribute_names[] = {"start_hp", "sites", "gold", NULL};
static const struct game_label labels[] = {
    {"mined", "Gold mined"},
    {"creeps", "Creeps trained"},
    {"structures", "Structures built"},
    {0},
};

static int32_t option_default(const int32_t *options, int option)
{
    return option == OPTION_MEMORY_MB && options[ROYALE_OPTION_RULES] == ROYALE_ARENA
               ? CODINGAME_MEMORY_MB
               : option_table[option].default_value;
}

static int32_t online_start_ms(const int32_t *options)
{
    return options[ROYALE_OPTION_RULES] == ROYALE_ARENA ? ARENA_START_MS : 0;
}

static int32_t turn_ms(const int32_t *options, int64_t turn)
{
    return options[turn == 0 ? ROYALE_OPTION_FIRST_TURN_MS : OPTION_TURN_MS];
}

static void start(void *memory, const int32_t *options, uint64_t seed)
{
    struct royale_match *match = memory;
    royale_start(&match->state, options[ROYALE_OPTION_LEAGUE], (int64_t)seed);
    match->state.rules = (uint8_t)options[ROYALE_OPTION_RULES];
    memset(match->offences, 0, sizeof match->offences);
}

static size_t input(const void *memory, int seat, char *out)
{
    const struct royale_match *match = memory;
    return royale_write_input(&match->state, seat, out);
}

static bool step(void *memory, const struct move *moves)
{
    struct royale_match *match = memory;
    if (match->state.over)
        return false;
    struct royale_reply replies[2];
    struct royale_order orders[2] = {{.flaw = FLAW_IN_TRAINING}, {.flaw = FLAW_IN_TRAINING}};
    for (int seat = 0; seat < 2; seat++) {
        if (moves[seat].kind == MOVE_REPLY) {
            royale_parse_reply(&match->state, moves[seat].text, moves[seat].length, &replies[seat]);
            orders[seat] = replies[seat].order;
        }
    }
    bool goes_on = royale_play_turn(&match->state, orders);
    for (int seat = 0; seat < 2; seat++)
        if (match->state.players[seat].disqualified && moves[seat].kind == MOVE_REPLY)
            royale_describe_offence(&replies[seat], match->offences[seat]);
    return goes_on;
}

static void tally(const void *memory, int seat, struct tally *result)
{
    const struct royale_match *match = memory;
    const struct royale_player *player = &match->state.players[seat];
    *result = (struct tally){
        .score = royale_score(&match->state, seat),
        .penalties = {player->warnings},
        .measures = {player->gold_mined, player->creeps_trained, player->structures_built},
    };
    memcpy(result->offence, match->offences[seat], sizeof result->offence);
}

static void attributes(const void *memory, int64_t *values)
{
    const struct royale_state *state = &((const struct royale_match *)memory)->state;
    int64_t gold = 0;
    for (int id = 0; id < state->site_count; id++)
        gold += state->sites[id].gold;
    const int64_t in_order[] = {state->players[0].queen.hp, state->site_count, gold};
    memcpy(values, in_order, sizeof in_order);
}

static char *put_input_string(char *at, const struct royale_state *state, int seat)
{
    char text[ROYALE_INPUT_BYTES];
    size_t length = royale_write_input(state, seat, text);
    *at++ = '"';
    for (size_t i = 0; i < length; i++)
        at = text[i] == '\n' ? put_text(at, "\\n") : put_bytes(at, &text[i], 1);
    return put_text(at, "\"");
}

static size_t trace(const void *memory, char *out)
{
    const struct royale_state *state = &((const struct royale_match *)memory)->state;
    char *at = put_text(out, state->over ? "\"scores\":[" : "\"input\":[");
    for (int seat = 0; seat < 2; seat++) {
        at = state->over ? put_integer(at, royale_score(state, seat))
                         : put_input_string(at, state, seat);
        *at++ = seat ? ']' : ',';
    }
    return (size_t)(at - out);
}

static size_t frame(const void *memory, char *out)
{
    const struct royale_match *match = memory;
    return royale_write_frame(&match->state, out);
}

static const struct rules built_in = {
    .state_bytes = sizeof(struct royale_match),
    .start = start,
    .input = input,
    .step = step,
    .tally = tally,
    .attributes = attributes,
    .trace = trace,
    .frame = frame,
};

const struct game royale_game = {
    .name = "royale",
    .title = "Code Royale",
    .turn_word = "turn",
    .rules = &built_in,
    .signed_seeds = true,
    .least_seats = 2,
    .most_seats = 2,
    .reply_lines = 2,
    .patience_turns = 1,
    .options = option_table,
    .option_count = ROYALE_OPTION_COUNT,
    .penalties = penalty_names,
    .measures = measure_names,
    .attributes = attribute_names,
    .labels = labels,
    .option_default = option_default,
    .online_start_ms = online_start_ms,
    .turn_ms = turn_ms,
    .reply_kind = royale_reply_kind,
};
