#include "runner/referees/approval.h"

#include "base/files.h"
#include "base/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

struct hash approval_digest(const struct referee *referee)
{
    cJSON *command = referee_command_to_json(referee);
    json_set_text(command, "name", referee->name);
    struct buffer text = {0};
    json_write(&text, command);
    struct hash digest = hash_of(&text);
    buffer_free(&text);
    cJSON_Delete(command);
    return digest;
}

/* The caller frees it. */
static char *marker_path(struct db *db, const struct referee *referee, struct error *error)
{
    char *database = realpath(db_path(db), NULL);
    if (!database) {
        error_set_errno(error, "cannot find %s", db_path(db));
        return NULL;
    }
    struct buffer key = {0};
    buffer_printf(&key, "%s%s", approval_digest(referee).hex, database);
    char *part = alloc_format("sensei/referees/%s", hash_of(&key).hex);
    char *path = path_for_user("XDG_STATE_HOME", ".local/state", part, error);
    free(part);
    buffer_free(&key);
    free(database);
    return path;
}

bool approval_give(struct db *db, const struct referee *referee, struct error *error)
{
    char *path = marker_path(db, referee, error);
    bool ok = path && (file_create(path, "", 0, S_IRUSR, error) || path_is_file(path));
    free(path);
    return ok || fail_within(error, "cannot note that you added the referee");
}

bool approval_withdraw(struct db *db, const struct referee *referee, struct error *error)
{
    char *path = marker_path(db, referee, error);
    bool ok =
        path
        && (unlink(path) == 0 || errno == ENOENT || fail_errno(error, "cannot remove %s", path));
    free(path);
    return ok;
}

bool approval_is_given(struct db *db, const struct referee *referee)
{
    struct error never_given;
    char *path = marker_path(db, referee, &never_given);
    bool is_given = path && path_is_file(path);
    free(path);
    return is_given;
}
