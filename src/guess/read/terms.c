#include "guess/read/terms.h"

#include "guess/read/spelling.h"
#include "text/utf8.h"

static uint32_t use_term(Terms *terms, Span text, size_t row, uint32_t uses)
{
    uint32_t term = interner_add(&terms->texts, text);
    if (term == terms->list.count) {
        TermKind kind = span_equal(text, SPAN("?")) ? TERM_UNKNOWN : TERM_WORD;
        if (!ARRAY_PUSH(&terms->list, (Term){.kind = kind, .first_row = (uint32_t)row}))
            return INTERNER_NONE;
    }
    if (term != INTERNER_NONE)
        terms->list.items[term].uses += uses;
    return term;
}

static Span take_part(Span *rest, Span separator)
{
    const char *found = memmem(rest->data, rest->size, separator.data, separator.size);
    Span part = found ? span_slice(*rest, 0, (size_t)(found - rest->data)) : *rest;
    *rest = span_from(*rest, part.size + (found ? separator.size : 0));
    return utf8_trim(part);
}

static bool has_alternatives(Span text, Span either)
{
    if (!memmem(text.data, text.size, either.data, either.size) || spelling_is_placeholder(text))
        return false;
    while (text.size) {
        if (take_part(&text, either).size)
            return true;
    }
    return false;
}

static bool split_alternatives(Terms *terms, size_t term, Span text, Span either)
{
    Term whole = terms->list.items[term];
    whole.kind = TERM_ALTERNATIVES;
    whole.first_part = (uint32_t)terms->parts.count;
    while (text.size) {
        Span part = take_part(&text, either);
        if (!part.size)
            continue;
        uint32_t found = use_term(terms, part, whole.first_row, whole.uses);
        if (found == INTERNER_NONE || !ARRAY_PUSH(&terms->parts, found))
            return false;
        whole.part_count++;
        if (terms->list.items[found].kind == TERM_UNKNOWN)
            whole.kind = TERM_UNKNOWN;
    }
    terms->list.items[term] = whole;
    return true;
}

parlor_status terms_read(Terms *terms, Strip *strip, size_t column, Span either, uint32_t *cells,
                         parlor_error *error)
{
    const Grid *grid = terms->grid;
    const char *next = grid_column(grid, column, strip);
    if (!next)
        return error_memory(error);
    for (size_t row = 0; row < grid->rows.count; row++) {
        Span cell = span_of(next);
        next += cell.size + 1;
        cells[row] = use_term(terms, cell, row, 1);
        if (cells[row] == INTERNER_NONE)
            return error_memory(error);
    }
    for (size_t term = 0, whole = terms->list.count; either.size && term < whole; term++) {
        Span text = grid_cell(grid, terms->list.items[term].first_row, column);
        if (has_alternatives(text, either) && !split_alternatives(terms, term, text, either))
            return error_memory(error);
    }
    return PARLOR_OK;
}

/* The mark that reads more of the column. If every number reads both ways, as "1,234" does, the
 * file's separator decides: where commas mark decimals, semicolons separate cells. */
static DecimalMark choose_mark(const Terms *terms)
{
    bool semicolons = terms->grid->sheet->separator == ';';
    if (!semicolons && !memchr(terms->texts.text.data, ',', terms->texts.text.size))
        return DECIMAL_POINT;
    ptrdiff_t comma_lead = 0;
    size_t doubtful = SIZE_MAX;
    for (size_t term = 0; term < terms->list.count; term++) {
        double with_point;
        double with_comma;
        bool point = spelling_number(terms_text(terms, term), DECIMAL_POINT, &with_point);
        bool comma = spelling_number(terms_text(terms, term), DECIMAL_COMMA, &with_comma);
        comma_lead += comma - point;
        if (point && comma && with_point != with_comma && doubtful == SIZE_MAX)
            doubtful = term;
    }
    if (comma_lead || doubtful == SIZE_MAX)
        return comma_lead > 0 ? DECIMAL_COMMA : DECIMAL_POINT;
    grid_notice(terms->grid, terms_line(terms, doubtful),
                "'%.*s' in column '%.*s' could be read two ways; took '%c' as the decimal mark",
                SPAN_ARG(terms_text(terms, doubtful)), SPAN_ARG(terms->heading),
                semicolons ? ',' : '.');
    return semicolons ? DECIMAL_COMMA : DECIMAL_POINT;
}

void terms_find_numbers(Terms *terms)
{
    DecimalMark mark = choose_mark(terms);
    for (size_t i = 0; i < terms->list.count; i++) {
        Term *term = &terms->list.items[i];
        if (term->kind == TERM_WORD && spelling_number(terms_text(terms, i), mark, &term->number))
            term->kind = TERM_NUMBER;
    }
}

void terms_free(Terms *terms)
{
    interner_free(&terms->texts);
    free(terms->list.items);
    free(terms->parts.items);
}
