/* Each batch is played for one version, its subject. Three rules choose it:
 *
 * 1. A version wants games until its interval is narrow beside the gap to its nearest neighbour.
 *    There is a least and a most, and all three are lower further down the order.
 * 2. The owners of such versions share the machine's time, by start-time fair queueing. A version
 *    that is being placed goes before them, while its owner has credit for that.
 * 3. Its opponents are drawn by lot, mostly from near its own rating. */
#include "runner/ladder/matchmaker.h"

#include "base/stats/distributions.h"
#include "runner/ladder/running_rating.h"
#include <sensei/bot.h>

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* These four are for the leader. */
static const double LEAST_GAMES = 200, MOST_GAMES = 3000;
static const double FINEST_ELO = 15, COARSEST_ELO = 35; /* half the width of an interval */
/* Beyond this gap nearly all games have one winner, and more of them narrow no interval. */
static const double ONE_SIDED_ELO = 600;
static const double LEAST_IMPORTANCE = 0.25;
/* A settled version wakes only for this many times its games, and not for each fit's jitter. */
static const double WAKING_NEED = 1.3;
static const double MOST_URGENCY = 8;

/* An owner has credit for so many placements, and regains it at this share of the other games'
 * time. So a stream of uploads jumps the queue for at most a fifth of the time. */
static const double CREDIT_PLACEMENTS = 2, CREDIT_RATE = 0.25;

static const double NEAR_ELO = 350;           /* an opponent this far is a quarter as likely */
static const double LEAST_SPEED_WEIGHT = 0.1; /* a slow neighbour must still be met */
static const double LEAST_SECONDS = 1e-4;     /* even an instant bot has to be started */
static const double SECONDS_MEMORY = 16;      /* the games over which a time is averaged */

/* It outlives its versions, so that a new upload does not clear the account. */
struct time_account {
    int64_t owner;
    double turn;       /* when its next batch is due, on the scale of matchmaker.turn */
    double credit_due; /* the matchmaker.credit at which its placements are paid off */
};

struct contender {
    int64_t id;
    size_t account;
    int64_t games, games_in_play;
    struct running_rating rating; /* higher is better */
    int64_t group;
    double seconds; /* of its seat in a game */
    int64_t timed_games;
    bool wants_games;
    double share;  /* of the time, against the others' */
    double chance; /* of being the next opponent, against the others' */
};

struct matchmaker {
    struct matchmaker_setup setup;
    uint64_t dice;
    struct contender *field; /* the playing versions, best first after sort_field */
    size_t count;
    struct time_account *accounts;
    size_t account_count;
    double turn;    /* of the latest batch: seconds divided by shares */
    double credit;  /* in seconds: all that an owner can have regained so far */
    double seconds; /* of a typical seat */
};

struct matchmaker *matchmaker_create(struct matchmaker_setup setup)
{
    struct matchmaker *matchmaker = alloc_zeroed(1, sizeof *matchmaker);
    *matchmaker = (struct matchmaker){.setup = setup, .dice = setup.seed, .seconds = LEAST_SECONDS};
    return matchmaker;
}

void matchmaker_destroy(struct matchmaker *matchmaker)
{
    if (!matchmaker)
        return;
    free(matchmaker->field);
    free(matchmaker->accounts);
    free(matchmaker);
}

static bool is_solo(const struct matchmaker *matchmaker)
{
    return matchmaker->setup.seats == 1;
}

static double merit_of(const struct matchmaker *matchmaker, double value)
{
    return is_solo(matchmaker) && matchmaker->setup.lower_is_better ? -value : value;
}

static struct contender *find_contender(const struct matchmaker *matchmaker, int64_t version_id)
{
    for (size_t i = 0; i < matchmaker->count; i++)
        if (matchmaker->field[i].id == version_id)
            return &matchmaker->field[i];
    return NULL;
}

static size_t open_account(struct matchmaker *matchmaker, int64_t owner)
{
    size_t count = matchmaker->account_count;
    for (size_t i = 0; i < count; i++)
        if (matchmaker->accounts[i].owner == owner)
            return i;
    matchmaker->accounts = alloc_grow(matchmaker->accounts, count, sizeof *matchmaker->accounts);
    matchmaker->accounts[count] = (struct time_account){.owner = owner};
    return matchmaker->account_count++;
}

void matchmaker_enter(struct matchmaker *matchmaker, struct fitted_version version, int64_t owner)
{
    if (find_contender(matchmaker, version.id))
        return;
    size_t count = matchmaker->count++;
    double middle = count > 0 ? matchmaker->field[count / 2].rating.value : 0;
    matchmaker->field = alloc_resize(matchmaker->field, count + 1, sizeof *matchmaker->field);
    matchmaker->field[count] = (struct contender){
        .id = version.id,
        .account = open_account(matchmaker, owner),
        .rating = is_solo(matchmaker) ? (struct running_rating){0} : running_rating_around(middle),
        .seconds = matchmaker->seconds,
    };
    matchmaker_rate(matchmaker, version);
}

void matchmaker_retire(struct matchmaker *matchmaker, int64_t version_id)
{
    struct contender *version = find_contender(matchmaker, version_id);
    if (!version)
        return;
    const struct contender *last = &matchmaker->field[--matchmaker->count];
    memmove(version, version + 1, (size_t)(last - version) * sizeof *version);
}

void matchmaker_rate(struct matchmaker *matchmaker, struct fitted_version version)
{
    struct contender *known = find_contender(matchmaker, version.id);
    if (!known)
        return;
    known->games = version.games;
    known->group = is_solo(matchmaker) ? 0 : version.group > 0 ? version.group : -version.id;
    /* An Elo without an interval rests on one batch, and would never move. */
    if (isnan(is_solo(matchmaker) ? version.rating.value : version.rating.low))
        return;
    known->rating = running_rating_from(version.rating);
    known->rating.value = merit_of(matchmaker, known->rating.value);
}

bool matchmaker_can_seat(const struct matchmaker *matchmaker)
{
    return matchmaker->count >= (is_solo(matchmaker) ? 1 : 2);
}

/* By insertion, since few have moved since the last time. */
static void sort_field(struct matchmaker *matchmaker)
{
    struct contender *field = matchmaker->field;
    for (size_t i = 1; i < matchmaker->count; i++) {
        for (size_t at = i; at > 0 && field[at].rating.value > field[at - 1].rating.value; at--) {
            struct contender better = field[at];
            field[at] = field[at - 1];
            field[at - 1] = better;
        }
    }
}

static int64_t games_given(const struct contender *version)
{
    return version->games + version->games_in_play;
}

static bool needs_placing(const struct matchmaker *matchmaker, const struct contender *version)
{
    return games_given(version) < matchmaker->setup.placement_games;
}

/* The half width at which its interval would be narrow enough, were it the leader. */
static double tolerance_at(const struct matchmaker *matchmaker, size_t place)
{
    const struct contender *version = &matchmaker->field[place];
    double above = place > 0 ? version[-1].rating.value - version->rating.value : INFINITY;
    double below =
        place + 1 < matchmaker->count ? version->rating.value - version[1].rating.value : INFINITY;
    double gap = MIN(above, below);
    if (is_solo(matchmaker) || gap > ONE_SIDED_ELO)
        return gap / 2;
    return MIN(MAX(gap / 2, FINEST_ELO), COARSEST_ELO);
}

/* An interval narrows with the root of the games. */
static double games_for(const struct contender *version, double tolerance)
{
    double spread = INTERVAL_Z * INTERVAL_Z * version->rating.variance * (double)version->games;
    double games = spread > 0 ? spread / (tolerance * tolerance) : 0;
    return MIN(MAX(games, LEAST_GAMES), MOST_GAMES);
}

static void weigh_need(struct matchmaker *matchmaker, size_t place)
{
    struct contender *version = &matchmaker->field[place];
    double importance = MAX(1 / sqrt((double)place + 1), LEAST_IMPORTANCE);
    double wanted = importance * games_for(version, tolerance_at(matchmaker, place));
    double need = wanted / (double)MAX(games_given(version), 1);
    version->wants_games = need > (version->wants_games ? 1 : WAKING_NEED)
                           || needs_placing(matchmaker, version)
                           || version->group != matchmaker->field[0].group;
    version->share = importance * MIN(MAX(need, 1), MOST_URGENCY);
}

static struct time_account *account_of(const struct matchmaker *matchmaker,
                                       const struct contender *version)
{
    return &matchmaker->accounts[version->account];
}

static bool has_credit(const struct matchmaker *matchmaker, const struct contender *version)
{
    double game_seconds = matchmaker->setup.seats * MAX(version->seconds, matchmaker->seconds);
    return account_of(matchmaker, version)->credit_due - matchmaker->credit
           < CREDIT_PLACEMENTS * (double)matchmaker->setup.placement_games * game_seconds;
}

/* NULL if none may jump the queue. */
static struct contender *next_to_place(const struct matchmaker *matchmaker)
{
    struct contender *next = NULL, *end = matchmaker->field + matchmaker->count;
    for (struct contender *version = matchmaker->field; version < end; version++)
        if (needs_placing(matchmaker, version) && has_credit(matchmaker, version)
            && (!next
                || account_of(matchmaker, version)->credit_due
                       < account_of(matchmaker, next)->credit_due))
            next = version;
    return next;
}

static struct contender *next_in_queue(const struct matchmaker *matchmaker, bool even_if_settled)
{
    struct contender *next = NULL, *end = matchmaker->field + matchmaker->count;
    for (struct contender *version = matchmaker->field; version < end; version++)
        if ((version->wants_games || even_if_settled)
            && (!next
                || account_of(matchmaker, version)->turn < account_of(matchmaker, next)->turn))
            next = version;
    return next;
}

/* No more than the others that wait have together, so that nobody gets over half of the time. */
static double capped_share(const struct matchmaker *matchmaker, const struct contender *subject)
{
    double others = 0;
    for (size_t i = 0; i < matchmaker->count; i++)
        if (matchmaker->field[i].wants_games && &matchmaker->field[i] != subject)
            others += matchmaker->field[i].share;
    return others > 0 ? MIN(subject->share, others) : subject->share;
}

/* Games between near ratings say most, and those against a quick bot cost least. The less is known
 * of the subject, the wider "near" is. */
static void weigh_opponents(struct matchmaker *matchmaker, const struct contender *subject)
{
    double near_squared = NEAR_ELO * NEAR_ELO + subject->rating.variance;
    for (size_t i = 0; i < matchmaker->count; i++) {
        struct contender *other = &matchmaker->field[i];
        double gap = other->rating.value - subject->rating.value;
        double nearness = near_squared / (near_squared + gap * gap);
        double speed = subject->seconds / (subject->seconds + other->seconds);
        other->chance = other == subject ? 0 : nearness * nearness * MAX(speed, LEAST_SPEED_WEIGHT);
    }
}

/* Draws one that is not in `shunned_group`, and not again. NULL if there is none. */
static struct contender *draw_opponent(struct matchmaker *matchmaker, int64_t shunned_group)
{
    struct contender *drawn = NULL, *end = matchmaker->field + matchmaker->count;
    double total = 0;
    for (const struct contender *other = matchmaker->field; other < end; other++)
        total += other->group == shunned_group ? 0 : other->chance;
    double lot = total * ldexp((double)sensei_roll(&matchmaker->dice), -64);
    for (struct contender *other = matchmaker->field; other < end && total > 0 && lot >= 0;
         other++) {
        if (other->group != shunned_group && other->chance > 0) {
            drawn = other;
            lot -= other->chance;
        }
    }
    if (drawn)
        drawn->chance = 0;
    return drawn;
}

static void join_groups(struct matchmaker *matchmaker, int64_t kept, int64_t joining)
{
    for (size_t i = 0; i < matchmaker->count; i++)
        if (matchmaker->field[i].group == joining)
            matchmaker->field[i].group = kept;
}

/* Fills the table behind its subject. Whoever is not linked to it by games comes first, since
 * ratings from two groups cannot be compared. */
static void draw_table(struct matchmaker *matchmaker, struct contender **table, size_t size)
{
    weigh_opponents(matchmaker, table[0]);
    bool is_linked = false;
    for (size_t at = 1; at < size; at++) {
        table[at] = is_linked ? NULL : draw_opponent(matchmaker, table[0]->group);
        is_linked = !table[at];
        if (is_linked)
            table[at] = draw_opponent(matchmaker, 0);
        else
            join_groups(matchmaker, table[0]->group, table[at]->group);
    }
}

/* Returns the seconds that the batch is expected to take. */
static double plan_batch(struct matchmaker *matchmaker, struct contender *subject,
                         struct round_plan *batch)
{
    int seats = matchmaker->setup.seats;
    struct contender *table[GAME_MAX_SEATS] = {subject};
    size_t size = MIN((size_t)seats, matchmaker->count);
    if (size > 1)
        draw_table(matchmaker, table, size);
    struct lineup lineup = {{0}};
    double game_seconds = 0;
    for (size_t seat = 0, at = 0; seat < (size_t)seats; seat++, at = at + 1 < size ? at + 1 : 0) {
        lineup.version_ids[seat] = table[at]->id; /* too few bots take further seats in turn */
        game_seconds += table[at]->seconds;
    }
    plan_clear(batch);
    plan_add_rotations(batch, lineup, seats);
    for (size_t at = 0; at < size; at++)
        table[at]->games_in_play += (int64_t)batch->count;
    return game_seconds * (double)batch->count;
}

bool matchmaker_next(struct matchmaker *matchmaker, bool even_if_settled, struct round_plan *batch)
{
    if (!matchmaker_can_seat(matchmaker))
        return false;
    sort_field(matchmaker);
    for (size_t place = 0; place < matchmaker->count; place++)
        weigh_need(matchmaker, place);
    struct contender *subject = next_to_place(matchmaker);
    if (subject) {
        struct time_account *account = account_of(matchmaker, subject);
        account->credit_due =
            fmax(account->credit_due, matchmaker->credit) + plan_batch(matchmaker, subject, batch);
        return true;
    }
    subject = next_in_queue(matchmaker, false);
    if (!subject && even_if_settled)
        subject = next_in_queue(matchmaker, true);
    if (!subject)
        return false;
    double seconds = plan_batch(matchmaker, subject, batch);
    struct time_account *account = account_of(matchmaker, subject);
    matchmaker->turn = fmax(matchmaker->turn, account->turn);
    account->turn = matchmaker->turn + seconds / capped_share(matchmaker, subject);
    matchmaker->credit += CREDIT_RATE * seconds;
    return true;
}

static void add_time(struct matchmaker *matchmaker, struct contender *version, double seconds)
{
    seconds = fmax(seconds, LEAST_SECONDS);
    version->timed_games++;
    version->seconds +=
        (seconds - version->seconds) / fmin((double)version->timed_games, SECONDS_MEMORY);
    matchmaker->seconds += (seconds - matchmaker->seconds) / SECONDS_MEMORY;
}

/* `seated` has NULL for a version that has retired meanwhile. */
static void add_result(const struct matchmaker *matchmaker, struct contender *const *seated,
                       const struct seat_outcome *outcomes, int seat)
{
    struct contender *version = seated[seat];
    if (is_solo(matchmaker))
        running_rating_add_score(&version->rating, version->games,
                                 merit_of(matchmaker, outcomes[seat].score));
    bool is_first_seat = true;
    for (int other = 0; other < seat; other++) {
        int lead = outcomes[other].rank - outcomes[seat].rank;
        if (seated[other] == version)
            is_first_seat = false;
        else if (seated[other])
            running_rating_add_duel(&version->rating, &seated[other]->rating,
                                    lead == 0 ? 0.5 : lead > 0, matchmaker->setup.seats);
    }
    version->games += is_first_seat;
    version->games_in_play -= is_first_seat && version->games_in_play > 0;
}

void matchmaker_take(struct matchmaker *matchmaker, const struct seat_outcome *outcomes)
{
    struct contender *seated[GAME_MAX_SEATS];
    for (int seat = 0; seat < matchmaker->setup.seats; seat++) {
        seated[seat] = find_contender(matchmaker, outcomes[seat].version_id);
        if (!seated[seat])
            continue;
        add_time(matchmaker, seated[seat], outcomes[seat].seconds);
        add_result(matchmaker, seated, outcomes, seat);
    }
}

void matchmaker_drop(struct matchmaker *matchmaker, const struct lineup *game)
{
    for (size_t i = 0; i < matchmaker->count; i++) {
        struct contender *version = &matchmaker->field[i];
        version->games_in_play -= version->games_in_play > 0 && lineup_has(game, version->id);
    }
}

void matchmaker_drop_all(struct matchmaker *matchmaker)
{
    for (size_t i = 0; i < matchmaker->count; i++)
        matchmaker->field[i].games_in_play = 0;
}

double matchmaker_expect_seconds(const struct matchmaker *matchmaker, const struct lineup *game)
{
    double seconds = 0;
    for (int seat = 0; seat < matchmaker->setup.seats; seat++) {
        const struct contender *version = find_contender(matchmaker, game->version_ids[seat]);
        seconds += version && version->timed_games > 0 ? version->seconds : NAN;
    }
    return seconds;
}
