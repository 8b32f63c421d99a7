#include "support/unit.h"

#include "base/bitset.h"
#include "base/random.h"
#include "logic/formula.h"

static void check_printed(const char *text, Notation notation, const char *expected)
{
    Formula formula;
    parlor_error error;
    Buffer printed = {0};
    assert_ok(formula_parse(&formula, span_of(text), &error), &error);
    formula_print(&printed, &formula, formula_root(&formula), notation);
    assert_span(buffer_span(&printed), expected);
    buffer_free(&printed);
    formula_free(&formula);
}

static void check_reads_as(const char *text, const char *expected)
{
    check_printed(text, NOTATION_ASCII, expected);
}

static void check_refused(const char *text, size_t column, const char *cause)
{
    Formula formula;
    parlor_error error;
    assert_int_equal(formula_parse(&formula, span_of(text), &error), PARLOR_ERROR_INPUT);
    assert_contains(error.message, cause);
    assert_int_equal(error.column, column);
    formula_free(&formula);
}

TEST(operators_bind_in_order)
{
    check_reads_as("a <=> b => c ^ d | e & ~f", "a <=> (b => c ^ (d | (e & ~f)))");
    check_reads_as("~a & b | c ^ d => e <=> f", "(((~a & b) | c) ^ d => e) <=> f");
    check_reads_as("a => b => c", "a => (b => c)");
    check_reads_as("a & b & (c & d)", "a & b & (c & d)");
}

TEST(words_and_symbols_are_the_same_operators)
{
    check_reads_as("NOT a And b or c xor d implies e iff TRUE",
                   "(((~a & b) | c) ^ d => e) <=> true");
    check_reads_as("¬a∧b∨c⊕d→e↔⊥", "(((~a & b) | c) ^ d => e) <=> false");
    check_reads_as("a==>b", "a => b");
    check_reads_as("a->b&&!c", "a => b & ~c");
    check_printed("~a & b <= 2 => c != d", NOTATION_SYMBOLS, "¬a ∧ b ≤ 2 ⇒ c ≠ d");
}

TEST(names_may_have_spaces_and_quotes)
{
    check_reads_as("hat & ~(hair   color=light brown)", "hat & ~(hair color = light brown)");
    check_reads_as("state = OR or true color = red", "state = \"OR\" | \"true color\" = red");
    check_reads_as("'O'Brien' & O'Hara & “a & b”", "O'Brien & O'Hara & \"a & b\"");
    check_reads_as("\"say \\\"hi\\\"\" = \"\"", "\"say \\\"hi\\\"\" = \"\"");
    check_reads_as("great-aunt(Salt and Pepper,@I1@)", "great-aunt(\"Salt and Pepper\", @I1@)");
    check_reads_as("x>=-1.5&y=?", "x >= -1.5 & y = ?");
}

TEST(a_quantifier_covers_its_parenthesis_or_the_rest)
{
    check_reads_as("exists ?p,?q: a(?p) & ?p != ?q", "exists ?p, ?q (a(?p) & ?p != ?q)");
    check_reads_as("∃?p (a(?p)) & b", "exists ?p (a(?p)) & b");
    check_reads_as("(exists ?p. a(?p) | b) & c", "exists ?p (a(?p) | b) & c");
}

TEST(a_mistake_has_a_column_and_a_cause)
{
    check_refused("", 1, "the formula ends");
    check_refused("é &  ", 4, "the formula ends");
    check_refused("a & (b | c", 5, "never closed");
    check_refused("a & b)", 6, "closes nothing");
    check_refused("a & | b", 5, "expected a name or '(', not '|'");
    check_refused("a = \"b", 5, "quote is never closed");
    check_refused("a = \"b\\\nc\"", 5, "quote is never closed");
    check_refused("a ; b", 3, "needs quotes");
    check_refused("f(a b ~", 7, "',' or ')'");
    check_refused("?x & a", 4, "comparison");
}

static parlor_status parse_repeated(const char *part, size_t count)
{
    Buffer text = {0};
    for (size_t i = 0; i < count; i++)
        buffer_add_text(&text, part);
    buffer_add_char(&text, 'a');
    Formula formula;
    parlor_status status = formula_parse(&formula, buffer_span(&text), NULL);
    if (status == PARLOR_OK) {
        Buffer printed = {0};
        formula_print(&printed, &formula, formula_root(&formula), NOTATION_ASCII);
        assert_span(buffer_span(&printed), buffer_text(&text));
        buffer_free(&printed);
    }
    formula_free(&formula);
    buffer_free(&text);
    return status;
}

TEST(length_and_nesting_have_limits)
{
    assert_int_equal(parse_repeated("a & ", 300000), PARLOR_OK);
    assert_int_equal(parse_repeated("~", FORMULA_DEEPEST), PARLOR_OK);
    assert_int_equal(parse_repeated("(", FORMULA_DEEPEST + 1), PARLOR_ERROR_LIMIT);
    assert_int_equal(parse_repeated("aaaaaaaa", FORMULA_LONGEST / 8), PARLOR_ERROR_LIMIT);
}

/* The cases are the 32 assignments of a to e. */
static uint64_t cases_of(char letter)
{
    uint64_t cases = 0;
    for (size_t i = 0; i < 32; i++) {
        if (i >> (letter - 'a') & 1)
            bitset_add(&cases, i);
    }
    return cases;
}

static parlor_status look_up(void *context, const Formula *formula, const FormulaNode *atom,
                             uint64_t *truth, parlor_error *error)
{
    (void)context;
    (void)error;
    *truth = cases_of(formula_terms(formula, atom)->text.data[0]);
    return PARLOR_OK;
}

/* Puts a random operator around `text`, and returns the new truth table. */
static uint64_t wrap(Random *random, Buffer *text, uint64_t inner)
{
    static const char *const signs[] = {"&", "|", "^", "=>", "<=>", "& ~"};
    char letter[] = {(char)('a' + random_below(random, 5)), '\0'};
    bool swap = random_below(random, 2);
    uint64_t a = swap ? cases_of(letter[0]) : inner;
    uint64_t b = swap ? inner : cases_of(letter[0]);
    uint64_t results[] = {a & b, a | b, a ^ b, ~a | b, ~(a ^ b), a & ~b};
    uint32_t choice = random_below(random, COUNT_OF(signs));
    char *old = buffer_take(text);
    buffer_printf(text, "(%s) %s (%s)", swap ? letter : old, signs[choice], swap ? old : letter);
    free(old);
    return results[choice] & UINT32_MAX;
}

TEST(printing_keeps_the_truth_table)
{
    Random random = random_from_seed(1);
    for (int round = 0; round < 2000; round++) {
        Buffer text = {0};
        buffer_add_char(&text, 'a');
        uint64_t expected = cases_of('a');
        for (int depth = round % 7; depth > 0; depth--)
            expected = wrap(&random, &text, expected);
        for (int pass = 0; pass < 3; pass++) {
            Formula formula;
            parlor_error error;
            uint64_t truth = 0;
            assert_ok(formula_parse(&formula, buffer_span(&text), &error), &error);
            assert_ok(formula_evaluate(&formula, 32, look_up, NULL, &truth, &error), &error);
            assert_int_equal(truth, expected);
            buffer_clear(&text);
            formula_print(&text, &formula, formula_root(&formula),
                          pass ? NOTATION_ASCII : NOTATION_SYMBOLS);
            formula_free(&formula);
        }
        buffer_free(&text);
    }
}

RUN_TESTS(cmocka_unit_test(operators_bind_in_order),
          cmocka_unit_test(words_and_symbols_are_the_same_operators),
          cmocka_unit_test(names_may_have_spaces_and_quotes),
          cmocka_unit_test(a_quantifier_covers_its_parenthesis_or_the_rest),
          cmocka_unit_test(a_mistake_has_a_column_and_a_cause),
          cmocka_unit_test(length_and_nesting_have_limits),
          cmocka_unit_test(printing_keeps_the_truth_table))
