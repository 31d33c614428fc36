#include "base/compression.h"
#include "base/format.h"
#include "base/json.h"
#include "base/text.h"
#include "tests/support/unit.h"

#include <math.h>

static void assert_holds(struct buffer *buffer, const char *expected)
{
    assert_string_equal(buffer_text(buffer), expected);
    buffer_free(buffer);
}

TEST(seeds_take_all_64_bits_and_no_more)
{
    uint64_t seed;
    assert_true(text_to_seed("18446744073709551615", &seed) && seed == UINT64_MAX);
    assert_true(text_to_seed(" -1 ", &seed) && seed == UINT64_MAX);
    const char *refused[] = {
        "18446744073709551616", "-9223372036854775809", "", "1e3", "0x1", "7 8"};
    for (size_t i = 0; i < COUNT(refused); i++)
        assert_false(text_to_seed(refused[i], &seed));
}

TEST(what_a_terminal_would_obey_is_shown_as_bytes)
{
    static const char raw[] = "\033[2J é\n\xC2\x9B\xFF\xED\xA0\x80";
    struct buffer out = {0};
    text_add_printable(&out, raw, sizeof raw);
    assert_holds(&out, "\\x1b[2J é\n\\xc2\\x9b\\xff\\xed\\xa0\\x80\\x00");
}

TEST(any_bytes_become_an_ascii_json_string)
{
    static const char raw[] = "\"\\\n\0é😀\xE2\xC2\x85";
    struct buffer out = {0};
    json_write_string(&out, raw, sizeof raw - 1);
    assert_holds(&out, "\"\\\"\\\\\\n\\u0000\\u00e9\\ud83d\\ude00\\ufffd\\u0085\"");
}

TEST(a_shell_word_is_quoted_only_if_need_be)
{
    struct buffer out = {0};
    text_add_shell_word(&out, "my@2:width=8");
    text_add_shell_word(&out, "it's $HOME");
    text_add_shell_word(&out, "");
    assert_holds(&out, "my@2:width=8'it'\\''s $HOME'''");
}

TEST(quantities_never_show_nan_or_a_signed_zero)
{
    assert_string_equal(format_count(INT64_MIN).text, "-9,223,372,036,854,775,808");
    assert_string_equal(format_number(291401.7).text, "291,402");
    assert_string_equal(format_signed(12.46).text, "+12.5");
    assert_string_equal(format_signed(-0.001).text, "0");
    assert_string_equal(format_signed(INFINITY).text, "-");
    assert_string_equal(format_number(NAN).text, "-");
    assert_string_equal(format_duration(0.9999).text, "1.0 s");
    assert_string_equal(format_duration(119.7).text, "2 min 0 s");
}

TEST(an_unpacker_slides_over_its_stream)
{
    enum { PIECE_BYTES = 70001, PIECES = 30 };
    struct buffer plain = {0}, packed = {0};
    struct error error;
    for (int i = 0; plain.length < (size_t)PIECE_BYTES * PIECES; i++)
        buffer_printf(&plain, "%d,", i);
    pack(&plain, PACK_TEXT, &packed);
    struct unpacker unpacker = unpacker_open(&packed);
    for (size_t i = 0; i < PIECES; i++, unpacker.at += PIECE_BYTES) {
        assert_true(unpacker_fill(&unpacker, PIECE_BYTES, &error));
        assert_in_range(unpacker_unread(&unpacker), PIECE_BYTES, 2 * PIECE_BYTES);
        assert_memory_equal(unpacker.at, plain.bytes + i * PIECE_BYTES, PIECE_BYTES);
    }
    assert_true(unpacker_fill(&unpacker, PIECE_BYTES, &error));
    assert_string_equal(unpacker.at, plain.bytes + (size_t)PIECE_BYTES * PIECES);
    unpacker_close(&unpacker);
    buffer_free(&plain);
    buffer_free(&packed);
}

TEST(unpacking_refuses_damage_and_excess)
{
    struct buffer plain = {0}, packed = {0}, back = {0};
    struct error error;
    for (int i = 0; i < 50000; i++)
        buffer_printf(&plain, "%d,", i * 7919 % 977 + i);
    pack(&plain, PACK_TEXT, &packed);
    assert_true(unpack(&packed, plain.length, &back, &error));
    assert_holds(&back, plain.bytes);
    assert_false(unpack(&packed, plain.length - 1, &back, &error));
    buffer_set_length(&packed, packed.length - 1);
    assert_false(unpack(&packed, plain.length, &back, &error));
    assert_contains(error.text, "damaged");
    buffer_free(&plain);
    buffer_free(&packed);
    buffer_free(&back);
}

static void sizes_need_a_unit_and_are_shown_with_one(void **state)
{
    (void)state;
    int64_t bytes;
    const char *const good[] = {"1.5G", " 1.5 GiB ", "1.5gb", "1536M", "1572864k"};
    for (size_t i = 0; i < COUNT(good); i++) {
        assert_true(text_to_bytes(good[i], &bytes));
        assert_string_equal(format_bytes((double)bytes).text, "1.5 GiB");
    }
    const char *const bad[] = {"",     "20",    "G",    "1,5G", "-1G",
                               "nanG", "1e30T", "0x1G", "2Gx",  "2 G B"};
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_false(text_to_bytes(bad[i], &bytes));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_take_all_64_bits_and_no_more),
        cmocka_unit_test(what_a_terminal_would_obey_is_shown_as_bytes),
        cmocka_unit_test(any_bytes_become_an_ascii_json_string),
        cmocka_unit_test(a_shell_word_is_quoted_only_if_need_be),
        cmocka_unit_test(quantities_never_show_nan_or_a_signed_zero),
        cmocka_unit_test(sizes_need_a_unit_and_are_shown_with_one),
        cmocka_unit_test(an_unpacker_slides_over_its_stream),
        cmocka_unit_test(unpacking_refuses_damage_and_excess),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
