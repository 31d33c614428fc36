/* Plays the forecast's turns. */
#include "chokudai_forecast.h"

enum {
    SQUAD_SPAN = 110,  /* knights this close count as one squad */
    RAZING_REACH = 45, /* from a squad's middle to a mine's rim */
    GIANT_DAMAGE = 80,
    TOWER_AREA_PER_HP = 1000,
    STANDING_HITS = 5, /* knights that can hit a queen who stands still */
    CONTACT = 55,
    KEEP_AWAY_DISTANCE = 490,
    DOUBTFUL_CONTACT = 90, /* from here in, a squad begins to count as hitting */
    HARMLESS_HP = 10,      /* she does not flee a squad with less */
    TRESPASS_COST = 8,     /* for a turn deep in the enemy's half */
    ENDLESS_GOLD = 200,
};

#define QUEEN_FIRE_DAMAGE 1.5F
#define STANDING_FOLLOWERS 0.8F

static struct spot on_field(struct spot at)
{
    const float margin = ROYALE_QUEEN_RADIUS;
    return (struct spot){lesser(greater(at.x, margin), ROYALE_WIDTH - margin),
                         lesser(greater(at.y, margin), ROYALE_HEIGHT - margin)};
}

static void enlist(struct forecast *forecast, const struct royale_unit *creep)
{
    struct spot at = spot_of(creep->at);
    struct squad *squad = forecast->squads, *end = squad + forecast->squad_count;
    for (; squad < end; squad++)
        if (creep->type == ROYALE_KNIGHT && squad->type == ROYALE_KNIGHT
            && squad->count < royale_creep_kinds[ROYALE_KNIGHT].batch
            && gap_squared(squad->at, at) < SQUAD_SPAN * SQUAD_SPAN)
            break;
    if (squad == forecast->squads + MAX_SQUADS)
        return;
    if (squad == end)
        forecast->squads[forecast->squad_count++] = (struct squad){.type = creep->type};
    float share = 1.0F / ++squad->count;
    squad->at.x += (at.x - squad->at.x) * share;
    squad->at.y += (at.y - squad->at.y) * share;
    squad->first_hp = squad->hp += (creep->hp - squad->hp) * share;
}

void chokudai_forecast_start(const struct scenario *scenario, const struct royale_state *state,
                             struct forecast *forecast)
{
    const struct position *position = scenario->position;
    const struct royale_player *player = &state->players[position->me];
    *forecast = (struct forecast){.turn = state->turn - position->state->turn,
                                  .queen = spot_of(player->queen.at),
                                  .hp = player->queen.hp,
                                  .mined = player->gold - position->gold};
    for (int id = 0; id < state->site_count; id++) {
        const struct royale_site *site = &state->sites[id];
        uint32_t *sets[] = {[ROYALE_MINE] = &forecast->mines,
                            [ROYALE_TOWER] = &forecast->towers,
                            [ROYALE_BARRACKS] = &forecast->barracks};
        forecast->gold[id] = position->bot->settings.skip_empty ? site->gold : ENDLESS_GOLD;
        if (site->owner == position->me) {
            *sets[site->structure] |= royale_site_bit(id);
            forecast->for_giants |= site->creep_type == ROYALE_GIANT ? royale_site_bit(id) : 0;
            forecast->rate[id] = site->rate;
            forecast->tower_hp[id] = site->hp;
        } else if (site->owner == position->enemy && site->structure != ROYALE_TOWER) {
            forecast->razable |= royale_site_bit(id);
        }
    }
    const struct royale_unit *creeps = royale_creeps(state, position->enemy);
    for (int i = 0; i < state->players[position->enemy].creep_count; i++)
        if (creeps[i].type != ROYALE_ARCHER)
            enlist(forecast, &creeps[i]);
    /* The model has spawned those batches that were in training. */
    while (forecast->next_batch < scenario->batch_count
           && scenario->batches[forecast->next_batch].turn <= forecast->turn)
        forecast->next_batch++;
}

/* The spot at this distance from `from`, in the direction of `to`. */
static inline struct spot towards(struct spot from, struct spot to, float distance)
{
    float share = distance / (gap(from, to) + 1e-3F);
    return (struct spot){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

/* A site in the way turns her along its rim, unless it is the goal. */
static void walk(const struct atlas *atlas, struct spot *queen, struct spot to, int goal)
{
    struct spot next = gap_squared(*queen, to) < ROYALE_QUEEN_SPEED * ROYALE_QUEEN_SPEED
                           ? to
                           : towards(*queen, to, ROYALE_QUEEN_SPEED);
    next = on_field(next);
    int id = site_near(atlas, next);
    struct spot centre = atlas->centres[id];
    float body = atlas->radii[id] + ROYALE_QUEEN_RADIUS;
    if (gap_squared(next, centre) < body * body) {
        if (id != goal) {
            struct spot along = {queen->y - centre.y, centre.x - queen->x};
            float side = along.x * (to.x - queen->x) + along.y * (to.y - queen->y) < 0 ? -1 : 1;
            along = (struct spot){queen->x + side * along.x, queen->y + side * along.y};
            next = towards(*queen, along, ROYALE_QUEEN_SPEED);
        }
        next = on_field(towards(centre, next, body + 1));
    }
    *queen = next;
}

static void clear_site(struct forecast *forecast, int id)
{
    uint32_t others = ~royale_site_bit(id);
    forecast->mines &= others;
    forecast->towers &= others;
    forecast->barracks &= others;
    forecast->for_giants &= others;
    forecast->rate[id] = forecast->tower_hp[id] = 0;
}

static void build(struct forecast *forecast, const struct job *job)
{
    int id = job->site;
    float rate = forecast->rate[id], hp = forecast->tower_hp[id];
    clear_site(forecast, id);
    if (job->building == ROYALE_BUILD_MINE) {
        forecast->mines |= royale_site_bit(id);
        forecast->rate[id] = rate + 1;
    } else if (job->building == ROYALE_BUILD_TOWER) {
        forecast->towers |= royale_site_bit(id);
        forecast->tower_hp[id] =
            hp > 0 ? lesser(hp + ROYALE_TOWER_ADDED_HP, ROYALE_TOWER_MAX_HP) : ROYALE_TOWER_NEW_HP;
    } else {
        forecast->barracks |= royale_site_bit(id);
        forecast->for_giants |= job->building == ROYALE_BUILD_GIANTS ? royale_site_bit(id) : 0;
    }
}

static bool touches(const struct atlas *atlas, struct spot at, float radius, int id)
{
    float reach = atlas->radii[id] + radius + ROYALE_TOUCH_GAP;
    return gap_squared(at, atlas->centres[id]) < reach * reach;
}

static bool work(const struct atlas *atlas, struct forecast *forecast, const struct job *job)
{
    if (job->kind == JOB_RETREAT) {
        walk(atlas, &forecast->queen, job->to, ROYALE_NONE);
        return false;
    }
    uint32_t bit = royale_site_bit(job->site);
    if (!(forecast->razable & bit)
        && touches(atlas, forecast->queen, ROYALE_QUEEN_RADIUS, job->site)) {
        build(forecast, job);
        return true;
    }
    walk(atlas, &forecast->queen, atlas->centres[job->site], job->site);
    if (forecast->razable & bit && touches(atlas, forecast->queen, ROYALE_QUEEN_RADIUS, job->site))
        forecast->razable &= ~bit;
    return false;
}

/* It slides along a site that is in the way, and razes a mine there. */
static inline void stride(const struct atlas *atlas, struct forecast *forecast, struct squad *squad,
                          struct spot to, float length)
{
    struct spot at = towards(squad->at, to, length);
    int id = site_near(atlas, at);
    float squared = gap_squared(at, atlas->centres[id]), reach = atlas->radii[id] + RAZING_REACH;
    if (squared < reach * reach) {
        float body = atlas->radii[id] + royale_creep_kinds[squad->type].radius;
        if (squared < body * body)
            at = towards(atlas->centres[id], at, body);
        if (forecast->mines >> id & 1)
            clear_site(forecast, id);
    }
    squad->at = at;
}

/* Returns how many of them hit the queen. */
static float run_knights(const struct scenario *scenario, struct forecast *forecast,
                         struct squad *squad)
{
    float length = royale_creep_kinds[ROYALE_KNIGHT].speed / 2.0F;
    for (int half = 0; half < 2; half++)
        if (gap_squared(squad->at, forecast->queen) > CONTACT * CONTACT)
            stride(scenario->atlas, forecast, squad, forecast->queen, length);
    float squared = gap_squared(squad->at, forecast->queen);
    return squared < DOUBTFUL_CONTACT * DOUBTFUL_CONTACT
               ? squad->count * ramp(sqrtf(squared), DOUBTFUL_CONTACT, CONTACT)
               : 0;
}

static void run_giant(const struct atlas *atlas, struct forecast *forecast, struct squad *giant)
{
    const struct royale_creep_kind *kind = &royale_creep_kinds[ROYALE_GIANT];
    int target = ROYALE_NONE;
    float least = INFINITY;
    FOR_EACH_SITE (id, forecast->towers) {
        float squared = gap_squared(giant->at, atlas->centres[id]);
        target = squared < least ? (int)id : target;
        least = lesser(least, squared);
    }
    if (target == ROYALE_NONE)
        return;
    stride(atlas, forecast, giant, atlas->centres[target], kind->speed);
    if (touches(atlas, giant->at, kind->radius, target))
        forecast->tower_hp[target] -= GIANT_DAMAGE;
}

static void shoot(const struct scenario *scenario, struct forecast *forecast, int tower)
{
    const struct atlas *atlas = scenario->atlas;
    struct squad *target = NULL;
    float least = forecast->tower_hp[tower] * (float)(TOWER_AREA_PER_HP / ROYALE_PI)
                  + atlas->radii[tower] * atlas->radii[tower];
    for (int i = 0; i < forecast->squad_count; i++) {
        float squared = gap_squared(forecast->squads[i].at, atlas->centres[tower]);
        target = squared < least ? &forecast->squads[i] : target;
        least = lesser(least, squared);
    }
    if (target && (target->first_hp -= scenario->tower_damage) <= 0) {
        target->count--;
        target->first_hp = target->hp;
    }
}

/* Knights get in each other's way, the more so behind a queen on the move. */
static float count_wounds(const struct weights *weights, float knights, bool stands)
{
    float followers = stands ? STANDING_FOLLOWERS : weights->followers;
    float hits = lesser(lesser(knights, 1 + (knights - 1) * followers), STANDING_HITS);
    return stands ? hits : hits * weights->hit_rate;
}

static void run_squads(const struct scenario *scenario, struct forecast *forecast, bool stands)
{
    float hits = 0;
    for (int i = 0; i < forecast->squad_count; i++) {
        struct squad *squad = &forecast->squads[i];
        if (squad->type == ROYALE_KNIGHT)
            hits += run_knights(scenario, forecast, squad);
        else
            run_giant(scenario->atlas, forecast, squad);
        squad->hp--;
        squad->first_hp--;
    }
    forecast->hp -= count_wounds(scenario->position->weights, hits, stands);
    FOR_EACH_SITE (id, forecast->towers)
        shoot(scenario, forecast, id);
    for (int i = forecast->squad_count - 1; i >= 0; i--)
        if (forecast->squads[i].count <= 0 || forecast->squads[i].hp <= 0)
            forecast->squads[i] = forecast->squads[--forecast->squad_count];
}

static void run_structures(struct forecast *forecast)
{
    FOR_EACH_SITE (id, forecast->towers)
        if ((forecast->tower_hp[id] -= ROYALE_TOWER_DECAY_HP) <= 0)
            clear_site(forecast, id);
    FOR_EACH_SITE (id, forecast->mines) {
        forecast->mined += lesser(forecast->rate[id], forecast->gold[id]);
        forecast->gold[id] = greater(forecast->gold[id] - forecast->rate[id], 0);
        if (forecast->gold[id] == 0)
            clear_site(forecast, id);
    }
}

static void spawn(const struct scenario *scenario, struct forecast *forecast)
{
    for (; forecast->next_batch < scenario->batch_count; forecast->next_batch++) {
        const struct batch *batch = &scenario->batches[forecast->next_batch];
        if (batch->turn > forecast->turn || forecast->squad_count == MAX_SQUADS)
            break;
        const struct royale_creep_kind *kind = &royale_creep_kinds[batch->type];
        struct spot at = towards(scenario->atlas->centres[batch->site], forecast->queen,
                                 scenario->atlas->radii[batch->site] + kind->radius);
        float hp = royale_creep_hp(scenario->position->state, batch->type);
        forecast->squads[forecast->squad_count++] =
            (struct squad){at, hp, hp, kind->batch, batch->type};
    }
}

/* What the place where she stands costs her. */
static void endure_place(const struct scenario *scenario, struct forecast *forecast)
{
    const struct position *position = scenario->position;
    const struct spot *centres = scenario->atlas->centres;
    FOR_EACH_SITE (id, scenario->enemy_towers) {
        float range = position->state->sites[id].range;
        if (gap_squared(forecast->queen, centres[id]) < range * range)
            forecast->hp -= QUEEN_FIRE_DAMAGE;
    }
    FOR_EACH_SITE (id, scenario->enemy_training)
        forecast->unease += position->weights->near_training
                            * ramp(gap(forecast->queen, centres[id]), KEEP_AWAY_DISTANCE, 0);
    float depth = depth_of(forecast->queen.x, position->me);
    forecast->unease +=
        TRESPASS_COST * ramp(depth, 800, 1300) + position->weights->cornered * ramp(depth, 700, 0);
}

/* The nearest knights that are close and strong enough to make her drop her work, or NULL. */
static const struct squad *find_pursuers(const struct scenario *scenario,
                                         const struct forecast *forecast)
{
    const struct weights *weights = scenario->position->weights;
    const struct squad *nearest = NULL;
    float least = weights->flight_distance * weights->flight_distance;
    for (const struct squad *squad = forecast->squads;
         squad < forecast->squads + forecast->squad_count; squad++) {
        float squared = gap_squared(squad->at, forecast->queen);
        if (squared < least && squad->type == ROYALE_KNIGHT
            && squad->first_hp + (squad->count - 1) * squad->hp > HARMLESS_HP) {
            least = squared;
            nearest = squad;
        }
    }
    return nearest;
}

/* Stands in for the evasion: straight away from them, and along an edge that is in the way. */
static void flee(const struct atlas *atlas, struct spot *queen, struct spot from)
{
    struct spot to = on_field(towards(*queen, from, -4 * ROYALE_QUEEN_SPEED));
    walk(atlas, queen, to, ROYALE_NONE);
}

bool chokudai_forecast_turn(const struct scenario *scenario, struct forecast *forecast,
                            const struct job *job)
{
    struct spot before = forecast->queen;
    const struct squad *pursuers =
        job->kind == JOB_BUILD ? find_pursuers(scenario, forecast) : NULL;
    bool has_built = !pursuers && work(scenario->atlas, forecast, job);
    if (pursuers)
        flee(scenario->atlas, &forecast->queen, pursuers->at);
    forecast->turn++;
    if (forecast->squad_count > 0)
        run_squads(scenario, forecast,
                   gap_squared(before, forecast->queen)
                       < ROYALE_QUEEN_RADIUS * ROYALE_QUEEN_RADIUS);
    run_structures(forecast);
    spawn(scenario, forecast);
    endure_place(scenario, forecast);
    return has_built;
}
