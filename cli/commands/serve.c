#include "base/interrupt.h"
#include "cli/listen_flags.h"
#include "web/http/server.h"
#include "web/results/routes.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

/* A signal interrupts poll() at once. This bounds the wait if it came just before the call. */
enum { POLL_MS = 500 };

static bool check_database(struct db *db, const struct arguments *arguments, struct error *error)
{
    (void)arguments, (void)error;
    if (db_is_placeholder(db))
        fprintf(stderr, "There are no results in %s yet; they will show as they come.\n",
                db_path(db));
    return true;
}

/* Each page opens the file afresh, so there is only the user to tell. An inode of 0 is no file. */
static void report_change(const char *path, struct stat *seen)
{
    struct stat now;
    if (stat(path, &now) != 0)
        now = (struct stat){0};
    if (seen->st_ino != 0 && now.st_ino != seen->st_ino)
        fprintf(stderr, "The database %s was %s. The pages show whatever has that name.\n", path,
                now.st_ino != 0 ? "replaced" : "removed or moved");
    *seen = now;
}

static bool serve(const struct arguments *arguments, struct error *error)
{
    const char *address = flag_text(arguments, "listen");
    struct listener listener;
    if (!interrupt_catch(error)
        || !with_database(arguments, DB_READ_OR_EMPTY, check_database, error)
        || !listener_open(address ? address : LISTEN_DEFAULT, &listener, error))
        return false;
    bool is_url_given = flag_given(arguments, "public-url");
    char *url =
        is_url_given ? url_for_players(arguments, &listener, error) : alloc_text(listener.url);
    struct site_options options = {
        .db_path = database_path(arguments), .tables = {result_routes}, .url = url};
    struct server *server = url ? server_start(&options, listener.fd, error) : NULL;
    if (!server) {
        free(url);
        close(listener.fd);
        return false;
    }
    struct stat seen = {0};
    report_change(options.db_path, &seen);
    printf("Serving the results at %s/\n", url);
    fflush(stdout);
    if (is_url_given)
        fprintf(stderr, "Listening on %s\n", listener.url);
    while (!interrupt_requested()) {
        poll(NULL, 0, POLL_MS);
        report_change(options.db_path, &seen);
    }
    server_stop(server);
    free(url);
    error_set(error, ERROR_INTERRUPTED, "stopped serving");
    return false;
}

static const struct flag flags[] = {
    {"listen", "ADDRESS:PORT", "where to listen (" LISTEN_DEFAULT "); port 0 picks a free one"},
    {"public-url", "URL", "the address at which a proxy shows the pages; it may have a path"},
    {0},
};

const struct command serve_command = {
    .name = "serve",
    .words = "",
    .summary = "Serve the results as web pages",
    .details = "It only reads, and shows games as other commands store them. Anyone who can reach\n"
               "the address sees all results: --listen 0.0.0.0:8080 opens them to the network.",
    .flags = {flags},
    .run = serve,
};
