#include "support/unit.h"

#include "base/random.h"
#include "debate/import/sentences.h"

/* `marked` has a bar at each border: in place of the space, or with none beside it if doubled. */
static void assert_splits(const char *marked)
{
    Buffer text = {0};
    assert_true(buffer_reserve(&text, strlen(marked)));
    for (Span rest = span_of(marked); rest.size > 0;) {
        buffer_add(&text, span_take_until(&rest, '|'));
        if (span_starts_with(rest, SPAN("|")))
            rest = span_from(rest, 1);
        else if (rest.size > 0)
            buffer_add_char(&text, ' ');
    }
    Buffer found = {0};
    Sentences sentences = sentences_of(buffer_span(&text));
    for (Span sentence; (sentence = sentences_next(&sentences)).size > 0;) {
        buffer_add(&found, sentence);
        if (sentences.rest.size > 0)
            buffer_add_text(&found, sentences.rest.data[-1] == ' ' ? "|" : "||");
    }
    assert_string_equal(buffer_text(&found), marked);
    buffer_free(&text);
    buffer_free(&found);
}

TEST(titles_and_initials)
{
    assert_splits("Sen. Byron met Gov. King and the Rev. Dr. Noel.|They talked.");
    assert_splits("Lt. Col. Ames saw Pvt. Benn and Ms. Cole.|Nobody saluted.");
    assert_splits("J. R. R. Ames wrote it.|A. A. Benn did not.");
    assert_splits("We saw George W. Ames and Ada A. King.|Then we left.");
    assert_splits("We need a plan B.|This one is sinking.");
    assert_splits("So am I.|Ada is not.");
    assert_splits("He came with Ames Jr.|She came alone.");
    assert_splits("Ask Dr. Who about it.|Read Ames v. Benn first.");
    assert_splits("She has a Ph.D. in tides.|He has a Ph.D.|It shows.");
}

TEST(abbreviations)
{
    assert_splits("The U.S. Senate met in the U.K.|Nobody came.");
    assert_splits("It is on Elm St.|We live near St. Paul.");
    assert_splits("Bring rope, sand, etc. to the wall.|Bring boots, hats, etc.|Volunteers eat.");
    assert_splits("Some towns, e.g. Portsmouth, flood.|Others do not.");
    assert_splits("Acme Inc. is hiring.|So is Apex Corp.|Both pay.");
    assert_splits("We start at 9 a.m. Monday.|We stop at 5 p.m.|Everyone is welcome.");
    assert_splits("See No. 5 and Fig. 2 of Jan. 3.|He said no.|Ada said yes.");
    assert_splits("We sat in the sun.|Bo bought art.|Ada rang the rep.|Cy waited.");
    assert_splits("I trust the BBC.|Reporters came.");
}

TEST(numbers_and_addresses)
{
    assert_splits("It rose 3.5 percent in 1987.|40 homes flooded.");
    assert_splits("It cost $1,200.50.|Version 2.0.1 is free.");
    assert_splits("Go to example.org.|Write to a.b@example.org.|eBay has it.");
    assert_splits("1. Mend the wall|2. Drain the road.|3. Go home.");
    assert_splits("Am 3. Oktober kam das Wasser.|Es blieb bis 1990.|Dann ging es.");
}

TEST(quotations_and_brackets)
{
    assert_splits("She said, \"Stop. Go home.\"|We stayed.");
    assert_splits("“Why?” he asked.|“Why not?” Ada replied.|Nobody knew.");
    assert_splits("He shouted 'Run!' and ran.|'It's over.'|It wasn't.");
    assert_splits("We won (by one vote. Really!) last year.|(It was close.)|We cheered.");
    assert_splits("He said \"wait.|We waited.|She said \"go\" at last.");
    assert_splits("The '90s were wet.|The farmers' barns floated.");
}

TEST(marks_and_ellipses)
{
    assert_splits("Really?!|Yes!!!|Well... maybe not.|So… I wonder…|Nobody knows.");
    assert_splits("we need a wall.|we need it now!|ask mr. king");
    assert_splits("WE NEED A WALL.|MR. KING AGREES.");
    assert_splits("No mark at the end");
}

TEST(other_languages)
{
    assert_splits("¿Dónde está?|¡Aquí!|Lo dijo el Sr. García.|Él lo sabe.");
    assert_splits("Il a dit : « Partez ! »|Nous restons.|Élise aussi ?|Oui.");
    assert_splits("Sie sagte: „Geh.“|Er blieb z.B. Montag da.");
    assert_splits("Он живёт на ул. Мира.|Это сказал А. С. Петров.");
    assert_splits("यह दीवार पुरानी है।|हम इसे बनाएंगे।");
    assert_splits("他说：“走吧。”||我们没走。||为什么？");
    assert_splits("「行こう。」と彼は言った。||誰も動かない。");
    assert_splits("벽이 낡았습니다.|고칩시다.");
}

TEST(nothing_is_lost)
{
    static const char *const pieces[] = {"Mr", "a",  "I",  "U.S", "No", "1",  "2", ".", ".",
                                         "?",  "…",  "。", "\"",  "'",  "(",  ")", "“", "”",
                                         "»",  "中", "•",  "a ",  "B ", ". ", ") "};
    Random random = random_from_seed(1);
    Buffer text = {0};
    for (int trial = 0; trial < 20000; trial++) {
        buffer_clear(&text);
        for (uint32_t left = 1 + random_below(&random, 16); left > 0; left--)
            buffer_add_text(&text, pieces[random_below(&random, COUNT_OF(pieces))]);
        buffer_add_char(&text, 'z');
        const char *expected = text.data;
        Sentences sentences = sentences_of(buffer_span(&text));
        for (Span sentence; (sentence = sentences_next(&sentences)).size > 0;) {
            assert_ptr_equal(sentence.data, expected + (*expected == ' '));
            expected = sentence.data + sentence.size;
        }
        assert_ptr_equal(expected, text.data + text.size);
    }
    buffer_free(&text);
}

RUN_TESTS(cmocka_unit_test(titles_and_initials), cmocka_unit_test(abbreviations),
          cmocka_unit_test(numbers_and_addresses), cmocka_unit_test(quotations_and_brackets),
          cmocka_unit_test(marks_and_ellipses), cmocka_unit_test(other_languages),
          cmocka_unit_test(nothing_is_lost))
