/* What the enemy is expected to train: all that it can pay for, as soon as it can. */
#include "chokudai_forecast.h"

enum {
    FIRST_BARRACKS_TURN = 12, /* when an enemy who has none is expected to build one, */
    BARRACKS_DELAY = 4,       /* or so many turns from now */
};

static void add_batch(struct scenario *scenario, struct batch batch)
{
    if (scenario->batch_count == MAX_BATCHES)
        return;
    int at = scenario->batch_count++;
    for (; at > 0 && scenario->batches[at - 1].turn > batch.turn; at--)
        scenario->batches[at] = scenario->batches[at - 1];
    scenario->batches[at] = batch;
}

/* A barracks of the enemy's, and the turn from which it is idle. */
struct source {
    int site, type, idle_from;
};

/* Those nearest the queen come first. */
static int list_sources(struct scenario *scenario, struct source *sources)
{
    const struct position *position = scenario->position;
    const struct royale_state *state = position->state;
    int count = 0;
    for (uint32_t rest = royale_sites_with(state, position->enemy, ROYALE_BARRACKS); rest;) {
        int id = royale_nearest_site(state, rest, position->queen->at);
        const struct royale_site *site = &state->sites[id];
        rest &= ~royale_site_bit(id);
        if (site->creep_type == ROYALE_ARCHER)
            continue;
        sources[count++] = (struct source){id, site->creep_type, site->turns_left};
        if (site->turns_left > 0)
            add_batch(scenario, (struct batch){site->turns_left, id, site->creep_type});
    }
    if (!position->enemy_barracks) {
        int wait = greater(BARRACKS_DELAY, FIRST_BARRACKS_TURN - state->turn);
        struct royale_point at = royale_towards(position->enemy_queen->at, position->queen->at,
                                                ROYALE_QUEEN_SPEED * wait / 2.0);
        sources[count++] =
            (struct source){royale_nearest_site(state, UINT32_MAX, at), ROYALE_KNIGHT, wait};
    }
    return count;
}

static void expect_training(struct scenario *scenario)
{
    const struct position *position = scenario->position;
    struct source sources[ROYALE_MAX_SITES + 1];
    int count = list_sources(scenario, sources);
    float gold = position->state->players[position->enemy].gold;
    for (int turn = 0; turn < HORIZON; turn++) {
        for (struct source *source = sources; source < sources + count; source++) {
            const struct royale_creep_kind *kind = &royale_creep_kinds[source->type];
            if (source->idle_from > turn || gold < kind->cost)
                continue;
            gold -= kind->cost;
            source->idle_from = turn + kind->training_turns;
            add_batch(scenario, (struct batch){source->idle_from, source->site, source->type});
        }
        gold += position->enemy_income + position->weights->enemy_growth;
    }
}

void chokudai_expect(const struct position *position, struct scenario *scenario)
{
    const struct royale_state *state = position->state;
    *scenario = (struct scenario){
        .position = position,
        .atlas = &position->bot->atlas,
        .enemy_towers = royale_sites_with(state, position->enemy, ROYALE_TOWER),
        .tower_damage = state->rules == ROYALE_ARENA ? 3.6F : 3.9F,
    };
    FOR_EACH_SITE (id, position->bot->settings.keep_away ? position->enemy_barracks : 0)
        if (state->sites[id].turns_left > 0)
            scenario->enemy_training |= royale_site_bit(id);
    expect_training(scenario);
}
