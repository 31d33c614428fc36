/* Times as they are typed and shown. The zones are given as rules, so no tzdata is needed. */
#include "base/moment.h"
#include "tests/support/unit.h"

#include <stdlib.h>

#define BERLIN "CET-1CEST,M3.5.0,M10.5.0/3"

static int64_t parse_in(const char *zone, const char *text)
{
    struct error error;
    int64_t moment_s;
    assert_int_equal(setenv("TZ", zone, true), 0);
    if (!moment_parse(text, &moment_s, &error))
        fail_msg("%s", error.text);
    return moment_s;
}

static void assert_means(const char *text, const char *utc)
{
    assert_string_equal(moment_as_utc(parse_in(BERLIN, text)).text, utc);
}

static void assert_refused(const char *text, const char *cause)
{
    struct error error;
    assert_int_equal(setenv("TZ", BERLIN, true), 0);
    assert_false(moment_parse(text, &(int64_t){0}, &error));
    assert_contains(error.text, cause);
}

TEST(a_time_is_local_unless_it_names_an_offset)
{
    assert_means("2027-01-15 18:00", "2027-01-15T17:00:00Z");
    assert_means(" 2027-07-15T18:00:30 ", "2027-07-15T16:00:30Z");
    assert_means("2027-01-15 18:00Z", "2027-01-15T18:00:00Z");
    assert_means("2027-01-15 18:00 UTC", "2027-01-15T18:00:00Z");
    assert_means("2027-01-15T18:00:00+05:30", "2027-01-15T12:30:00Z");
    assert_means("2027-01-15 18:00 -0800", "2027-01-16T02:00:00Z");
    assert_means("2027-10-31 02:30+02:00", "2027-10-31T00:30:00Z");
}

TEST(what_is_no_single_moment_is_refused)
{
    const char *nonsense[] = {"",
                              "tomorrow",
                              "2027-01-15",
                              "27-01-15 18:00",
                              "15.01.2027 18:00",
                              "2027-01-15 6:00 PM",
                              "2027-01-15 24:00",
                              "2027-01-15 18:00 CST",
                              "2027-01-15 18:00+99"};
    for (size_t i = 0; i < sizeof nonsense / sizeof *nonsense; i++)
        assert_refused(nonsense[i], "is not a time like");
    assert_refused("2027-02-29 18:00", "not in the calendar");
    assert_refused("2027-03-28 02:30", "never comes here");
    assert_refused("2027-10-31 02:30", "as in '2027-10-31 02:30+02:00'");
}

TEST(a_time_is_shown_with_its_zone)
{
    const char *text = "2027-01-05 18:00";
    assert_string_equal(moment_with_zone(parse_in(BERLIN, text)).text,
                        "Tue 5 Jan 2027, 18:00 CET (UTC+01:00)");
    assert_string_equal(moment_with_zone(parse_in("UTC0", text)).text, "Tue 5 Jan 2027, 18:00 UTC");
    assert_string_equal(moment_with_zone(parse_in("<-0330>3:30", text)).text,
                        "Tue 5 Jan 2027, 18:00 UTC-03:30");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_is_local_unless_it_names_an_offset),
        cmocka_unit_test(what_is_no_single_moment_is_refused),
        cmocka_unit_test(a_time_is_shown_with_its_zone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
