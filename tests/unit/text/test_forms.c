#include "support/unit.h"

#include "text/escape.h"
#include "text/fold.h"
#include "text/real.h"
#include "text/suggest.h"
#include "text/utf8.h"

static void check(void (*convert)(Buffer *, Span), const char *text, const char *expected)
{
    Buffer out = {0};
    convert(&out, span_of(text));
    assert_span(buffer_span(&out), expected);
    buffer_free(&out);
}

TEST(folding_drops_case_spacing_and_accents)
{
    check(fold_case, "  Hair \t COLOR ", "hair color");
    check(fold_case, "STRAßE\u00A0É Ｇas", "strasse é gas");
    check(fold_case_and_accents, "Bjørn Łódź Æthel O’Ël", "bjorn lodz aethel o'el");
    check(fold_case_and_accents, "が", "か\u3099");
}

TEST(text_stays_text)
{
    check(escape_plain, "a\033[31mb\a\tc\xC2\x9B\xFF", "ab c\uFFFD");
    check(escape_xml, "<a b=\"c\">&'\1", "&lt;a b=&quot;c&quot;&gt;&amp;&#39;");
    check(escape_markdown, "1. <b>*x*|[y]", "1\\. &lt;b&gt;\\*x\\*\\|\\[y\\]");
    check(escape_dot, "a\"b\\N&lt;", "a\\\"b\\\\N&amp;lt;");
    check(escape_json, "</script>\"\n\033é", "\"\\u003c/script>\\\"\\n\\u001bé\"");
}

TEST(a_csv_cell_is_never_a_live_formula)
{
    check(escape_csv, "plain", "plain");
    check(escape_csv, "a\"b,c", "\"a\"\"b,c\"");
    check(escape_csv, "=1+1", "'=1+1");
    check(escape_csv, "\a=SUM(1,2)", "\"'=SUM(1,2)\"");
    check(escape_csv, "\t-2+3", "' -2+3");
}

TEST(utf8_is_measured_and_trimmed)
{
    assert_int_equal(utf8_length(SPAN("aé日\xFF")), 4);
    assert_int_equal(utf8_width(SPAN("aé日")), 4);
    assert_span(utf8_trim(SPAN("\u00A0 à\u3000")), "à");
    assert_span(utf8_trim(SPAN(" \u00A0")), "");
}

TEST(reals_are_read_whole_and_written_exactly)
{
    double value = 0;
    assert_true(real_parse(SPAN("-1.25E+02"), &value) && value == -125);
    static const char *const others[] = {"",      "-",     "nan", "inf", "0x10",
                                         "1.2.3", "1e999", "1 ",  "2-3"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(real_parse(span_of(others[i]), &value));
    Buffer out = {0};
    real_add(&out, 0.1);
    buffer_add_char(&out, ' ');
    real_add(&out, 0.1 + 0.2);
    assert_span(buffer_span(&out), "0.1 0.30000000000000004");
    buffer_free(&out);
}

static Span nearest(const char *typed)
{
    static const char *const names[] = {"Anita", "Anne", "Bernard", "Paul", "Peter"};
    Suggestion suggestion = suggest_for(span_of(typed));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggest_consider(&suggestion, span_of(names[i]));
    return suggestion.best;
}

TEST(a_suggestion_is_near_or_absent)
{
    assert_span(nearest("anitta"), "Anita");
    assert_span(nearest("Pual"), "Paul");
    assert_span(nearest("bern"), "Bernard");
    assert_span(nearest("Zoe"), "");
}

RUN_TESTS(cmocka_unit_test(folding_drops_case_spacing_and_accents),
          cmocka_unit_test(text_stays_text), cmocka_unit_test(a_csv_cell_is_never_a_live_formula),
          cmocka_unit_test(utf8_is_measured_and_trimmed),
          cmocka_unit_test(reals_are_read_whole_and_written_exactly),
          cmocka_unit_test(a_suggestion_is_near_or_absent))
