#include "guess/read/values.h"

#include "guess/read/spelling.h"
#include "guess/read/terms.h"
#include "guess/sort.h"
#include "text/fold.h"

typedef struct {
    ValueReader *reader;
    Column *column;
    Terms terms;
    uint32_t *states;          /* of each term */
    ARRAY(uint32_t) word_uses; /* of each word's commonest spelling */
    bool blank_is_no;
    Buffer key;
    Interner lists; /* of alternatives, as bytes */
    ARRAY(Keyed) sorted;
} Reading;

static bool is_value(const Term *term)
{
    return term->kind == TERM_WORD || term->kind == TERM_NUMBER;
}

/* A term without the stray quote or full stop at its end, if the column has that text too. */
static Span mended_text(const Terms *terms, size_t term)
{
    Span text = terms_text(terms, term);
    if (text.size < 2 || !strchr(".\"", text.data[text.size - 1]))
        return text;
    Span bare = span_slice(text, 0, text.size - 1);
    return interner_find(&terms->texts, bare) == INTERNER_NONE ? text : bare;
}

/* Single letters must all be of one pair: a column of "y", "t" and "n" holds codes. */
static bool holds_yes_and_no(Reading *reading)
{
    const Terms *terms = &reading->terms;
    char letters = 0;
    bool has_yes = false;
    bool has_no = false;
    bool has_blank = false;
    for (size_t term = 0; term < terms->list.count; term++) {
        Span text = mended_text(terms, term);
        has_blank |= text.size == 0;
        if (!is_value(&terms->list.items[term]) || spelling_is_placeholder(text))
            continue;
        const Truth *truth = spelling_truth(text);
        if (!truth || (letters && truth->letters && letters != truth->letters))
            return false;
        if (truth->letters)
            letters = truth->letters;
        has_yes |= truth->yes;
        has_no |= !truth->yes;
    }
    reading->blank_is_no = !has_no;
    return has_yes || (has_no && !letters && !has_blank);
}

/* A few words among many numbers are slips, and stay values of their own. */
static bool holds_numbers(const Reading *reading)
{
    const Terms *terms = &reading->terms;
    size_t numbers = 0;
    size_t words = 0;
    size_t first_word = 0;
    for (size_t i = 0; i < terms->list.count; i++) {
        const Term *term = &terms->list.items[i];
        if (term->kind == TERM_NUMBER) {
            numbers += term->uses;
        } else if (term->kind == TERM_WORD && !spelling_is_placeholder(terms_text(terms, i))) {
            first_word = words ? first_word : i;
            words += term->uses;
        }
    }
    bool numeric = numbers > 0 && numbers >= 9 * words;
    if (words && numbers > words && !reading->reader->either_hinted)
        grid_notice(terms->grid, terms_line(terms, first_word),
                    "'%.*s' in column '%.*s' is not a number, so %s",
                    SPAN_ARG(terms_text(terms, first_word)), SPAN_ARG(terms->heading),
                    numeric ? "it is a value of its own" : "the column has no threshold questions");
    return numeric;
}

static void hint_at_alternatives(Reading *reading)
{
    const Terms *terms = &reading->terms;
    ValueReader *reader = reading->reader;
    if (reader->either.size || !memchr(terms->texts.text.data, '/', terms->texts.text.size))
        return;
    for (size_t term = 0; term < terms->list.count && !reader->either_hinted; term++) {
        Span second = terms_text(terms, term);
        Span first = span_take_until(&second, '/');
        if (!first.size || !second.size || interner_find(&terms->texts, first) == INTERNER_NONE ||
            interner_find(&terms->texts, second) == INTERNER_NONE)
            continue;
        grid_notice(terms->grid, terms_line(terms, term),
                    "'%.*s' is taken as one value; if it means either of two, use --either /",
                    SPAN_ARG(terms_text(terms, term)));
        reader->either_hinted = true;
    }
}

static bool number_the_numbers(Reading *reading)
{
    const Terms *terms = &reading->terms;
    Column *column = reading->column;
    if (!ARRAY_RESERVE(&reading->sorted, 2 * terms->list.count))
        return false;
    Keyed *sorted = reading->sorted.items;
    size_t count = 0;
    for (uint32_t term = 0; term < terms->list.count; term++) {
        if (terms->list.items[term].kind == TERM_NUMBER)
            sorted[count++] = (Keyed){sort_key_of_real(terms->list.items[term].number), term};
    }
    sort_keyed(sorted, count, sorted + count);
    column->numbers = array_new(count, sizeof *column->numbers);
    if (!column->numbers)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || sorted[i].key != sorted[i - 1].key)
            column->numbers[column->number_count++] = terms->list.items[sorted[i].item].number;
        reading->states[sorted[i].item] = column->number_count - 1;
    }
    if (column->number_count > 2)
        column->kind = COLUMN_NUMBER;
    return true;
}

/* The word's value, or COLUMN_NO_VALUE if memory runs out. */
static uint32_t add_word(Reading *reading, Span text, uint32_t uses)
{
    Column *column = reading->column;
    buffer_clear(&reading->key);
    fold_case(&reading->key, text);
    uint32_t word = interner_add(&column->word_keys, buffer_span(&reading->key));
    if (word == INTERNER_NONE || reading->key.failed)
        return COLUMN_NO_VALUE;
    if (word == column->words.count &&
        !(ARRAY_PUSH(&column->words, SPAN("")) && ARRAY_PUSH(&reading->word_uses, 0)))
        return COLUMN_NO_VALUE;
    if (uses > reading->word_uses.items[word]) {
        reading->word_uses.items[word] = uses;
        column->words.items[word] = (Span){arena_copy(reading->reader->arena, text), text.size};
    }
    return column->words.items[word].data ? column->number_count + word : COLUMN_NO_VALUE;
}

static uint32_t value_of_word(Reading *reading, size_t term)
{
    const Terms *terms = &reading->terms;
    Span text = mended_text(terms, term);
    if (text.size != terms_text(terms, term).size) {
        grid_notice(terms->grid, terms_line(terms, term), "read '%.*s' in column '%.*s' as '%.*s'",
                    SPAN_ARG(terms_text(terms, term)), SPAN_ARG(terms->heading), SPAN_ARG(text));
        uint32_t twin = interner_find(&terms->texts, text);
        if (reading->column->number_count && terms->list.items[twin].kind == TERM_NUMBER)
            return reading->states[twin];
    }
    if (reading->column->kind == COLUMN_YES_NO) {
        const Truth *truth = spelling_truth(text);
        if (truth || (reading->blank_is_no && text.size == 0))
            return truth && truth->yes ? VALUE_YES : VALUE_NO;
    }
    return add_word(reading, text, terms->list.items[term].uses);
}

static bool number_the_words(Reading *reading)
{
    Column *column = reading->column;
    if (column->kind == COLUMN_YES_NO && (add_word(reading, SPAN("yes"), 1) != VALUE_YES ||
                                          add_word(reading, SPAN("no"), 1) != VALUE_NO))
        return false;
    for (size_t i = 0; i < reading->terms.list.count; i++) {
        const Term *term = &reading->terms.list.items[i];
        if (!is_value(term) || (term->kind == TERM_NUMBER && column->number_count))
            continue;
        reading->states[i] = value_of_word(reading, i);
        if (reading->states[i] == COLUMN_NO_VALUE)
            return false;
    }
    /* A column of nothing but "?" still needs a value for that to stand for. */
    if (column->number_count + column->words.count == 0 &&
        add_word(reading, SPAN(""), 1) == COLUMN_NO_VALUE)
        return false;
    column->value_count = column->number_count + (uint32_t)column->words.count;
    return true;
}

static uint32_t state_of_alternatives(Reading *reading, const Term *term)
{
    Column *column = reading->column;
    uint32_t *values = arena_alloc(reading->reader->arena, term->part_count, sizeof *values);
    if (!values || !ARRAY_RESERVE(&reading->sorted, 2 * (size_t)term->part_count))
        return COLUMN_NO_VALUE;
    Keyed *sorted = reading->sorted.items;
    for (size_t i = 0; i < term->part_count; i++)
        sorted[i] = (Keyed){reading->states[reading->terms.parts.items[term->first_part + i]]};
    sort_keyed(sorted, term->part_count, sorted + term->part_count);
    size_t count = 0;
    for (size_t i = 0; i < term->part_count; i++) {
        if (i == 0 || sorted[i].key != sorted[i - 1].key)
            values[count++] = (uint32_t)sorted[i].key;
    }
    if (count == 1)
        return values[0];
    uint32_t list = interner_add(&reading->lists, (Span){(char *)values, count * sizeof *values});
    if (list == INTERNER_NONE || (list == column->alternatives.count &&
                                  !ARRAY_PUSH(&column->alternatives, (ValueList){values, count})))
        return COLUMN_NO_VALUE;
    return column_unknown(column) + 1 + list;
}

static bool fill_cells(Reading *reading)
{
    Column *column = reading->column;
    for (size_t i = 0; i < reading->terms.list.count; i++) {
        const Term *term = &reading->terms.list.items[i];
        if (term->kind == TERM_UNKNOWN)
            reading->states[i] = column->value_count > 1 ? column_unknown(column) : 0;
        else if (term->kind == TERM_ALTERNATIVES)
            reading->states[i] = state_of_alternatives(reading, term);
        if (reading->states[i] == COLUMN_NO_VALUE)
            return false;
        column->uncertain |= reading->states[i] >= column->value_count;
    }
    for (size_t row = 0; row < reading->terms.grid->rows.count; row++)
        column->cells[row] = reading->states[column->cells[row]];
    return true;
}

static bool find_values(Reading *reading, bool categorical)
{
    reading->states = array_new(reading->terms.list.count, sizeof *reading->states);
    if (!reading->states)
        return false;
    hint_at_alternatives(reading);
    if (holds_yes_and_no(reading)) {
        reading->column->kind = COLUMN_YES_NO;
    } else if (!categorical) {
        terms_find_numbers(&reading->terms);
        if (holds_numbers(reading) && !number_the_numbers(reading))
            return false;
    }
    return number_the_words(reading) && fill_cells(reading);
}

parlor_status values_read(ValueReader *reader, size_t position, bool categorical, Column *column,
                          parlor_error *error)
{
    column->cells = array_new(reader->grid->rows.count, sizeof *column->cells);
    if (!column->cells)
        return error_memory(error);
    Reading reading = {reader, column, {.grid = reader->grid, .heading = column->name}};
    parlor_status status =
        terms_read(&reading.terms, reader->strip, position, reader->either, column->cells, error);
    if (status == PARLOR_OK && !find_values(&reading, categorical))
        status = error_memory(error);
    terms_free(&reading.terms);
    free(reading.states);
    free(reading.word_uses.items);
    buffer_free(&reading.key);
    interner_free(&reading.lists);
    free(reading.sorted.items);
    return status;
}
