/* Sites behind one proxy, whose servers may have the same port on different machines. */
#include "tests/support/unit.h"

#include "web/http/cookies.h"
#include "web/players/auth.h"

static void log_in(struct player_site *site, const char *key, struct fields *cookies)
{
    struct response response = {0};
    auth_set_cookie(&(struct request){.context = site}, &response, "host", key);
    cookies_split(fields_text(&response.headers, "Set-Cookie"), cookies);
    response_free(&response);
}

static void a_site_ignores_the_login_of_one_above_it(void **state)
{
    (void)state;
    struct player_site sites[] = {{.url = "https://a.example/cup/2027", .port = 8080},
                                  {.url = "https://a.example/cup", .port = 8080},
                                  {.url = "https://a.example", .port = 8080}};
    const char *keys[] = {"inner", "middle", "outer"};
    struct request request = {0};
    for (size_t i = 0; i < COUNT(sites); i++)
        log_in(&sites[i], keys[i], &request.cookies);
    for (size_t i = 0; i < COUNT(sites); i++) {
        request.context = &sites[i];
        assert_string_equal(auth_host_key(&request), keys[i]);
    }
    request_free(&request);
}

static bool is_cross_site(const char *url, const char *origin)
{
    struct request request = {.context = &(struct player_site){.url = url}};
    fields_add(&request.headers, "host", "127.0.0.1:8080");
    fields_add(&request.headers, "origin", origin);
    bool is_cross = auth_is_cross_site(&request);
    request_free(&request);
    return is_cross;
}

static void the_path_is_no_part_of_the_origin(void **state)
{
    (void)state;
    assert_false(is_cross_site("https://a.example/cup", "https://a.example"));
    assert_false(is_cross_site("https://a.example:443/cup", "https://a.example"));
    assert_false(is_cross_site("https://a.example:8443/cup", "https://a.example:8443"));
    assert_false(is_cross_site("https://a.example/cup", "http://127.0.0.1:8080"));
    assert_true(is_cross_site("https://a.example:8443/cup", "https://a.example"));
    assert_true(is_cross_site("https://a.example/cup", "http://a.example"));
    assert_true(is_cross_site("https://a.example/cup", "https://a.example.org"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_site_ignores_the_login_of_one_above_it),
        cmocka_unit_test(the_path_is_no_part_of_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
