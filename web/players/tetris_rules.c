#include "web/players/tetris_rules.h"

#include "runner/games/tetris/tetris_game.h"
#include "runner/games/tetris/tetris_glass.h"
#include "runner/games/tetris/tetris_levels.h"

#include <math.h>

static bool pool_has(const struct tetris_pool *pool, enum tetris_figure figure)
{
    for (int i = 0; i < pool->count; i++)
        if (pool->figures[i] == figure)
            return true;
    return false;
}

/* A tick lands one piece at most, and going up a level takes one more. NAN if the level never ends.
 */
static double least_ticks(const struct tetris_level_set *set, int level, int size)
{
    int lines = tetris_level_goal(set, level);
    if (set->goal_is_four_at_once)
        lines = pool_has(tetris_level_pool(set, level), TETRIS_I) ? TETRIS_PIECE_CELLS : 0;
    return lines > 0 ? ceil((double)lines * size / TETRIS_PIECE_CELLS) + 1 : NAN;
}

cJSON *view_levels(const struct settings *settings)
{
    const struct tetris_level_set *set = &tetris_level_sets[settings->values[TETRIS_OPTION_LEVELS]];
    cJSON *levels = cJSON_CreateArray();
    double earliest_tick = 0;
    for (int level = settings->values[TETRIS_OPTION_START_LEVEL]; level <= set->level_count;
         level++) {
        const struct tetris_pool *pool = tetris_level_pool(set, level);
        char figures[TETRIS_T + 1] = "";
        for (int i = 0; i < pool->count; i++)
            figures[i] = tetris_letter(pool->figures[i]);
        cJSON *row = json_add_object(levels);
        json_set_number(row, "level", level);
        json_set_text(row, "figures", figures);
        json_set_number(row, "goal_lines", tetris_level_goal(set, level));
        json_set_flag(row, "is_last", level == set->level_count);
        json_set_number(row, "earliest_tick", earliest_tick);
        earliest_tick += least_ticks(set, level, settings->values[TETRIS_OPTION_SIZE]);
    }
    return levels;
}

/* Each turn's cells are offsets from the pivot, with y downwards as in a drawing. */
static void add_figure(const struct settings *settings, enum tetris_figure figure, cJSON *row)
{
    json_set_text(row, "letter", (char[]){tetris_letter(figure), '\0'});
    json_set_number(row, "points", (double)figure * settings->values[TETRIS_OPTION_FIGURE_SCORE]);
    cJSON *turns = cJSON_AddArrayToObject(row, "turns");
    for (int turn = 0; turn < TETRIS_TURNS; turn++) {
        cJSON *cells = cJSON_AddArrayToObject(json_add_object(turns), "cells");
        for (int i = 0; i < TETRIS_PIECE_CELLS; i++) {
            cJSON *cell = json_add_object(cells);
            json_set_number(cell, "x", tetris_offsets[figure][turn][i].x);
            json_set_number(cell, "y", -tetris_offsets[figure][turn][i].y);
        }
    }
}

void view_tetris_rules(const struct settings *settings, cJSON *page)
{
    const struct tetris_level_set *set = &tetris_level_sets[settings->values[TETRIS_OPTION_LEVELS]];
    json_set(page, "options", settings_to_json(settings));
    json_set(page, "levels", view_levels(settings));
    json_set_flag(page, "overflow_forgets_lines", set->overflow_forgets_lines);
    cJSON *figures = cJSON_AddArrayToObject(page, "figures");
    for (enum tetris_figure figure = TETRIS_O; figure <= TETRIS_T; figure++)
        add_figure(settings, figure, json_add_object(figures));
}
