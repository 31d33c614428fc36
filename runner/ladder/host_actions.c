#include "runner/ladder/host_actions.h"

#include "base/moment.h"
#include "base/text.h"
#include "db/tables/attributes.h"
#include "db/tables/ladder_finals.h"
#include "runner/ladder/deadline.h"
#include "runner/players/account_actions.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FINALISTS = 200, MOST_FINAL_GAMES = 100000 };

static bool pause_play(struct ladder *ladder, const struct fields *fields, struct error *error)
{
    (void)fields, (void)error;
    ladder->setup.paused = true;
    return true;
}

static bool resume_play(struct ladder *ladder, const struct fields *fields, struct error *error)
{
    (void)fields, (void)error;
    ladder->setup.paused = false;
    return true;
}

static bool set_notice(struct ladder *ladder, const struct fields *fields, struct error *error)
{
    char *text = substitute(fields_text(fields, "text"), "\r\n", "\n");
    struct buffer notice = {0};
    if (!text_is_blank(text))
        text_add_printable(&notice, text, strlen(text));
    bool fits = notice.length < LADDER_NOTICE_BYTES;
    if (fits)
        memcpy(ladder->setup.notice, buffer_text(&notice), notice.length + 1);
    buffer_free(&notice);
    free(text);
    return fits
           || fail_usage(error, "a notice can have %s bytes",
                         format_count(LADDER_NOTICE_BYTES - 1).text);
}

/* A time that has passed is refused, so that no typo starts the final. */
static bool move_deadline(struct ladder *ladder, const struct fields *fields, struct error *error)
{
    const char *typed = fields_text(fields, "closes");
    int64_t closes_at_s = 0;
    if (!text_is_blank(typed) && !deadline_read_future(typed, &closes_at_s, error))
        return false;
    deadline_move(&ladder->setup, closes_at_s);
    return true;
}

static bool close_now(struct ladder *ladder, const struct fields *fields, struct error *error)
{
    (void)fields, (void)error;
    deadline_move(&ladder->setup, moment_now());
    return true;
}

static bool set_final_size(struct ladder *ladder, const struct fields *fields, struct error *error)
{
    int64_t players, games;
    if (!form_read_integer(fields, "players", 2, MOST_FINALISTS, &players, error)
        || !form_read_integer(fields, "games", 1, MOST_FINAL_GAMES, &games, error))
        return false;
    ladder->setup.final_players = players;
    ladder->setup.final_games = games;
    return true;
}

static bool set_disk_limit(struct ladder *ladder, const struct fields *fields, struct error *error)
{
    int64_t bytes;
    if (!disk_limit_parse(fields_text(fields, "size"), &bytes, error))
        return false;
    ladder->setup.disk_limit_bytes = bytes;
    return true;
}

static const struct setup_action {
    const char *name;
    bool (*run)(struct ladder *ladder, const struct fields *fields, struct error *error);
    enum { AT_ANY_TIME, BEFORE_DEADLINE, AFTER_DEADLINE } when;
} setup_actions[] = {
    {"pause", pause_play, AT_ANY_TIME},           {"resume", resume_play, AT_ANY_TIME},
    {"notice", set_notice, AT_ANY_TIME},          {"disk-limit", set_disk_limit, AT_ANY_TIME},
    {"deadline", move_deadline, BEFORE_DEADLINE}, {"close", close_now, BEFORE_DEADLINE},
    {"reopen", move_deadline, AFTER_DEADLINE},    {"final-size", set_final_size, BEFORE_DEADLINE},
};

static bool run(struct ladder *ladder, struct host_request *request, struct error *error)
{
    for (size_t i = 0; i < COUNT(setup_actions); i++) {
        const struct setup_action *action = &setup_actions[i];
        if (!text_equal(action->name, fields_text(request->fields, "action")))
            continue;
        if (action->when == BEFORE_DEADLINE && ladder->has_ended)
            return fail_usage(error, "the deadline has passed; reopen the ladder first");
        if (action->when == AFTER_DEADLINE && !ladder->has_ended)
            return fail_usage(error, "the ladder is open already");
        return action->run(ladder, request->fields, error);
    }
    return account_action_run(&ladder->uploads, request, error);
}

bool ladder_action_run(struct ladder *ladder, struct host_request *request, struct error *error)
{
    if (host_request_is_repeated(&ladder->accounts, request))
        return true;
    if (!run(ladder, request, error))
        return false;
    ladder_store_setup(ladder);
    deadline_follow(ladder);
    host_request_mark_done(&ladder->accounts, request);
    return true;
}

struct stored_form {
    struct db *db;
    int64_t ladder_id;
    const struct bot_reader *reader;
    const struct fields *fields;
};

static bool add_house_bot(const struct stored_form *form, struct error *error)
{
    struct house_bot bot;
    if (!house_bot_store(form->reader, form->db, fields_text(form->fields, "bot"), &bot, error)) {
        error->kind = ERROR_USAGE;
        return false;
    }
    return db_begin(form->db, error)
           && db_end(form->db,
                     ladder_enter_house_bot(form->db, form->ladder_id, bot.version_id, true, error),
                     error);
}

static bool set_house_bot_playing(const struct stored_form *form, bool plays, struct error *error)
{
    struct db *db = form->db;
    int64_t id;
    if (!form_read_integer(form->fields, "version_id", 1, INT32_MAX, &id, error)
        || !db_begin(db, error))
        return false;
    bool ok = ladder_check_house_bot(db, form->ladder_id, id, error)
              && (plays ? ladder_enter_house_bot(db, form->ladder_id, id, true, error)
                        : ladder_retire(db, form->ladder_id, id, error));
    return db_end(db, ok, error);
}

static bool retire_house_bot(const struct stored_form *form, struct error *error)
{
    return set_house_bot_playing(form, false, error);
}

static bool restore_house_bot(const struct stored_form *form, struct error *error)
{
    return set_house_bot_playing(form, true, error);
}

static bool set_attributes(const struct stored_form *form, struct error *error)
{
    bool are_public;
    struct ladder_final final;
    if (!form_read_either(form->fields, "state", "private", "public", &are_public, error)
        || !db_begin(form->db, error))
        return false;
    bool ok = ladder_final_load(form->db, form->ladder_id, &final, error)
              && attributes_make_public(form->db, form->ladder_id, are_public, error)
              && attributes_make_public(form->db, final.id, are_public, error);
    return db_end(form->db, ok, error);
}

static const struct stored_action {
    const char *name;
    bool (*run)(const struct stored_form *form, struct error *error);
} stored_actions[] = {
    {"house-bot", add_house_bot},
    {"retire", retire_house_bot},
    {"restore", restore_house_bot},
    {"attributes", set_attributes},
};

static const struct stored_action *find_stored_action(const struct fields *fields)
{
    for (size_t i = 0; i < COUNT(stored_actions); i++)
        if (text_equal(stored_actions[i].name, fields_text(fields, "action")))
            return &stored_actions[i];
    return NULL;
}

bool ladder_action_is_stored_directly(const struct fields *fields)
{
    return find_stored_action(fields);
}

bool ladder_action_store(struct db *db, int64_t ladder_id, const struct bot_reader *reader,
                         const struct fields *fields, struct error *error)
{
    const struct stored_action *action = find_stored_action(fields);
    return action ? action->run(&(struct stored_form){db, ladder_id, reader, fields}, error)
                  : fail_usage(error, "there is no such action");
}
