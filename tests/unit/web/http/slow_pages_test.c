/* Pages that take long: sharing their computation, and stopping it. */
#include "base/monotonic.h"
#include "db/sqlite/db_stamp.h"
#include "db/sqlite/sql.h"
#include "tests/support/http_client.h"
#include "tests/support/unit.h"
#include "web/http/listener.h"
#include "web/http/server.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { VIEWERS = 40, CROWD_SLOTS = 4, PATIENCE_MS = 120000 };

static char *folder, *path;
static struct listener listener;
static struct server *server;
static struct error error;
static atomic_int begun, ended;
static atomic_bool is_held;

static void sleep_a_moment(void)
{
    nanosleep(&(struct timespec){.tv_nsec = NS_PER_MS}, NULL);
}

static void await_count(atomic_int *count, int wanted)
{
    for (int waited_ms = 0; *count < wanted && waited_ms < PATIENCE_MS; waited_ms++)
        sleep_a_moment();
    assert_int_equal(*count, wanted);
}

static cJSON *query_files(const struct request *request, struct error *failure)
{
    cJSON *row = sql_row(request->db, "SELECT count(*) AS files FROM file", NO_ARGS);
    json_set_number(row, "headers", (double)request->headers.names.count);
    begun++;
    while (is_held)
        sleep_a_moment();
    return sql_result(request->db, row, failure);
}

static cJSON *query_for_ever(const struct request *request, struct error *failure)
{
    begun++;
    cJSON *row = sql_row(
        request->db,
        "WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT count(*) FROM n", NO_ARGS);
    ended++;
    return sql_result(request->db, row, failure);
}

static bool serve_crowd(const struct request *request, struct response *response,
                        struct error *failure)
{
    (void)request, (void)response, (void)failure;
    begun++;
    while (is_held)
        sleep_a_moment();
    return true;
}

static const struct route routes[] = {
    {"/crowded", .handle = serve_crowd, .without_db = true, .is_crowded = true},
    {"/api/files", .query = query_files},
    {"/api/endless", .query = query_for_ever},
    {0},
};

static int ask(const char *target)
{
    int fd = http_connect(listener.port);
    char *request = alloc_format("GET %s HTTP/1.0\r\nCookie: mine=1\r\n\r\n", target);
    assert_int_equal(send(fd, request, strlen(request), 0), strlen(request));
    free(request);
    return fd;
}

static void expect(int fd, const char *part)
{
    struct buffer answer = {0};
    http_exchange(fd, "", &answer);
    assert_contains(buffer_text(&answer), part);
    buffer_free(&answer);
}

static void add_file(void)
{
    struct db *db = db_open(path, DB_WRITE_OR_CREATE, &error);
    assert_true(
        db
        && db_transact(db, "INSERT INTO file VALUES (hex(randomblob(8)), x'')", NO_ARGS, &error));
    db_close(db);
}

static void make_database_old(void)
{
    struct timespec long_ago[] = {{.tv_sec = 1}, {.tv_sec = 1}};
    assert_int_equal(utimensat(AT_FDCWD, path, long_ago, 0), 0);
    assert_true(db_stamp_take(path).is_settled);
}

static int start(void **state)
{
    (void)state;
    begun = ended = 0;
    folder = scratch_create();
    path = alloc_format("%s/sensei.db", folder);
    add_file();
    assert_true(listener_open("127.0.0.1:0", &listener, &error));
    server = server_start(&(struct site_options){path, .tables = {routes}}, listener.fd, &error);
    return !server;
}

static int stop(void **state)
{
    (void)state;
    is_held = false;
    server_stop(server);
    free(path);
    scratch_remove(folder);
    return 0;
}

TEST(an_unchanged_database_is_read_once)
{
    make_database_old();
    int64_t start_ns = monotonic_ns();
    for (int i = 0; i < VIEWERS; i++)
        expect(ask("/api/files"), "{\"files\":1,\"headers\":0}");
    assert_in_range(begun, 1, 1 + (monotonic_ns() - start_ns) / NS_PER_S);
    add_file();
    expect(ask("/api/files"), "\"files\":2");
}

TEST(viewers_who_wait_together_share_a_page_that_is_newer_than_their_requests)
{
    is_held = true;
    int first = ask("/api/files"), later[VIEWERS];
    await_count(&begun, 1);
    add_file();
    for (int i = 0; i < VIEWERS; i++)
        later[i] = ask("/api/files");
    for (int i = 0; i < VIEWERS; i++) /* which gives those the time to arrive */
        expect(ask("/static/style.css"), "200 OK");
    is_held = false;
    expect(first, "\"files\":1");
    for (int i = 0; i < VIEWERS; i++)
        expect(later[i], "\"files\":2");
    assert_in_range(begun, 2, VIEWERS / 2);
}

TEST(a_crowd_takes_turns_and_holds_up_no_other_page)
{
    is_held = true;
    int crowd[VIEWERS];
    for (int i = 0; i < VIEWERS; i++)
        crowd[i] = ask("/crowded");
    await_count(&begun, CROWD_SLOTS);
    expect(ask("/static/style.css"), "200 OK");
    expect(ask("/api/absent"), "404");
    assert_int_equal(begun, CROWD_SLOTS);
    is_held = false;
    for (int i = 0; i < VIEWERS; i++)
        expect(crowd[i], "200 OK");
}

TEST(a_query_stops_when_its_client_leaves)
{
    int client = ask("/api/endless");
    await_count(&begun, 1);
    assert_int_equal(ended, 0);
    close(client);
    await_count(&ended, 1);
}

TEST(a_query_stops_with_the_server)
{
    int client = ask("/api/endless");
    await_count(&begun, 1);
    server_stop(server);
    server = NULL;
    assert_int_equal(ended, 1);
    close(client);
}

int main(void)
{
    json_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(an_unchanged_database_is_read_once, start, stop),
        cmocka_unit_test_setup_teardown(
            viewers_who_wait_together_share_a_page_that_is_newer_than_their_requests, start, stop),
        cmocka_unit_test_setup_teardown(a_crowd_takes_turns_and_holds_up_no_other_page, start,
                                        stop),
        cmocka_unit_test_setup_teardown(a_query_stops_when_its_client_leaves, start, stop),
        cmocka_unit_test_setup_teardown(a_query_stops_with_the_server, start, stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
