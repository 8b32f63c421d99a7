#include "support/unit.h"

#include "text/lines.h"

static parlor_status read_one_byte(Source *source, char *into, size_t room, size_t *count,
                                   parlor_error *error)
{
    (void)room;
    return source_read(source->context, into, 1, count, error);
}

static void check(Span file, const char *expected)
{
    for (int trickle = 0; trickle < 2; trickle++) {
        Source whole = source_from_memory("file", file);
        Source slow = {"file", read_one_byte, .context = &whole, .descriptor = -1};
        Buffer text = {0};
        parlor_error error;
        assert_ok(lines_read_all(trickle ? &slow : &whole, 1000, NULL, &text, &error), &error);
        assert_span(buffer_span(&text), expected);
        buffer_free(&text);
    }
}

TEST(every_line_ending_is_one_line_ending)
{
    check(SPAN("a\nb\r\nc\rd"), "a\nb\nc\nd\n");
    check(SPAN("\r\n\r\n\r\r"), "\n\n\n\n");
    check(SPAN("a long first line\r\n\x1A"), "a long first line\n\n");
    check(SPAN(""), "");
}

TEST(every_encoding_gives_utf8)
{
    check(SPAN("\xEF\xBB\xBF"
               "é"),
          "é\n");
    check(SPAN("\xFF\xFE\xE9\0\r\0\n\0\x3D\xD8\x00\xDE"), "é\n😀\n");
    check(SPAN("\xFE\xFF\0\xE9\xD8\x3D\0!"), "é\uFFFD!\n");
    check(SPAN("h\0\xE9\0\n\0"), "hé\n");
    check(SPAN("\0h\0\xE9"), "hé\n");
    check(SPAN("\xFF\xFE\0\0\x00\xF6\x01\0"), "😀\n");
    check(SPAN("\x93\xE9\x94 \x81\né"), "“é” \uFFFD\né\n");
    check(SPAN("e\xCC\x81 and a NUL\0"), "é and a NUL\n");
}

static void check_declared(const char *charset, Span file, const char *expected)
{
    Source source = source_from_memory("file", file);
    Lines lines = lines_from(&source, 1000, NULL);
    lines_declare_charset(&lines, charset);
    Span line;
    parlor_error error;
    assert_ok(lines_next(&lines, &line, &error), &error);
    assert_span(line, expected);
    lines_free(&lines);
}

TEST(a_declared_character_set_is_used)
{
    check_declared("ANSEL",
                   SPAN("\xA1\xE2od\xE2z, \xF2\xE3"
                        "e"),
                   "Łódź, ệ");
    check_declared("CP437", SPAN("M\x81ller"), "Müller");
    check_declared("ANSEL", SPAN("Müller"), "Müller");
}

static parlor_status read_forever(Source *source, char *into, size_t room, size_t *count,
                                  parlor_error *error)
{
    (void)source;
    (void)error;
    memset(into, 'a', room);
    *count = room;
    return PARLOR_OK;
}

TEST(an_endless_file_or_line_is_refused)
{
    Source endless = {"file", read_forever, .descriptor = -1};
    Buffer text = {0};
    parlor_error error;
    assert_int_equal(lines_read_all(&endless, 1 << 20, NULL, &text, &error), PARLOR_ERROR_LIMIT);
    assert_contains(error.message, "larger than the limit of 1 MiB");
    assert_int_equal(lines_read_all(&endless, SIZE_MAX, NULL, &text, &error), PARLOR_ERROR_LIMIT);
    assert_contains(error.message, "longer than the limit of 64 MiB");
}

RUN_TESTS(cmocka_unit_test(every_line_ending_is_one_line_ending),
          cmocka_unit_test(every_encoding_gives_utf8),
          cmocka_unit_test(a_declared_character_set_is_used),
          cmocka_unit_test(an_endless_file_or_line_is_refused))
