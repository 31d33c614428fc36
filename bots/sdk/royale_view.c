/* Reading the input is done in two steps: the text becomes a state with -1 for what is hidden, and
 * then the gaps are filled from the state of the turn before. Each number is held to a range in
 * which the rules can step it safely. */
#include <sensei/royale.h>

#include "runner/games/royale/royale_phases.h"

enum {
    HIDDEN = -1,
    MOST_COORDINATE = 4000,
    MOST_RADIUS = 200,
    MOST_AMOUNT = 10000, /* of HP, range, a rate or a site's gold */
    MOST_GOLD = 1000000,
    AVERAGE_GOLD = 225,
    AVERAGE_MAX_RATE = 2,
    RAZING_DISTANCE = 200, /* from a mine's rim to where a creep that razed it may have started */
};

struct scanner {
    const char *at, *end;
    bool failed;
};

static void skip_space(struct scanner *text)
{
    while (text->at < text->end && (*text->at == ' ' || *text->at == '\n' || *text->at == '\r'))
        text->at++;
}

/* A failure gives `least`, so that the caller may go on and check once, at the end. */
static int scan(struct scanner *text, int least, int most)
{
    skip_space(text);
    bool negative = text->at < text->end && *text->at == '-';
    const char *digits = text->at += negative;
    int size = 0;
    while (text->at < text->end && *text->at >= '0' && *text->at <= '9' && size <= MOST_GOLD)
        size = size * 10 + (*text->at++ - '0');
    int value = negative ? -size : size;
    if (text->at > digits && value >= least && value <= most)
        return value;
    text->failed = true;
    return least;
}

static int16_t scan_short(struct scanner *text, int least, int most)
{
    return (int16_t)scan(text, least, most);
}

static struct royale_point scan_point(struct scanner *text)
{
    int x = scan(text, -MOST_COORDINATE, MOST_COORDINATE);
    return royale_point_at(x, scan(text, -MOST_COORDINATE, MOST_COORDINATE));
}

static void scan_map(struct scanner *text, struct royale_state *state)
{
    state->site_count = scan(text, 1, ROYALE_MAX_SITES);
    for (int id = 0; id < state->site_count; id++) {
        struct royale_site *site = &state->sites[id];
        scan(text, id, id);
        site->at = scan_point(text);
        site->radius = scan_short(text, 1, MOST_RADIUS);
        site->gold = AVERAGE_GOLD;
        site->max_rate = AVERAGE_MAX_RATE;
        royale_add_centre_bonus(site);
        clear_site(site);
    }
    royale_index_sites(state);
}

/* The owner is left as the input has it: 0 for the reader. */
static void scan_site(struct scanner *text, struct royale_site *site)
{
    clear_site(site);
    site->gold = scan_short(text, HIDDEN, MOST_AMOUNT);
    site->max_rate = scan_short(text, HIDDEN, MOST_AMOUNT);
    site->structure = scan_short(text, ROYALE_NONE, ROYALE_BARRACKS);
    if (site->structure == ROYALE_NONE) {
        for (int unused = 0; unused < 3; unused++)
            scan(text, -1, -1);
        return;
    }
    site->owner = scan_short(text, 0, 1);
    if (site->structure == ROYALE_MINE) {
        site->rate = scan_short(text, HIDDEN, MOST_AMOUNT);
        scan(text, -1, -1);
    } else if (site->structure == ROYALE_TOWER) {
        site->hp = scan_short(text, 0, MOST_AMOUNT);
        site->range = scan_short(text, 0, MOST_AMOUNT);
    } else {
        site->turns_left = scan_short(text, 0, ROYALE_TURNS);
        site->creep_type = scan_short(text, ROYALE_KNIGHT, ROYALE_GIANT);
    }
}

/* Returns the reader's seat. The list is player 0's creeps and queen, then player 1's. */
static int scan_units(struct scanner *text, struct royale_state *state)
{
    int count = scan(text, 2, ROYALE_MAX_CREEPS + 2), seat = 0, creeps = 0;
    int16_t owner = 0;
    state->players[0].creep_count = state->players[1].creep_count = 0;
    for (int i = 0; i < count && !text->failed; i++) {
        struct royale_unit unit = {.at = scan_point(text), .id = owner, .owner = owner};
        int is_foreign = scan(text, 0, 1);
        seat = i == 0 ? is_foreign : seat;
        unit.type = scan_short(text, ROYALE_QUEEN, ROYALE_GIANT);
        unit.hp = scan_short(text, 0, MOST_AMOUNT);
        if (owner > 1 || is_foreign != (owner != seat)
            || (unit.type != ROYALE_QUEEN && creeps == count - 2)) {
            text->failed = true;
        } else if (unit.type == ROYALE_QUEEN) {
            state->players[owner++].queen = unit;
        } else {
            unit.id = (int16_t)(2 + creeps);
            state->creeps[creeps++] = unit;
            state->players[owner].creep_count++;
        }
    }
    state->next_unit_id = 2 + creeps;
    return seat;
}

/* Returns the reader's seat. */
static int scan_turn(struct scanner *text, struct royale_state *state)
{
    int gold = scan(text, 0, MOST_GOLD);
    scan(text, ROYALE_NONE, state->site_count - 1);
    for (int id = 0; id < state->site_count; id++) {
        scan(text, id, id);
        scan_site(text, &state->sites[id]);
    }
    int seat = scan_units(text, state);
    skip_space(text);
    text->failed |= text->at != text->end;
    if (text->failed)
        return 0;
    state->players[seat].gold = gold;
    for (int id = 0; id < state->site_count; id++)
        if (state->sites[id].owner != ROYALE_NONE)
            state->sites[id].owner = (int16_t)(state->sites[id].owner ^ seat);
    return seat;
}

static int16_t at_least(int value, int least)
{
    return (int16_t)(value > least ? value : least);
}

static int16_t guess_rate(const struct royale_state *before, const struct royale_state *now, int id,
                          int enemy)
{
    const struct royale_site *mine = &before->sites[id];
    if (!royale_holds(mine, enemy, ROYALE_MINE))
        return 1;
    const struct royale_unit *queen = &before->players[enemy].queen;
    bool worked_on =
        royale_touches(queen, mine) && royale_within(queen->at, now->players[enemy].queen.at, 1);
    return (int16_t)(mine->rate + (worked_on && mine->rate < mine->max_rate));
}

static bool could_have_razed(const struct royale_state *before, int seat,
                             const struct royale_site *mine)
{
    for (int i = 0; i < before->players[seat].creep_count; i++)
        if (royale_within(royale_creeps(before, seat)[i].at, mine->at,
                          mine->radius + RAZING_DISTANCE))
            return true;
    return false;
}

static void guess_site(const struct royale_view *before, struct royale_state *now, int id)
{
    const struct royale_site *old = &before->state.sites[id];
    struct royale_site *site = &now->sites[id];
    int enemy = !before->seat;
    if (site->rate == HIDDEN)
        site->rate = guess_rate(&before->state, now, id, enemy);
    if (site->gold != HIDDEN && site->max_rate != HIDDEN)
        return;
    site->max_rate = old->max_rate;
    site->gold = old->gold;
    if (site->structure == ROYALE_MINE)
        site->gold = at_least(old->gold - site->rate, 1);
    else if (old->structure == ROYALE_MINE && site->structure == ROYALE_NONE)
        site->gold = could_have_razed(&before->state, !old->owner, old) ? old->gold : 0;
}

/* A site and its mirror image start alike, so seeing one corrects the guess for the other. */
static void learn_from_mirrors(struct royale_view *before, struct royale_state *now,
                               uint32_t in_sight)
{
    for (uint32_t fresh = in_sight & ~before->seen_sites; fresh; fresh &= fresh - 1) {
        int id = lowest_bit(fresh), mirror = id ^ 1;
        if (mirror >= now->site_count || ((in_sight | before->seen_sites) >> mirror & 1))
            continue;
        const struct royale_site *site = &now->sites[id];
        struct royale_site *guessed = &before->state.sites[mirror];
        int error = site->gold + at_least(site->rate, 0) - before->state.sites[id].gold;
        guessed->max_rate = site->max_rate;
        if (guessed->gold > 0)
            guessed->gold = at_least(guessed->gold + error, 0);
    }
    before->seen_sites |= in_sight;
}

static void guess_gold(const struct royale_state *before, struct royale_state *now, int enemy)
{
    int gold = before->players[enemy].gold + free_gold(now);
    for (int id = 0; id < now->site_count; id++) {
        const struct royale_site *site = &now->sites[id];
        const struct royale_creep_kind *kind = &royale_creep_kinds[site->creep_type];
        if (site->owner == enemy)
            gold += site->rate - (site->turns_left == kind->training_turns - 1 ? kind->cost : 0);
    }
    now->players[enemy].gold = gold < 0 ? 0 : gold > MOST_GOLD ? MOST_GOLD : gold;
}

static void fill_gaps(struct royale_view *before, struct royale_state *now)
{
    uint32_t in_sight = 0;
    for (int id = 0; id < now->site_count; id++)
        if (now->sites[id].gold != HIDDEN && now->sites[id].max_rate != HIDDEN)
            in_sight |= royale_site_bit(id);
    learn_from_mirrors(before, now, in_sight);
    for (int id = 0; id < now->site_count; id++)
        guess_site(before, now, id);
    if (now->turn > 0)
        guess_gold(&before->state, now, !before->seat);
}

void royale_view_start(struct royale_view *view, int league)
{
    memset(view, 0, sizeof *view);
    view->state.league = league;
    view->state.players[0].gold = view->state.players[1].gold = ROYALE_STARTING_GOLD;
}

void royale_view_begin(struct royale_view *view, const struct sensei_start *start)
{
    royale_view_start(view, (int)sensei_number(start->options, "league", ROYALE_LEAGUES));
    const char *rules = sensei_text(start->options, "rules");
    view->state.rules = rules && strcmp(rules, "arena") == 0 ? ROYALE_ARENA : ROYALE_PUBLISHED;
}

bool royale_read(struct royale_view *view, const char *input, size_t length)
{
    if (length == 0)
        return false;
    struct scanner text = {input, input + length, false};
    struct royale_state now;
    royale_copy(&now, &view->state);
    if (now.site_count == 0)
        scan_map(&text, &now);
    else
        now.turn++;
    /* On the first turn these are the averages, which the view does not have yet. */
    struct royale_site old_sites[ROYALE_MAX_SITES];
    memcpy(old_sites, now.sites, sizeof old_sites);

    int seat = scan_turn(&text, &now);
    if (text.failed)
        return false;
    view->seat = seat;
    memcpy(view->state.sites, old_sites, sizeof old_sites);
    fill_gaps(view, &now);
    royale_copy(&view->state, &now);
    return true;
}
