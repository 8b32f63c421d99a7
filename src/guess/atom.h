/* What the atoms of a formula mean for the rows of a table.
 *
 *     hat                  a yes/no column        Alex, name = Alex    a row
 *     hair color = brown   a value; also !=       blonde               a value that one column has
 *     legs <= 2            also <, > and >=; false where the cell is not a number
 */
#ifndef PARLOR_GUESS_ATOM_H
#define PARLOR_GUESS_ATOM_H

#include "guess/table.h"
#include "logic/formula.h"

typedef struct {
    const Column *column; /* NULL if the atom is about a name */
    uint64_t *values;     /* the bitset of the column's values for which it holds */
    size_t row;           /* the row that it names */
    bool negated;         /* it holds for all but that row */
} Atom;

/* An unknown name or value is an error with a caret and a suggestion. atom_free() is safe whether
 * or not these succeed. */
parlor_status atom_from_node(Atom *atom, const Table *table, const Formula *formula,
                             const FormulaNode *node, parlor_error *error);

/* As if the formula said `name` alone, or `name = value` if `value` is not NULL. */
parlor_status atom_from_terms(Atom *atom, const Table *table, const Formula *formula,
                              const FormulaTerm *name, const FormulaTerm *value,
                              parlor_error *error);

/* FIT_BOTH where the row's cell is "?", or has alternatives on both sides. */
static inline Fit atom_fit(const Atom *atom, size_t row)
{
    if (atom->column)
        return column_fit(atom->column, atom->column->cells[row], atom->values);
    return (row == atom->row) != atom->negated ? FIT_YES : FIT_NO;
}

void atom_free(Atom *atom);

/* Append the atoms that say "it is this row" and "the column has this value". */
void atom_add_row(Buffer *out, const Table *table, size_t row);
void atom_add_value(Buffer *out, const Column *column, uint32_t value);

/* Appends a value as a formula spells it. */
void atom_add_operand(Buffer *out, const Column *column, uint32_t value);

#endif
