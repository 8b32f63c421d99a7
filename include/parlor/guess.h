/* Tables of things and their traits: a logic knowledge base over one, and the identification key
 * that finds a row in the fewest yes/no questions. docs/guesswho.md gives the rules.
 *
 * A table never changes once loaded, so threads may share it. It must outlive every key and
 * knowledge base made from it. Rows count from 0. A string or an array that a function returns
 * belongs to the handle; a knowledge base's results last until the next call that takes it. */
#ifndef PARLOR_GUESS_H
#define PARLOR_GUESS_H

#include "core.h"

/* Tables */

typedef struct parlor_table parlor_table;

/* A list of columns is their names or numbers, with commas between. */
typedef struct parlor_table_options {
    const char *name;        /* the column of names; NULL to find it, "" to number the rows */
    const char *weight;      /* the column that says how common each row is */
    const char *only;        /* list: the traits */
    const char *ignore;      /* list: not traits */
    const char *categorical; /* list: their numbers are labels, not amounts */
    const char *either;      /* what stands between alternatives in a cell, such as "/" */
    void *reserved[4];
} parlor_table_options;

/* Reads CSV or .xlsx. A NULL path gives the 24 built-in characters. `options` may be NULL. */
PARLOR_API parlor_status parlor_table_load(const char *path, const parlor_table_options *options,
                                           const parlor_observer *observer, parlor_table **table,
                                           parlor_error *error);
PARLOR_API void parlor_table_free(parlor_table *table);

PARLOR_API size_t parlor_table_row_count(const parlor_table *table);

/* Different for every row; NULL past the last. */
PARLOR_API const char *parlor_table_row_name(const parlor_table *table, size_t row);

/* Ignores case. */
PARLOR_API parlor_status parlor_table_find_row(const parlor_table *table, const char *name,
                                               size_t *row, parlor_error *error);

#endif
