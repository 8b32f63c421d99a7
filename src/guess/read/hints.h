/* Notices about cells that may not mean what they are read as. Each says how to mend the table. */
#ifndef PARLOR_GUESS_READ_HINTS_H
#define PARLOR_GUESS_READ_HINTS_H

#include "guess/read/terms.h"

/* These return whether they gave a notice, since once is enough for a table. */
bool hint_at_alternatives(const Terms *terms);
bool hint_at_unknowns(const Terms *terms);

/* For a column of numbers: its ranges, and per cent signs on only some cells. */
void hint_at_amounts(const Terms *terms);

/* For a column that is mostly amounts, but has words. `numeric` if it keeps its thresholds. */
void hint_at_words(const Terms *terms, bool numeric);

#endif
