/* What a site is worth to the queen, and as what. A worth is a sum of weights, each times a measure
 * that mostly runs from 0 to 1. */
#include "chokudai.h"
#include "chokudai_weights.h"

enum {
    LEAST_USEFUL_GOLD = 20,
    PLENTY_OF_GOLD = 200,
    FULL_TOWER_HP = 720, /* above this, most of a turn's work would be lost */
    FULL_TOWER_WORTH = -15,
    EXPECTED_TOWER_HP = 400,
    EXPECTED_GROWTH_HP = 300,
    MOST_OPENING_MINES = 3,
    OPENING_UPGRADE_WORTH = 10,
    MOST_BARRACKS = 6,
    LEAST_ADVANCE = 200,
    LAST_BARRACKS_TURN = 190,
    PAYING_TURNS = 10, /* a barracks is for gold that comes within so many turns */
    PENNILESS_WORTH = -15,
};

/* A site and its surroundings. */
struct lot {
    const struct royale_site *site;
    double front;     /* -0.5 at our edge of the field, 0.5 from the middle on */
    double gold;      /* 0 to 1 */
    double to_danger; /* distances */
    double to_enemy_queen;
    int covering_towers;   /* ours whose range reaches it */
    int sheltering_towers; /* ours between it and the danger */
    double near_training;  /* 0 to 1: an enemy barracks that is training knights */
    double worth;          /* whatever is done there */
};

/* 0 at `from`, 1 at `to`, and level beyond both. */
static double ramp(double value, double from, double to)
{
    double part = (value - from) / (to - from);
    return part < 0 ? 0 : part > 1 ? 1 : part;
}

static void look_around(const struct position *position, struct lot *lot)
{
    const struct royale_state *state = position->state;
    for (const struct royale_site *other = state->sites; other < state->sites + state->site_count;
         other++) {
        if (other != lot->site && royale_holds(other, position->me, ROYALE_TOWER)) {
            lot->covering_towers +=
                royale_within(other->at, lot->site->at, other->range + lot->site->radius);
            lot->sheltering_towers += royale_within(other->at, position->danger, lot->to_danger);
        } else if (trains_knights(other, position->enemy) && other->turns_left
                   && position->bot->settings.keep_away) {
            double distance = royale_distance(other->at, lot->site->at);
            lot->near_training =
                fmax(lot->near_training, ramp(distance, weights.place.keep_away_distance, 0));
        }
    }
}

static double place_worth(const struct position *position, const struct lot *lot, int id)
{
    double exposure = ramp(lot->to_danger, 1300, 300) / (1 + lot->covering_towers);
    double front = weights.place.front_when_behind * (position->lead_hp < 0)
                   + weights.lead.front * position->is_leading;
    double sideways = position->bot->opening ? depth_of(lot->site->at, position->me) : 0;
    return weights.place.near_training * lot->near_training
           + weights.place.near_enemy_queen * ramp(lot->to_enemy_queen, 500, 200)
           + weights.place.exposed * position->threat * exposure + front * lot->front
           + weights.opening.sideways * sideways / ROYALE_QUEEN_SPEED
           + weights.place.enemy_owned * (lot->site->owner == position->enemy)
           + weights.place.same_as_before * (id == position->bot->job_site);
}

static struct lot survey_lot(const struct position *position, int id)
{
    const struct royale_site *site = &position->state->sites[id];
    struct lot lot = {
        .site = site,
        .front = ramp(depth_of(site->at, position->me), 0, ROYALE_WIDTH / 2.0) - 0.5,
        .gold = position->bot->settings.skip_empty ? ramp(site->gold, 0, PLENTY_OF_GOLD) : 1,
        .to_danger = royale_distance(site->at, position->danger),
        .to_enemy_queen = royale_distance(site->at, position->enemy_queen->at),
    };
    look_around(position, &lot);
    lot.worth = place_worth(position, &lot, id);
    return lot;
}

/* The loss, as a worth below 0, of building over what is ours. */
static double replacing(const struct position *position, const struct royale_site *site)
{
    if (site->owner != position->me)
        return 0;
    if (site->structure == ROYALE_TOWER)
        return weights.replace.tower + weights.replace.tower_hp * site->hp / ROYALE_TOWER_MAX_HP;
    return site->structure == ROYALE_MINE ? weights.replace.mine : weights.replace.barracks;
}

static double mine_worth(const struct position *position, const struct lot *lot)
{
    const struct royale_site *site = lot->site;
    double worth = weights.mine.sheltered * ramp(lot->sheltering_towers, 0, 3)
                   + weights.mine.front * lot->front + weights.mine.threat * position->threat
                   + weights.mine.per_income * position->income
                   + weights.mine.poor * 3 / (3 + position->income)
                   + weights.mine.far_from_danger * (lot->to_danger / 1000 - 1);
    if (royale_holds(site, position->me, ROYALE_MINE)) {
        if (site->rate >= site->max_rate || site->gold < LEAST_USEFUL_GOLD)
            return -INFINITY;
        return worth + weights.mine.upgrade + weights.mine.per_rate * (site->max_rate - site->rate)
               + OPENING_UPGRADE_WORTH * position->bot->opening;
    }
    if ((position->bot->settings.skip_empty && site->gold < LEAST_USEFUL_GOLD)
        || (position->bot->opening && position->mines >= MOST_OPENING_MINES))
        return -INFINITY;
    return worth + replacing(position, site) + weights.mine.fresh
           + (weights.mine.per_rate * site->max_rate + weights.mine.gold) * lot->gold;
}

/* What the range will newly reach once she has worked on the tower for a few turns. */
static double reach_worth(const struct position *position, const struct lot *lot, bool stands)
{
    const struct royale_state *state = position->state;
    const struct royale_site *site = lot->site;
    int hp =
        stands ? (int)fmin(site->hp + EXPECTED_GROWTH_HP, ROYALE_TOWER_MAX_HP) : EXPECTED_TOWER_HP;
    int range = royale_tower_range(site->radius, hp), claimed = 0;
    for (const struct royale_site *other = state->sites; other < state->sites + state->site_count;
         other++)
        claimed += other != site && other->owner != position->me && other->gold > LEAST_USEFUL_GOLD
                   && royale_within(other->at, site->at, range)
                   && !royale_within(other->at, site->at, site->range);
    return weights.tower.per_site_claimed * claimed;
}

static double tower_worth(const struct position *position, const struct lot *lot)
{
    const struct royale_site *site = lot->site;
    bool stands = site->structure == ROYALE_TOWER;
    if (stands && site->hp > FULL_TOWER_HP)
        return FULL_TOWER_WORTH;
    if (!stands && position->bot->opening && position->threat == 0)
        return -INFINITY;
    double need = (position->enemy_has_barracks ? 1 : 0.5) / (1 + position->towers);
    double worth = reach_worth(position, lot, stands) + weights.lead.tower * position->is_leading
                   + weights.tower.far_from_danger * (lot->to_danger / 1000 - 1);
    if (stands)
        return worth + weights.mend.any + weights.mend.need * need
               + weights.mend.weak * ramp(site->hp, ROYALE_TOWER_MAX_HP, 0)
               + weights.mend.threat * position->threat
               + weights.mend.touched * royale_touches(position->queen, site);
    return worth + replacing(position, site) + weights.tower.fresh + weights.tower.need * need
           + weights.tower.threat * position->threat
           + weights.tower.per_rate_lost * site->max_rate * lot->gold;
}

static bool mines_come_first(const struct position *position)
{
    return position->bot->opening && royale_allows(position->state->league, ROYALE_BUILD_MINE)
           && position->mines < weights.opening.mines
           && position->state->turn < weights.opening.last_turn;
}

/* The first barracks, one more for a wave, or one nearer the enemy than the front one. */
static double barracks_worth(const struct position *position, const struct lot *lot)
{
    const struct royale_site *site = lot->site;
    if (royale_holds(site, position->me, ROYALE_BARRACKS) || mines_come_first(position)
        || position->state->turn >= LAST_BARRACKS_TURN)
        return -INFINITY;
    int cost = royale_creep_kinds[ROYALE_KNIGHT].cost;
    bool can_pay = position->gold + PAYING_TURNS * position->income >= cost;
    double near = weights.barracks.near_enemy * (1.2 - lot->to_enemy_queen / 1000);
    double worth =
        replacing(position, site) + weights.barracks.per_max_rate * site->max_rate * lot->gold;
    if (position->barracks == 0)
        return worth + near + weights.barracks.first + (can_pay ? 0 : PENNILESS_WORTH);

    double best = -INFINITY;
    if (position->barracks < MOST_BARRACKS
        && position->gold >= weights.barracks.gold_for_each * position->barracks + cost / 2.0)
        best = near + weights.barracks.extra;
    struct royale_point front = position->state->sites[position->front_barracks].at;
    double gain = royale_distance(front, position->enemy_queen->at) - lot->to_enemy_queen;
    if (position->bot->settings.advance && can_pay && gain > LEAST_ADVANCE)
        best = fmax(best, weights.barracks.advance + weights.barracks.per_100_gained * gain / 100);
    return worth + best;
}

/* A barracks behind the front one is rebuilt, unless a wave is going to need it. */
static bool is_spare(const struct position *position, int id)
{
    return position->bot->settings.advance && id != position->front_barracks
           && position->state->sites[id].turns_left == 0
           && position->gold < weights.barracks.gold_for_each * (position->barracks - 1);
}

struct offer chokudai_appraise(const struct position *position, int site)
{
    static double (*const worth_of[])(const struct position *, const struct lot *) = {
        [ROYALE_BUILD_MINE] = mine_worth,
        [ROYALE_BUILD_TOWER] = tower_worth,
        [ROYALE_BUILD_KNIGHTS] = barracks_worth,
    };
    const struct royale_site *standing = &position->state->sites[site];
    struct offer best = {{site, ROYALE_BUILD_KNIGHTS}, -INFINITY};
    if (royale_holds(standing, position->enemy, ROYALE_TOWER)
        || (royale_holds(standing, position->me, ROYALE_BARRACKS) && !is_spare(position, site)))
        return best;

    struct lot lot = survey_lot(position, site);
    for (enum royale_building building = 0; building <= ROYALE_BUILD_KNIGHTS; building++) {
        if (!royale_allows(position->state->league, building))
            continue;
        double worth = lot.worth + worth_of[building](position, &lot);
        if (worth > best.worth)
            best = (struct offer){{site, building}, worth};
    }
    return best;
}
