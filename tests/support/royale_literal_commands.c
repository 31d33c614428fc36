/* The literal reading: answers, training and building. */
#include "base/text.h"
#include "tests/support/royale_literal.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LINE = 256 };

enum outcome { FINE, WARNING, FATAL };

struct line {
    char text[MAX_LINE];
    char *tokens[MAX_LINE];
    int count;
};

struct queued_build {
    struct literal_body *site;
    char type[MAX_LINE];
};

static void cut(struct line *line, const char *text, size_t length, const char *separator)
{
    if (length >= MAX_LINE)
        abort();
    memcpy(line->text, text, length);
    line->text[length] = '\0';
    line->count = 0;
    for (char *rest = line->text; rest;)
        line->tokens[line->count++] = strsep(&rest, separator);
}

static bool is_token(const struct line *line, int index, const char *word)
{
    return index < line->count && text_equal(line->tokens[index], word);
}

static bool integer_at(const struct line *line, int index, int *value)
{
    if (index >= line->count)
        return false;
    const char *token = line->tokens[index];
    const char *digits = token + (*token == '+' || *token == '-');
    long long number = strtoll(token, NULL, 10);
    *value = (int)number;
    return *digits && strspn(digits, "0123456789") == strlen(digits) && number == *value;
}

static bool site_at(const struct literal_game *game, const struct line *line, int index, int *id)
{
    return integer_at(line, index, id) && *id >= 0 && *id < game->site_count;
}

static enum outcome train(struct literal_game *game, int seat, const struct line *line)
{
    int ids[MAX_LINE], count = line->count - 1, cost = 0;
    int creeps = game->players[seat].creep_count;
    if (!is_token(line, 0, "TRAIN"))
        return FATAL;
    for (int i = 0; i < count; i++)
        if (!site_at(game, line, i + 1, &ids[i]))
            return FATAL;
    for (int i = 0; i < count; i++) {
        const struct literal_body *site = &game->sites[ids[i]];
        if (site->kind != LITERAL_BARRACKS || site->owner != seat || site->turns_left > 0)
            return WARNING;
        for (int j = 0; j < i; j++)
            if (ids[j] == ids[i])
                return WARNING;
        cost += literal_row_of(site->trains).cost;
        creeps += literal_row_of(site->trains).batch;
    }
    if (cost > game->players[seat].gold || (game->is_arena && creeps > 30))
        return WARNING;
    game->players[seat].gold -= cost;
    for (int i = 0; i < count; i++)
        game->sites[ids[i]].turns_left = literal_row_of(game->sites[ids[i]].trains).training_turns;
    return FINE;
}

static enum outcome act(struct literal_game *game, int seat, const struct line *line,
                        struct queued_build *queued)
{
    struct literal_body *queen = &game->players[seat].queen;
    int x, y, id;
    if (is_token(line, 0, "WAIT"))
        return line->count > 1 ? FATAL : FINE;
    if (is_token(line, 0, "MOVE") && integer_at(line, 1, &x) && integer_at(line, 2, &y)) {
        literal_put(queen, literal_move(queen->at, (struct literal_vector){x, y}, 60));
    } else if (is_token(line, 0, "BUILD") && site_at(game, line, 1, &id) && line->count > 2) {
        struct literal_body *site = &game->sites[id];
        if (!literal_touch(queen, site)) {
            literal_put(queen, literal_move(queen->at, site->at, 60));
        } else if ((site->kind != LITERAL_NOTHING && site->owner != seat)
                   || (site->kind == LITERAL_BARRACKS && site->turns_left > 0)) {
            return WARNING;
        } else {
            queued->site = site;
            memcpy(queued->type, line->tokens[2], strlen(line->tokens[2]) + 1);
        }
    } else {
        return FATAL;
    }
    return line->count > 3 ? FATAL : FINE;
}

static bool survives(struct literal_player *player, enum outcome outcome)
{
    player->warnings += outcome == WARNING;
    player->disqualified |= outcome == FATAL;
    return !player->disqualified;
}

static void handle(struct literal_game *game, int seat, const char *answer,
                   struct queued_build *queued)
{
    static const char white_space[] = "\t\n\v\f\r\x1c\x1d\x1e\x1f ";
    struct literal_player *player = &game->players[seat];
    if (!answer) {
        player->disqualified = true;
        return;
    }
    struct line line;
    const char *end = strchr(answer, '\n');
    cut(&line, end + 1, strlen(end + 1), " ");
    if (!survives(player, train(game, seat, &line)))
        return;
    while (answer < end && strchr(white_space, *answer))
        answer++;
    while (answer < end && strchr(white_space, end[-1]))
        end--;
    cut(&line, answer, (size_t)(end - answer), " ");
    survives(player, act(game, seat, &line, queued));
}

static enum outcome build(const struct literal_game *game, int seat,
                          const struct queued_build *queued)
{
    static const char *const creep_names[] = {"KNIGHT", "ARCHER", "GIANT"};
    struct literal_body *site = queued->site;
    struct line parts;
    cut(&parts, queued->type, strlen(queued->type), "-");
    if (is_token(&parts, 0, "MINE") && game->league >= 3) {
        site->rate = site->kind == LITERAL_MINE ? site->rate + (site->rate < site->max_rate) : 1;
        site->kind = LITERAL_MINE;
    } else if (is_token(&parts, 0, "TOWER") && game->league >= 2) {
        site->range = site->kind == LITERAL_TOWER ? site->range : 0;
        site->hp = site->kind == LITERAL_TOWER ? (site->hp > 700 ? 800 : site->hp + 100) : 200;
        site->kind = LITERAL_TOWER;
    } else {
        int type = game->league >= 2 ? LITERAL_GIANT : LITERAL_ARCHER;
        while (type >= 0 && !is_token(&parts, 1, creep_names[type]))
            type--;
        if (!is_token(&parts, 0, "BARRACKS") || type < 0)
            return FATAL;
        site->kind = LITERAL_BARRACKS;
        site->trains = type;
        site->turns_left = 0;
    }
    site->owner = seat;
    return FINE;
}

void literal_commands(struct literal_game *game, const char *const answers[2])
{
    struct queued_build queued[2] = {0};
    for (int seat = 0; seat < 2; seat++)
        handle(game, seat, answers[seat], &queued[seat]);
    if (queued[0].site && queued[0].site == queued[1].site)
        queued[game->turn % 2 == 0 ? 0 : 1].site = NULL;
    for (int seat = 0; seat < 2; seat++)
        if (queued[seat].site)
            survives(&game->players[seat], build(game, seat, &queued[seat]));
}
