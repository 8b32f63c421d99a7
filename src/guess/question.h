/* A yes/no question about one column, and how to put it. */
#ifndef PARLOR_GUESS_QUESTION_H
#define PARLOR_GUESS_QUESTION_H

#include "guess/table.h"

typedef struct {
    uint32_t column;
    bool at_most;     /* "is it at most the one value?"; else "is it one of the values?" */
    ValueList values; /* kept by whatever holds the question */
} Question;

Fit question_fit(const Table *table, const Question *question, size_t row);

/* Each appends unescaped text. */
void question_add_formula(Buffer *out, const Table *table, const Question *question);
void question_add_text(Buffer *out, const Table *table, const Question *question);

/* A heading as running text: "HAIR_COLOR" gives "hair color". */
void question_add_subject(Buffer *out, Span heading, bool capital);

/* A value as running text: as written, or "blank". */
void question_add_value(Buffer *out, const Column *column, uint32_t state);

#endif
