/* Finding the labels that mean one person, such as "MR. NIXON", "Nixon" and "Richard M. Nixon". */
#ifndef PARLOR_DEBATE_NAMES_H
#define PARLOR_DEBATE_NAMES_H

#include "base/interner.h"

/* Stores for each label the fullest label of the same person, which may be itself. `turns` says
 * how often each is used. Where a label could mean either of two people, it stays apart. */
parlor_status names_merge(const Interner *labels, const size_t *turns, uint32_t *fullest,
                          parlor_error *error);

#endif
