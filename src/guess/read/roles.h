/* What each column of a grid is for: names, weights, a trait, or nothing. */
#ifndef PARLOR_GUESS_READ_ROLES_H
#define PARLOR_GUESS_READ_ROLES_H

#include "guess/read/grid.h"
#include "guess/table.h"

enum { ROLE_ONLY = 1, ROLE_IGNORED = 2, ROLE_CATEGORICAL = 4, ROLE_TRAIT = 8 };

typedef struct {
    const Grid *grid;
    const Names *headings;
    size_t name;    /* TABLE_NONE if the rows are to be numbered */
    size_t weight;  /* TABLE_NONE if there is none */
    uint8_t *flags; /* of each column; the caller frees it, also after a failure */
} Roles;

parlor_status roles_assign(Roles *roles, const Grid *grid, const Names *headings,
                           const parlor_table_options *options, parlor_error *error);

#endif
