#include "runner/games/royale/royale_views.h"
#include "runner/games/put.h"
#include "runner/games/royale/royale_phases.h"

static const char *const warning_texts[] = {
    [ROYALE_NOT_OWN_BARRACKS] = "a listed site is not the player's barracks",
    [ROYALE_STILL_TRAINING] = "the barracks is still training",
    [ROYALE_LISTED_TWICE] = "a site is listed twice",
    [ROYALE_TOO_LITTLE_GOLD] = "not enough gold",
    [ROYALE_ENEMY_SITE] = "the site holds an enemy structure",
    [ROYALE_TOO_MANY_CREEPS] = "over the limit of 30 creeps",
};

/* A number and the byte after it. Most numbers are -1 or short, and those take no loop. */
static inline char *put_number(char *at, int value, char after)
{
    if (value == -1) {
        at = put_bytes(at, "-1", 2);
    } else if (value >= 0 && value < 1000) {
        *at = (char)('0' + value / 100);
        at += value >= 100;
        *at = (char)('0' + value / 10 % 10);
        at += value >= 10;
        *at++ = (char)('0' + value % 10);
    } else {
        at = put_integer(at, value);
    }
    *at = after;
    return at + 1;
}

static inline char *put_position(char *at, struct royale_point point, char after)
{
    return put_number(put_number(at, royale_round(point.x), after), royale_round(point.y), after);
}

/* The two numbers whose meaning depends on the structure. */
static inline char *put_details(char *at, const struct royale_site *site, bool seen, char between,
                                char after)
{
    int first = -1, second = -1;
    if (site->structure == ROYALE_MINE && seen) {
        first = site->rate;
    } else if (site->structure == ROYALE_TOWER) {
        first = site->hp;
        second = site->range;
    } else if (site->structure == ROYALE_BARRACKS) {
        first = site->turns_left;
        second = site->creep_type;
    }
    return put_number(put_number(at, first, between), second, after);
}

int royale_touched_site(const struct royale_state *state, int seat)
{
    const struct royale_unit *queen = &state->players[seat].queen;
    int touched = ROYALE_NONE;
    for (uint32_t near = sites_near(state, queen->at); near; near &= near - 1) {
        if (!royale_touches(queen, &state->sites[lowest_bit(near)]))
            continue;
        if (touched != ROYALE_NONE)
            return ROYALE_NONE;
        touched = lowest_bit(near);
    }
    return touched;
}

static char *put_map(char *at, const struct royale_state *state)
{
    at = put_number(at, state->site_count, '\n');
    for (int id = 0; id < state->site_count; id++) {
        at = put_number(at, id, ' ');
        at = put_position(at, state->sites[id].at, ' ');
        at = put_number(at, state->sites[id].radius, '\n');
    }
    return at;
}

static char *put_site_line(char *at, const struct royale_state *state, int seat, int id)
{
    const struct royale_site *site = &state->sites[id];
    bool seen = royale_sees(state, seat, site);
    at = put_number(at, id, ' ');
    if (seen)
        at = put_number(put_number(at, site->gold, ' '), site->max_rate, ' ');
    else
        at = put_text(at, "-1 -1 ");
    if (site->structure == ROYALE_NONE)
        return put_text(at, "-1 -1 -1 -1\n");
    at = put_number(at, site->structure, ' ');
    at = put_number(at, site->owner != seat, ' ');
    return put_details(at, site, seen, ' ', '\n');
}

static char *put_unit_line(char *at, const struct royale_unit *unit, int seat)
{
    at = put_position(at, unit->at, ' ');
    at = put_number(at, unit->owner != seat, ' ');
    at = put_number(at, unit->type, ' ');
    return put_number(at, unit->hp, '\n');
}

size_t royale_write_input(const struct royale_state *state, int seat, char *out)
{
    char *at = state->turn == 0 ? put_map(out, state) : out;
    at = put_number(at, state->players[seat].gold, ' ');
    at = put_number(at, royale_touched_site(state, seat), '\n');
    for (int id = 0; id < state->site_count; id++)
        at = put_site_line(at, state, seat, id);
    at = put_number(at, royale_creep_count(state) + 2, '\n');
    for (int owner = 0; owner < 2; owner++) {
        for (int i = 0; i < state->players[owner].creep_count; i++)
            at = put_unit_line(at, &royale_creeps(state, owner)[i], seat);
        at = put_unit_line(at, &state->players[owner].queen, seat);
    }
    return (size_t)(at - out);
}

/* Ends a list whose items were each followed by a comma. */
static char *close_list(char *at)
{
    return put_text(at - (at[-1] == ','), "]");
}

static char *put_warning(char *at, const char *command, int warning)
{
    if (warning == ROYALE_NO_WARNING)
        return at;
    at = put_text(put_text(at, "\""), command);
    return put_text(put_text(at, warning_texts[warning]), "\",");
}

static char *put_player_object(char *at, const struct royale_player *player)
{
    at = put_number(put_text(at, "{\"gold\":"), player->gold, ',');
    at = put_number(put_text(at, "\"hp\":"), player->queen.hp, ',');
    at = put_text(put_text(at, "\"disqualified\":"), player->disqualified ? "true" : "false");
    at = put_warning(put_text(at, ",\"warnings\":["), "TRAIN: ", player->train_warning);
    at = put_warning(at, "BUILD: ", player->build_warning);
    return put_text(close_list(at), "},");
}

static char *put_site_array(char *at, const struct royale_site *site)
{
    at = put_position(put_text(at, "["), site->at, ',');
    at = put_number(at, site->radius, ',');
    at = put_number(at, site->gold, ',');
    at = put_number(at, site->max_rate, ',');
    at = put_number(at, site->structure, ',');
    at = put_number(at, site->owner, ',');
    return put_text(put_details(at, site, true, ',', ']'), ",");
}

static char *put_unit_array(char *at, const struct royale_unit *unit)
{
    at = put_number(put_text(at, "["), unit->id, ',');
    at = put_number(at, unit->owner, ',');
    at = put_number(at, unit->type, ',');
    at = put_position(at, unit->at, ',');
    return put_text(put_number(at, unit->hp, ']'), ",");
}

size_t royale_write_frame(const struct royale_state *state, char *out)
{
    char *at = put_number(put_text(out, "{\"turn\":"), state->turn, ',');
    at = put_text(at, "\"players\":[");
    for (int seat = 0; seat < 2; seat++)
        at = put_player_object(at, &state->players[seat]);
    at = put_text(close_list(at), ",\"knight_hp\":");
    at = put_number(at, royale_creep_hp(state, ROYALE_KNIGHT), ',');
    at = put_text(at, "\"sites\":[");
    for (int id = 0; id < state->site_count; id++)
        at = put_site_array(at, &state->sites[id]);
    at = put_text(close_list(at), ",\"units\":[");
    for (int seat = 0; seat < 2; seat++)
        at = put_unit_array(at, &state->players[seat].queen);
    for (int i = 0; i < royale_creep_count(state); i++)
        at = put_unit_array(at, &state->creeps[i]);
    return (size_t)(put_text(close_list(at), "}") - out);
}
