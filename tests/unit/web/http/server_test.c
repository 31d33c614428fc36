/* The server as a host uses it: handed its sockets, with routes of the caller's. */
#include "tests/support/http_client.h"
#include "tests/support/unit.h"
#include "web/http/listener.h"
#include "web/http/server.h"
#include "web/results/routes.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static struct listener listener;
static struct server *server;
static struct buffer answer;

static bool echo(const struct request *request, struct response *response, struct error *error)
{
    (void)error;
    cJSON *seen = cJSON_CreateObject();
    json_set_text(seen, "context", request->context);
    json_set_text(seen, "star", request->wildcards.items[0]);
    json_set_text(seen, "parameter", request_parameter(request, "p"));
    json_set_text(seen, "field", fields_get(&request->form, "name"));
    json_set_text(seen, "cookie", fields_get(&request->cookies, "id"));
    json_set_text(seen, "origin", fields_get(&request->headers, "origin"));
    response->status = 201;
    respond_json(response, seen);
    return true;
}

static bool sign_in(const struct request *request, struct response *response, struct error *error)
{
    (void)error;
    respond_redirect(response, request_parameter(request, "to"));
    response_cookie(response, "id", "a;b", 60, false);
    response_header(response, "Cache-Control", "no-store");
    return true;
}

static const struct route routes[] = {
    {"/echo/*", .handle = echo, .post = true, .without_db = true},
    {"/sign-in", .handle = sign_in, .without_db = true},
    {0},
};

static const char *ask(const char *request)
{
    int client = http_connect(listener.port);
    assert_int_equal(poll(&(struct pollfd){.fd = listener.fd, .events = POLLIN}, 1, -1), 1);
    server_adopt(server, accept(listener.fd, NULL, NULL));
    buffer_free(&answer);
    http_exchange(client, request, &answer);
    return buffer_text(&answer);
}

static const char *post(const char *headers, const char *body)
{
    char *request = alloc_format("POST /echo/a%%2Fb+c?p=x+%%26 HTTP/1.1\r\nHost: x\r\n%s"
                                 "Content-Length: %zu\r\n\r\n%s",
                                 headers, strlen(body), body);
    ask(request);
    free(request);
    return buffer_text(&answer);
}

TEST(a_handler_sees_the_whole_request)
{
    const char *got = post("ORIGIN: here\r\nCookie: a=1; id=7\r\n", "x&name=Zo%C3%AB+B");
    assert_contains(got, "HTTP/1.1 201");
    assert_contains(got, "Connection: close");
    assert_contains(got, "{\"context\":\"mine\",\"star\":\"a/b+c\",\"parameter\":\"x &\","
                         "\"field\":\"Zoë B\",\"cookie\":\"7\",\"origin\":\"here\"}");
}

TEST(a_bad_form_is_refused)
{
    char form[REQUEST_MAX_FORM_BYTES + 2] = {0};
    memset(form, 'a', REQUEST_MAX_FORM_BYTES);
    assert_contains(post("", form), "HTTP/1.1 201");
    form[REQUEST_MAX_FORM_BYTES] = 'a';
    assert_contains(post("", form), "HTTP/1.1 413");
    assert_contains(post("", "name=%00"), "HTTP/1.1 400");
    assert_contains(post("", "name=%4"), "HTTP/1.1 400");
    assert_contains(post("Content-Type: application/json\r\n", "{}"), "HTTP/1.1 400");
    assert_contains(ask("GET /echo/a HTTP/1.0\r\n\r\n"), "Allow: POST");
}

TEST(a_handler_sets_headers)
{
    const char *got = ask("GET /sign-in?to=/there HTTP/1.0\r\n\r\n");
    assert_contains(got, "HTTP/1.1 303");
    assert_contains(got, "Location: /there\r\n");
    assert_contains(got, "Set-Cookie: id=a%3Bb; Max-Age=60; HttpOnly; SameSite=Lax; Path=/\r\n");
    assert_contains(got, "Cache-Control: no-store\r\n");
    assert_null(strstr(got, "no-cache"));
    assert_null(strstr(ask("GET /sign-in?to=/%0D%0AX-Slipped:+in HTTP/1.0\r\n\r\n"), "Slipped"));
}

TEST(the_menu_takes_the_callers_links)
{
    assert_contains(ask("GET / HTTP/1.0\r\n\r\n"), "<a href=\"/live\">Live</a>");
}

int main(void)
{
    json_init();
    struct error error;
    cJSON *facts = json_parse("{\"links\": [{\"label\": \"Live\", \"href\": \"/live\"}]}");
    struct site_options options = {.db_path = BUILD_DIR "/absent.db",
                                   .tables = {routes, result_routes},
                                   .context = "mine",
                                   .facts = facts};
    assert_true(listener_open("127.0.0.1:0", &listener, &error));
    assert_non_null(server = server_start(&options, SERVER_NO_LISTENER, &error));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handler_sees_the_whole_request),
        cmocka_unit_test(a_bad_form_is_refused),
        cmocka_unit_test(a_handler_sets_headers),
        cmocka_unit_test(the_menu_takes_the_callers_links),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    server_stop(server);
    close(listener.fd);
    buffer_free(&answer);
    cJSON_Delete(facts);
    return failures;
}
