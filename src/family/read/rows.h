/* The rows of a family's table, by what their cells mean. */
#ifndef PARLOR_FAMILY_READ_ROWS_H
#define PARLOR_FAMILY_READ_ROWS_H

#include "family/read/layout.h"

typedef struct {
    Builder *builder;
    const Sheet *sheet;
    Layout layout;
    Buffer name; /* a failure is remembered until the table has been read */
} Rows;

/* Moves on to the next row about somebody, from `*row`. */
bool rows_find(Rows *rows, size_t *row);

/* A name that is joined from two columns lasts until the next is asked for. */
Span rows_cell(Rows *rows, size_t row, Field field);

/* Gives the person the row's sex and years. */
void rows_read_details(Rows *rows, size_t row, Person person);

/* The readers of the two kinds of table. */
parlor_status person_table_read(Rows *rows);
parlor_status link_table_read(Rows *rows);

#endif
