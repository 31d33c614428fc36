/* The literal reading: arithmetic, collisions, the map and the input. */
#include "tests/support/royale_literal.h"

#include <math.h>
#include <string.h>

typedef struct literal_vector vector;
typedef struct literal_body body;

struct literal_unit_row literal_row_of(int type)
{
    static const struct literal_unit_row rows[] = {
        {30, 10000, 60, 100, 0, 0, 0},
        {20, 400, 100, 30, 80, 4, 5},
        {25, 900, 75, 45, 100, 2, 8},
        {40, 2000, 50, 200, 140, 1, 10},
    };
    return rows[type - LITERAL_QUEEN];
}

body literal_new_unit(int type, int owner, vector at)
{
    struct literal_unit_row row = literal_row_of(type);
    return (body){at, type, row.radius, row.mass, owner, .hp = row.hp};
}

double literal_d2(vector a, vector b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

vector literal_dir(vector from, vector to)
{
    vector v = {to.x - from.x, to.y - from.y};
    double s = v.x * v.x + v.y * v.y;
    return s < 1e-6 * 1e-6 ? (vector){1, 0} : (vector){v.x / sqrt(s), v.y / sqrt(s)};
}

vector literal_move(vector from, vector to, double m)
{
    if (literal_d2(from, to) < m * m)
        return to;
    vector u = literal_dir(from, to);
    return (vector){from.x + u.x * m, from.y + u.y * m};
}

bool literal_touch(const body *a, const body *b)
{
    return literal_d2(a->at, b->at) < (a->radius + b->radius + 5) * (a->radius + b->radius + 5);
}

void literal_put(body *moved, vector at)
{
    if (moved->type == LITERAL_SITE || at.x != 0 || at.y != 0)
        moved->at = at;
}

static int round_half_up(double x)
{
    return (int)floor(x) + (x - floor(x) >= 0.5);
}

static void round_body(body *a)
{
    literal_put(a, (vector){round_half_up(a->at.x), round_half_up(a->at.y)});
}

struct body_list {
    int count;
    body *items[LITERAL_MAX_CREEPS + 2 + LITERAL_MAX_SITES];
};

static void list_bodies(struct literal_game *game, bool with_units, struct body_list *list)
{
    list->count = 0;
    for (int seat = 0; with_units && seat < 2; seat++) {
        for (int i = 0; i < game->players[seat].creep_count; i++)
            list->items[list->count++] = &game->players[seat].creeps[i];
        if (game->is_arena)
            list->items[list->count++] = &game->players[seat].queen;
    }
    for (int seat = 0; with_units && !game->is_arena && seat < 2; seat++)
        list->items[list->count++] = &game->players[seat].queen;
    for (int id = 0; id < game->site_count; id++)
        list->items[list->count++] = &game->sites[id];
}

void literal_round_all(struct literal_game *game)
{
    struct body_list list;
    list_bodies(game, true, &list);
    for (int i = 0; i < list.count; i++)
        round_body(list.items[i]);
}

static double push_of(const body *moved, const body *other, double o)
{
    if (moved->type == LITERAL_SITE)
        return other->type == LITERAL_SITE ? 0.5 * o + 20 : 0;
    if (other->type == LITERAL_SITE)
        return o + 1;
    return ((double)other->mass / (moved->mass + other->mass)) * o + 1;
}

static double clamp(double x, double low, double high)
{
    return x < low ? low : x > high ? high : x;
}

static bool pass_over(const struct body_list *list, int gap)
{
    bool pushed = false;
    for (int i = 0; i < list->count; i++) {
        body *a = list->items[i];
        int e = a->radius + (a->type == LITERAL_SITE ? 90 : 0);
        literal_put(a, (vector){clamp(a->at.x, e, 1920 - e), clamp(a->at.y, e, 1000 - e)});
        for (int j = 0; j < list->count; j++) {
            body *b = list->items[j];
            double o = ((a->radius + b->radius) + gap) - sqrt(literal_d2(a->at, b->at));
            if (b == a || o <= 1e-6)
                continue;
            vector u = literal_dir(a->at, b->at);
            double pa = push_of(a, b, o), pb = push_of(b, a, o);
            literal_put(a, (vector){a->at.x - u.x * pa, a->at.y - u.y * pa});
            literal_put(b, (vector){b->at.x + u.x * pb, b->at.y + u.y * pb});
            pushed = true;
        }
    }
    return pushed;
}

bool literal_pass(struct literal_game *game)
{
    struct body_list list;
    list_bodies(game, true, &list);
    return pass_over(&list, 0);
}

void literal_settle(struct literal_game *game)
{
    int passes = 1;
    while (literal_pass(game) && passes < 999)
        passes++;
}

static int64_t next31(uint64_t *state)
{
    *state = (*state * 0x5DEECE66DU + 11) % (UINT64_C(1) << 48);
    return (int64_t)(*state >> 17);
}

static int draw(uint64_t *state, int n)
{
    if (__builtin_popcount((unsigned)n) == 1)
        return (int)((n * next31(state)) >> 31);
    int64_t b;
    do
        b = next31(state);
    while (b - b % n + (n - 1) >= INT64_C(1) << 31);
    return (int)(b % n);
}

static void spread_sites(struct literal_game *game)
{
    struct body_list sites;
    list_bodies(game, false, &sites);
    for (int round = 0; round < 100; round++) {
        for (body *a = game->sites; a < game->sites + game->site_count; a += 2) {
            body *b = a + 1;
            a->at = (vector){(a->at.x + (1920 - b->at.x)) / 2, (a->at.y + (1000 - b->at.y)) / 2};
            b->at = (vector){1920 - a->at.x, 1000 - a->at.y};
        }
        if (!pass_over(&sites, 90))
            break;
    }
}

void literal_start(struct literal_game *game, int league, int64_t seed)
{
    memset(game, 0, sizeof *game);
    uint64_t state = ((uint64_t)seed ^ 0x5DEECE66DU) % (UINT64_C(1) << 48);
    game->league = league;
    game->site_count = 2 * (league <= 2 ? 6 + draw(&state, 7) : 12);
    int queen_hp = league == 4 ? 5 * (5 + draw(&state, 16)) : 100;
    for (body *site = game->sites; site < game->sites + game->site_count; site += 2) {
        *site = (body){.type = LITERAL_SITE, .kind = LITERAL_NOTHING};
        site->max_rate = 1 + draw(&state, 3);
        site->gold = 200 + draw(&state, 51);
        site->radius = 60 + draw(&state, 31);
        site->at.x = draw(&state, 1920);
        site->at.y = draw(&state, 1000);
        site[1] = *site;
        site[1].at = (vector){1920 - site->at.x, 1000 - site->at.y};
    }
    spread_sites(game);
    for (body *site = game->sites; site < game->sites + game->site_count; site++) {
        round_body(site);
        double d2 = literal_d2(site->at, (vector){960, 500});
        int bonuses = (d2 < 500 * 500) + (d2 < 200 * 200);
        site->max_rate += bonuses;
        site->gold += 50 * bonuses;
    }
    for (int seat = 0; seat < 2; seat++) {
        vector at = seat ? (vector){1720, 800} : (vector){200, 200};
        game->players[seat].queen = literal_new_unit(LITERAL_QUEEN, seat, at);
        game->players[seat].queen.hp = queen_hp;
        game->players[seat].gold = 100;
    }
    literal_settle(game);
}

static void print_site(const body *site, const body *queen, struct buffer *out)
{
    int owner = site->owner != queen->owner;
    bool seen = (site->kind != LITERAL_NOTHING && owner == 0)
                || literal_d2(site->at, queen->at) < 300 * 300;
    buffer_printf(out, "%d %d ", seen ? site->gold : -1, seen ? site->max_rate : -1);
    if (site->kind == LITERAL_MINE)
        buffer_printf(out, "0 %d %d -1\n", owner, seen ? site->rate : -1);
    else if (site->kind == LITERAL_TOWER)
        buffer_printf(out, "1 %d %d %d\n", owner, site->hp, site->range);
    else if (site->kind == LITERAL_BARRACKS)
        buffer_printf(out, "2 %d %d %d\n", owner, site->turns_left, site->trains);
    else
        buffer_printf(out, "-1 -1 -1 -1\n");
}

static void print_unit(const body *unit, int seat, struct buffer *out)
{
    buffer_printf(out, "%d %d %d %d %d\n", round_half_up(unit->at.x), round_half_up(unit->at.y),
                  unit->owner != seat, unit->type, unit->hp);
}

void literal_input(const struct literal_game *game, int seat, struct buffer *out)
{
    const struct literal_player *players = game->players;
    if (game->turn == 0)
        buffer_printf(out, "%d\n", game->site_count);
    int touched = -1, touch_count = 0;
    for (int id = 0; id < game->site_count; id++) {
        const body *site = &game->sites[id];
        if (game->turn == 0)
            buffer_printf(out, "%d %d %d %d\n", id, round_half_up(site->at.x),
                          round_half_up(site->at.y), site->radius);
        if (literal_touch(&players[seat].queen, site)) {
            touched = id;
            touch_count++;
        }
    }
    buffer_printf(out, "%d %d\n", players[seat].gold, touch_count == 1 ? touched : -1);
    for (int id = 0; id < game->site_count; id++) {
        buffer_printf(out, "%d ", id);
        print_site(&game->sites[id], &players[seat].queen, out);
    }
    buffer_printf(out, "%d\n", players[0].creep_count + players[1].creep_count + 2);
    for (int owner = 0; owner < 2; owner++) {
        for (int i = 0; i < players[owner].creep_count; i++)
            print_unit(&players[owner].creeps[i], seat, out);
        print_unit(&players[owner].queen, seat, out);
    }
}
