/* The distinct texts in one column of a grid, and what each looks like. All later work on the
 * column is done once for each term, and not once for each cell. */
#ifndef PARLOR_GUESS_READ_TERMS_H
#define PARLOR_GUESS_READ_TERMS_H

#include "base/interner.h"
#include "guess/read/grid.h"

typedef enum { TERM_WORD, TERM_NUMBER, TERM_UNKNOWN, TERM_ALTERNATIVES } TermKind;

typedef struct {
    TermKind kind;
    uint32_t uses;
    uint32_t first_row;
    uint32_t first_part; /* of alternatives, in `parts` */
    uint32_t part_count;
    double number;
} Term;

typedef struct {
    const Grid *grid;
    Span heading;
    Interner texts;
    ARRAY(Term) list;
    ARRAY(uint32_t) parts;
} Terms;

/* Stores each row's term in `cells`. `either` is what separates alternatives, or empty.
 * Set `grid` and `heading` first, and zero the rest. */
parlor_status terms_read(Terms *terms, Strip *strip, size_t column, Span either, uint32_t *cells,
                         parlor_error *error);

/* Turns the words that are numbers into numbers, with the decimal mark that suits the column. */
void terms_find_numbers(Terms *terms);

static inline Span terms_text(const Terms *terms, size_t term)
{
    return interner_get(&terms->texts, (uint32_t)term);
}

static inline size_t terms_line(const Terms *terms, size_t term)
{
    return grid_line(terms->grid, terms->list.items[term].first_row);
}

void terms_free(Terms *terms);

#endif
