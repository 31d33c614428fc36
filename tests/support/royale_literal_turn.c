/* The literal reading: creeps, structures and the close of a turn. */
#include "tests/support/royale_literal.h"

#include <math.h>

typedef struct literal_vector vector;
typedef struct literal_body body;

enum { ANY_SITE = -1 };

static void hurt(body *unit, int damage)
{
    unit->hp = unit->hp < damage ? 0 : unit->hp - damage;
}

static bool holds(const body *site, int owner, int kind)
{
    return site->kind == kind && site->owner == owner;
}

/* With a seat as `tower_owner`, only that seat's towers count. */
static body *nearest(body *list, int count, vector to, int tower_owner)
{
    body *best = NULL;
    for (body *item = list; item < list + count; item++)
        if ((tower_owner == ANY_SITE || holds(item, tower_owner, LITERAL_TOWER))
            && (!best || literal_d2(item->at, to) < literal_d2(best->at, to)))
            best = item;
    return best;
}

static body *nearest_enemy_creep(struct literal_game *game, const body *of)
{
    struct literal_player *enemy = &game->players[1 - of->owner];
    return nearest(enemy->creeps, enemy->creep_count, of->at, ANY_SITE);
}

static void approach(body *c, const body *t, int reach, double m)
{
    int limit = c->radius + t->radius + reach;
    if (literal_d2(c->at, t->at) > limit * limit) {
        vector u = literal_dir(t->at, c->at);
        literal_put(c, literal_move(c->at, (vector){t->at.x + u.x * 3, t->at.y + u.y * 3}, m));
    }
}

static void move_creep(struct literal_game *game, body *c)
{
    double m = literal_row_of(c->type).speed / 5.0;
    if (c->type == LITERAL_KNIGHT) {
        approach(c, &game->players[1 - c->owner].queen, 0, m);
    } else if (c->type == LITERAL_ARCHER) {
        const body *t = nearest_enemy_creep(game, c);
        approach(c, t ? t : &game->players[c->owner].queen, 200, m);
    } else {
        const body *tower = nearest(game->sites, game->site_count, c->at, 1 - c->owner);
        if (tower)
            literal_put(c, literal_move(c->at, tower->at, m));
    }
}

static void attack(struct literal_game *game, const body *c)
{
    body *queen = &game->players[1 - c->owner].queen;
    if (c->type == LITERAL_KNIGHT && literal_touch(c, queen))
        hurt(queen, 1);
    body *t = c->type == LITERAL_ARCHER ? nearest_enemy_creep(game, c) : NULL;
    if (t && literal_d2(c->at, t->at) < (25 + t->radius + 205) * (25 + t->radius + 205))
        hurt(t, t->type == LITERAL_GIANT ? 10 : 2);
    for (int id = 0; c->type == LITERAL_GIANT && id < game->site_count; id++) {
        body *site = &game->sites[id];
        if (holds(site, 1 - c->owner, LITERAL_TOWER) && literal_touch(c, site)) {
            site->hp -= 80;
            break;
        }
    }
}

static void destroy_nearest(struct literal_game *game, const body *unit, int kind)
{
    body *site = nearest(game->sites, game->site_count, unit->at, ANY_SITE);
    if (site && literal_touch(unit, site) && holds(site, 1 - unit->owner, kind))
        site->kind = LITERAL_NOTHING;
}

static void run_creeps(struct literal_game *game)
{
    body *acting[LITERAL_MAX_CREEPS];
    int count = 0;
    for (int type = LITERAL_KNIGHT; type <= LITERAL_GIANT; type++)
        for (struct literal_player *player = game->players; player < game->players + 2; player++)
            for (int i = 0; i < player->creep_count; i++)
                if (!player->disqualified && player->creeps[i].type == type)
                    acting[count++] = &player->creeps[i];
    for (int round = 0; round < 5; round++) {
        for (int i = 0; i < count; i++)
            move_creep(game, acting[i]);
        literal_pass(game);
    }
    for (int i = 0; i < count; i++)
        attack(game, acting[i]);
    for (int i = 0; i < count; i++)
        destroy_nearest(game, acting[i], LITERAL_MINE);
    for (int i = 0; i < count; i++)
        hurt(acting[i], 1);
    for (struct literal_player *player = game->players; player < game->players + 2; player++) {
        if (!player->disqualified) {
            destroy_nearest(game, &player->queen, LITERAL_MINE);
            destroy_nearest(game, &player->queen, LITERAL_BARRACKS);
        }
    }
}

static void run_mine(struct literal_game *game, body *site)
{
    int n = site->rate < site->gold ? site->rate : site->gold;
    site->gold -= n;
    game->players[site->owner].gold += n;
    if (site->gold == 0)
        site->kind = LITERAL_NOTHING;
}

static void run_tower(struct literal_game *game, body *site)
{
    const double pi = 3.141592653589793;
    int range = site->range, r = site->radius, base = 3;
    body *target = nearest_enemy_creep(game, site);
    if (!target || literal_d2(target->at, site->at) >= range * range) {
        target = &game->players[1 - site->owner].queen;
        base = 1;
    }
    double d2 = literal_d2(target->at, site->at);
    if (d2 < range * range)
        hurt(target, base + (int)((range - (game->is_arena ? sqrt(d2) : sqrt(d2) - r)) / 200));
    site->hp -= 4;
    if (site->hp <= 0)
        site->kind = LITERAL_NOTHING;
    else
        site->range = (int)sqrt((site->hp * 1000 + (pi * r) * r) / pi);
}

static void run_barracks(struct literal_game *game, body *site)
{
    if (site->turns_left == 0)
        return;
    if (--site->turns_left > 0)
        return;
    struct literal_player *owner = &game->players[site->owner];
    int s = site->owner == 0 ? 1 : -1;
    for (int i = 0; i < literal_row_of(site->trains).batch; i++) {
        int dx = !game->is_arena ? s * i : i % 2 == 0 ? 1 : -1;
        int dy = !game->is_arena ? s * i : i == 1 || i == 2 ? 1 : -1;
        vector at = literal_move((vector){site->at.x + dx, site->at.y + dy},
                                 game->players[1 - site->owner].queen.at, 30);
        body creep = literal_new_unit(site->trains, site->owner, at);
        if (game->is_arena && creep.type == LITERAL_KNIGHT)
            creep.hp = 25;
        owner->creeps[owner->creep_count++] = creep;
    }
    literal_settle(game);
}

static void sweep(struct literal_game *game, int kind)
{
    for (body *site = game->sites; site < game->sites + game->site_count; site++) {
        if (kind != ANY_SITE && site->kind != kind)
            continue;
        if (site->kind == LITERAL_MINE)
            run_mine(game, site);
        else if (site->kind == LITERAL_TOWER)
            run_tower(game, site);
        else if (site->kind == LITERAL_BARRACKS)
            run_barracks(game, site);
    }
}

bool literal_step(struct literal_game *game, const char *const answers[2])
{
    literal_commands(game, answers);
    run_creeps(game);
    if (game->is_arena) {
        sweep(game, LITERAL_TOWER);
        sweep(game, LITERAL_BARRACKS);
        sweep(game, LITERAL_MINE);
    } else {
        sweep(game, ANY_SITE);
    }
    bool ends = game->turn++ == (game->is_arena ? 249 : 199);
    for (struct literal_player *player = game->players; player < game->players + 2; player++) {
        if (game->league <= 2 && !player->disqualified)
            player->gold += 10;
        int kept = 0;
        for (int i = 0; i < player->creep_count; i++)
            if (player->creeps[i].hp > 0)
                player->creeps[kept++] = player->creeps[i];
        player->creep_count = kept;
        ends |= player->queen.hp == 0 || player->disqualified;
    }
    literal_round_all(game);
    return !ends;
}
